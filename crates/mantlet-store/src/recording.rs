//! A fight on disk: gzipped JSON that needs no other file.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use mantlet::battle::Command;
use mantlet_pack::{Fault, Sources};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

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
        let holds_other_data =
            path.metadata().is_ok_and(|old| old.len() > 0) && !starts_as_one(path);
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
        let file = path.display();
        let foreign = || {
            let problem = format!(
                "`{file}` is not a recording, is damaged, or unpacks to over {MOST_MIB} MiB"
            );
            Fault::new(problem).fix("make one with `mantlet fight SCENARIO --record FILE`")
        };
        let json = unpack(bytes).ok_or_else(foreign)?;
        let (format, fight) = match serde_json::from_slice::<Envelope<Self>>(&json) {
            Ok(envelope) => (envelope.mantlet_recording, Ok(envelope.fight)),
            Err(error) => {
                let envelope = serde_json::from_slice::<Envelope<IgnoredAny>>(&json);
                (envelope.map_err(|_| foreign())?.mantlet_recording, Err(error))
            }
        };
        if format > FORMAT {
            let problem =
                format!("`{file}` has format {format}, and this Mantlet reads up to {FORMAT}");
            return Err(Fault::new(problem).fix("upgrade Mantlet"));
        }
        fight.map_err(|error| Fault::new(format!("`{file}` is damaged: {error}")))
    }
}

/// Gzip ends with the length of what it holds. No more than that is unpacked.
fn unpack(bytes: &[u8]) -> Option<Vec<u8>> {
    let length = u64::from(u32::from_le_bytes(*bytes.last_chunk()?));
    let mut json = Vec::with_capacity((length <= MOST_MIB << 20).then_some(length as usize + 1)?);
    let unpacked = GzDecoder::new(bytes).take(length + 1).read_to_end(&mut json).ok()?;
    (unpacked as u64 == length).then_some(json)
}

fn starts_as_one(path: &Path) -> bool {
    const START: &[u8] = b"{\"mantlet_recording\":";
    let mut start = [0; START.len()];
    let read = File::open(path).and_then(|file| GzDecoder::new(file).read_exact(&mut start));
    read.is_ok() && start == START
}
