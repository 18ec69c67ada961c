//! The JSON of a glTF file, and its buffers.

use std::{
    borrow::Cow,
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use gltf::json::{self, Index};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;

use crate::model::{Host, Label, ModelError};

/// In bytes. Every node that shows a mesh gets a copy of its name.
const LONGEST_NAME: usize = 1000;
/// Of all buffers that have a `uri`, together.
const MOST_BUFFERS_MIB: u64 = 1024;

/// The parts of a file that bear on geometry. Whatever is wrong with the others does not matter.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document {
    pub accessors: Vec<json::Accessor>,
    pub buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub materials: Vec<Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub skins: Vec<json::Skin>,
    pub scenes: Vec<Scene>,
    pub scene: Option<Index<Scene>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Material {
    pub name: Option<String>,
    pub extras: json::Extras,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<Index<json::Node>>,
}

type Chunk<'a> = Cow<'a, [u8]>;

impl Document {
    /// Parses a `.gltf` or `.glb`, and returns the latter's binary chunk too.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<Chunk<'_>>), ModelError> {
        let (json, chunk) = match bytes.split_first_chunk::<12>() {
            // The header's last four bytes are the file's length, which includes the header.
            Some((&[b'g', b'l', b'T', b'F', .., ..12, 0, 0, 0], _)) => {
                return Err(malformed("the GLB header gives an impossible length"));
            }
            Some(([b'g', b'l', b'T', b'F', ..], _)) => {
                let glb = gltf::Glb::from_slice(bytes).map_err(malformed)?;
                (glb.json, glb.bin)
            }
            _ => (bytes.into(), None),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&json);
        Ok((serde_json::from_str(text.trim_end_matches('\0')).map_err(malformed)?, chunk))
    }
}

/// The bytes of each buffer, or why there are none. That is an error only once they are needed.
pub(super) struct Buffers<'a> {
    /// A GLB's own.
    chunk: Option<&'a [u8]>,
    by_uri: BTreeMap<&'a str, Result<Arc<[u8]>, ModelError>>,
}

impl<'a> Buffers<'a> {
    pub fn load(
        document: &'a Document,
        chunk: Option<&'a [u8]>,
        mut host: Host<'_>,
    ) -> Result<Self, ModelError> {
        let check_total = |bytes: u64| match bytes > MOST_BUFFERS_MIB << 20 {
            true => Err(ModelError::Malformed(format!(
                "its buffers hold over {MOST_BUFFERS_MIB} MiB; export only the unit, without textures"
            ))),
            false => Ok(()),
        };
        let named = || {
            document.buffers.iter().filter_map(|it| Some((it.uri.as_deref()?, it.byte_length.0)))
        };
        check_total(named().map(|(_, stated)| stated).fold(0, u64::saturating_add))?;

        // The stated lengths may lie.
        let (mut by_uri, mut total) = (BTreeMap::new(), 0);
        for (uri, _) in named() {
            if let Entry::Vacant(place) = by_uri.entry(uri) {
                total +=
                    place.insert(fetch(uri, &mut host)).as_ref().map_or(0, |it| it.len() as u64);
                check_total(total)?;
            }
        }
        Ok(Self { chunk, by_uri })
    }

    pub fn bytes(&self, buffer: &'a json::Buffer) -> Result<&[u8], ModelError> {
        match buffer.uri.as_deref() {
            Some(uri) => self.by_uri[uri].as_deref().map_err(Clone::clone),
            None => self.chunk.ok_or_else(|| malformed("a buffer has no `uri`")),
        }
    }
}

fn fetch(uri: &str, host: &mut Host<'_>) -> Result<Arc<[u8]>, ModelError> {
    if let Some(data) = uri.strip_prefix("data:") {
        let encoded = data.split_once(";base64,").map_or(data, |(_, encoded)| encoded);
        let bytes = STANDARD.decode(encoded).map(Arc::from);
        return bytes.map_err(|_| malformed("a `data:` buffer is not base64"));
    }
    let file = percent_decode_str(uri).decode_utf8_lossy().into_owned();
    let has_scheme = file.split('/').next().is_some_and(|first| first.contains(':'));
    if has_scheme || file.starts_with("//") {
        return Err(ModelError::Url(uri.to_owned()));
    }
    (host.sibling)(&file).map_err(|reason| ModelError::Sibling { file, reason })
}

/// The name and `thickness_mm` of a node, mesh or material. Other custom properties are ignored.
pub(super) fn label(name: &Option<String>, extras: &json::Extras) -> Result<Label, ModelError> {
    let name = name.clone().unwrap_or_default();
    if name.len() > LONGEST_NAME {
        let problem = format!("the name `{name:.40}…` is over {LONGEST_NAME} bytes; shorten it");
        return Err(ModelError::Malformed(problem));
    }
    let properties: BTreeMap<String, Value> =
        extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
    let Some((_, value)) =
        properties.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case("thickness_mm"))
    else {
        return Ok(Label { name, thickness_mm: None });
    };
    let number = match value {
        Value::String(text) => text.trim().trim_end_matches("mm").trim().parse().ok(),
        other => other.as_f64(),
    };
    match number {
        Some(mm) if mm > 0.0 && mm.is_finite() => Ok(Label { name, thickness_mm: Some(mm) }),
        _ => Err(ModelError::Malformed(format!(
            "`thickness_mm` of `{name}` is {value}; make it a number above 0, such as 12.7"
        ))),
    }
}

/// The entry at `index` of the list that the file calls `kind`.
pub(super) fn entry<'a, T, I>(
    list: &'a [T],
    index: Index<I>,
    kind: &str,
) -> Result<&'a T, ModelError> {
    list.get(index.value()).ok_or_else(|| malformed(format!("there is no {kind} {index}")))
}

pub(super) fn malformed(problem: impl std::fmt::Display) -> ModelError {
    ModelError::Malformed(format!("not valid glTF 2: {problem}; export the model again"))
}
