//! A fight on disk: gzipped JSON that needs no other file.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use mantlet::battle::Command;
use mantlet_pack::{Fault, Sources};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Existing, read_file, write_atomically};

const FORMAT: u32 = 1;
/// The largest recording, packed or unpacked, in MiB.
const MOST_MIB: u64 = 256;

/// Everything about one fight. `R` is its report.
///
/// It holds the packs as their authors wrote them, not the engine's structures, so it opens for as
/// long as packs do. It holds the report too, so it tells the same story after the engine changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording<R> {
    /// The version of Mantlet that played it.
    pub played_by: String,
    /// The scenario's name.
    pub scenario: String,
    /// The seed.
    pub seed: u64,
    /// The packs, built-in ones too, and the models and maps that the scenario uses.
    pub sources: Sources,
    /// Every step, from the first.
    pub ticks: Vec<Tick>,
    /// What happened.
    pub report: R,
}

/// One step of a [`Recording`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// What was ordered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Command>,
    /// The battle's state hash afterward, as 16 hexadecimal digits.
    pub hash: String,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    mantlet_recording: u32,
    fight: T,
}

impl<R: Serialize + DeserializeOwned> Recording<R> {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Fault> {
        let pack = || -> io::Result<Vec<u8>> {
            let json = serde_json::to_vec(&Envelope { mantlet_recording: FORMAT, fight: self })?;
            if json.len() as u64 > MOST_MIB << 20 {
                return Err(io::Error::other(format!("it is over the limit of {MOST_MIB} MiB")));
            }
            let mut out = GzEncoder::new(Vec::new(), Compression::fast());
            out.write_all(&json)?;
            out.finish()
        };
        pack().map_err(|error| Fault::new(format!("cannot record the fight: {error}")))
    }

    /// Writes it whole, or not at all. It replaces an earlier recording, but no other kind of file.
    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        let bytes = self.to_bytes()?;
        let holds_other_data = path.metadata().is_ok_and(|old| old.len() > 0)
            && read_file(path, MOST_MIB).and_then(|old| unpack(&old, path)).is_err();
        write_atomically(
            path,
            &bytes,
            if holds_other_data { Existing::Keep } else { Existing::Replace },
        )
    }

    /// Reads one.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        Self::from_bytes(&read_file(path, MOST_MIB)?, path)
    }

    /// From the bytes of its file, which errors call `path`.
    pub fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self, Fault> {
        let (format, json) = unpack(bytes, path)?;
        let file = path.display();
        if format > FORMAT {
            let problem =
                format!("`{file}` has format {format}, and this Mantlet reads up to {FORMAT}");
            return Err(Fault::new(problem).fix("upgrade Mantlet"));
        }
        let envelope: serde_json::Result<Envelope<Self>> = serde_json::from_slice(&json);
        envelope
            .map(|it| it.fight)
            .map_err(|error| Fault::new(format!("`{file}` is damaged: {error}")))
    }
}

/// A recording's format and its JSON.
fn unpack(bytes: &[u8], path: &Path) -> Result<(u32, Vec<u8>), Fault> {
    let mut json = Vec::new();
    let unpacked = GzDecoder::new(bytes).take(MOST_MIB << 20).read_to_end(&mut json);
    let envelope = unpacked
        .ok()
        .and_then(|_| serde_json::from_slice::<Envelope<serde::de::IgnoredAny>>(&json).ok());
    let refusal = || {
        let problem = format!(
            "`{}` is not a recording, is damaged, or unpacks to over {MOST_MIB} MiB",
            path.display()
        );
        Fault::new(problem).fix("make one with `mantlet fight SCENARIO --record FILE`")
    };
    Ok((envelope.ok_or_else(refusal)?.mantlet_recording, json))
}
