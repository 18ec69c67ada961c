//! The glTF reader, on files that vary one right triangle.

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::{DVec3, dvec3};
use mantlet::mesh::Bounds;
use mantlet_pack::model::{Model, ModelError};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{corners, read, seeded};

/// A file of one node whose mesh is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0).
struct File {
    json: Value,
    buffer: Vec<u8>,
}

impl File {
    fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }, { "name": "empty" }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.floats("VEC3", 3, &[0., 0., 0., 1., 0., 0., 0., 1., 0.]);
        file
    }

    /// Adds an accessor and a view of the same number, and returns that.
    fn add(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        let n = views.len();
        views.push(
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }),
        );
        self.buffer.extend(bytes);
        let accessor =
            json!({ "bufferView": n, "type": kind, "componentType": component, "count": count });
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        n
    }

    fn floats(&mut self, kind: &str, count: usize, numbers: &[f32]) -> usize {
        self.add(
            kind,
            5126,
            count,
            &numbers.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<_>>(),
        )
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn text(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": uri }]);
        json.to_string()
    }

    fn glb(&self) -> Vec<u8> {
        let text = self.text(None);
        let word = |n: usize| (n as u32).to_le_bytes();
        let length = word(28 + text.len() + self.buffer.len());
        let head = [*b"glTF", word(2), length, word(text.len()), *b"JSON"].concat();
        [&head, text.as_bytes(), &word(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }

    fn read(&self) -> Result<Model, ModelError> {
        read("a.glb", self.glb())
    }

    fn max(&self) -> DVec3 {
        self.read().unwrap().bounds().max
    }

    /// The file with a skin whose one joint stands at y = 5 and was bound at y = 1.
    fn skinned() -> Self {
        let mut file = Self::new();
        let unbind = glam::Mat4::from_translation(glam::Vec3::NEG_Y).to_cols_array();
        let unbind = file.floats("MAT4", 1, &unbind);
        let joints = file.add("VEC4", 5121, 3, &[0; 12]);
        let weights = file.floats("VEC4", 3, &[1., 0., 0., 0.].repeat(3));
        file.primitive()["attributes"] =
            json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
        file.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": unbind }]);
        file.json["nodes"] =
            json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, { "translation": [0, 5, 0] }]);
        file
    }
}

fn all_face_forward(model: &Model) -> bool {
    corners(model).iter().all(|&[a, b, c]| (b - a).cross(c - a).z > 0.0)
}

#[test]
fn a_buffer_is_embedded_or_beside_the_file_but_never_at_a_url() {
    let file = File::new();
    let embedded =
        format!("data:application/octet-stream;base64,{}", STANDARD.encode(&file.buffer));
    assert_eq!(read("a.gltf", file.text(Some(&embedded))).unwrap().area(), 0.5);

    let mut asked = Vec::new();
    let mut with_uri = |uri| {
        Model::read("a.gltf", file.text(Some(uri)).as_bytes(), &mut |name| {
            asked.push(name.to_owned());
            Ok(file.buffer.clone())
        })
    };
    assert_eq!(with_uri("my%20tank.bin").unwrap().area(), 0.5);
    for url in ["https://example.invalid/a.bin", "//example.invalid/a.bin", "file:///a.bin"] {
        assert_eq!(with_uri(url), Err(ModelError::Url(url.into())));
    }
    assert_eq!(asked, ["my tank.bin"]);
    assert!(matches!(read("a.gltf", file.text(Some("a.bin"))), Err(ModelError::Sibling { .. })));
}

#[test]
fn transforms_nest_and_a_mirror_keeps_the_winding() {
    let mut file = File::new();
    file.json["nodes"] = json!([
        { "children": [1], "scale": [-2, 3, 1] },
        { "mesh": 0, "translation": [1, 0, 4] },
    ]);
    file.json["scenes"] = json!([]);
    let model = file.read().unwrap();
    assert_eq!(model.bounds(), Bounds::of([dvec3(-4.0, 0.0, 4.0), dvec3(-2.0, 3.0, 4.0)]));
    assert_eq!(model.objects()[1].origin, dvec3(-2.0, 0.0, 4.0));
    assert!(all_face_forward(&model));
}

#[test]
fn strips_and_fans_give_triangles_and_lines_none() {
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut file = File::new();
        let square = file.floats("VEC3", 4, &[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.]);
        let indices = file.add("SCALAR", 5121, 4, &indices);
        file.json["meshes"][0]["primitives"] = json!([
            { "attributes": { "POSITION": square }, "indices": indices, "mode": mode },
            { "attributes": { "POSITION": square }, "mode": 3 },
        ]);
        let model = file.read().unwrap();
        assert_eq!((model.triangle_count(), model.area()), (2, 1.0));
        assert!(all_face_forward(&model));
    }
}

#[test]
fn positions_may_be_quantized_interleaved_or_sparse() {
    let mut file = File::new();
    let bytes = file.add("VEC3", 5121, 3, &[0, 0, 0, 99, 255, 0, 0, 99, 0, 51, 0, 99]);
    file.json["bufferViews"][bytes]["byteStride"] = json!(4);
    file.json["accessors"][bytes]["normalized"] = json!(true);
    file.primitive()["attributes"]["POSITION"] = json!(bytes);
    assert_eq!(file.max(), dvec3(1.0, 0.2, 0.0));

    let mut file = File::new();
    let (place, value) = (file.add("SCALAR", 5121, 1, &[2]), file.floats("VEC3", 1, &[0., 7., 0.]));
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": place, "componentType": 5121 },
        "values": { "bufferView": value },
    });
    assert_eq!(file.max(), dvec3(1.0, 7.0, 0.0));
}

#[test]
fn skins_and_morphs_take_their_default_pose() {
    assert_eq!(File::skinned().max(), dvec3(1.0, 5.0, 0.0));

    let mut file = File::new();
    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(file.max(), dvec3(1.5, 1.5, 0.0));
}

#[test]
fn instances_are_placed_and_counted_against_the_limit() {
    let mut file = File::new();
    let offsets = file.floats("VEC3", 2, &[0., 0., 0., 0., 0., 8.]);
    file.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": offsets } } });
    assert_eq!(file.max(), dvec3(1.0, 1.0, 8.0));
    file.json["accessors"][offsets]["count"] = json!(5_000_000);
    assert_eq!(file.read(), Err(ModelError::TooManyTriangles(5_000_000)));
}

#[test]
fn thickness_is_read_from_materials_nodes_meshes_and_ancestors() {
    let mut file = File::new();
    file.json["nodes"] = json!([
        { "name": "Tank", "children": [1], "extras": { "thickness_mm": 10, "lod": [1] } },
        { "name": "Hull", "mesh": 0, "extras": "a note" },
    ]);
    file.json["meshes"][0]["extras"] = json!({ "thickness_mm": "12.7" });
    file.json["materials"] = json!([{ "name": "Steel", "extras": { "thickness_mm": 80 } }]);
    file.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    file.primitive()["material"] = json!(0);
    let model = file.read().unwrap();
    let labels = model.labels(&model.objects()[1]).map(|it| (it.name.as_str(), it.thickness_mm));
    assert!(labels.eq([("Hull", None), ("", Some(12.7)), ("Tank", Some(10.0))]));
    assert_eq!(model.materials()[0].thickness_mm, Some(80.0));

    file.json["materials"][0]["extras"]["thickness_mm"] = json!("thick");
    assert!(file.read().unwrap_err().to_string().contains("`thickness_mm` of `Steel`"));
}

#[test]
fn compression_is_refused_with_the_way_out() {
    let mut draco = File::new();
    draco.primitive()["extensions"] = json!({ "KHR_draco_mesh_compression": {} });
    assert_eq!(draco.read().unwrap().area(), 0.5, "an uncompressed fallback is read");
    draco.json["accessors"][0]["bufferView"] = Value::Null;
    let mut meshopt = File::new();
    meshopt.json["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": {} });
    for file in [draco, meshopt] {
        assert!(file.read().unwrap_err().to_string().contains("without compression"));
    }
}

#[test]
fn broken_references_are_errors() {
    let breaks: [fn(&mut File); 6] = [
        |file| file.json["nodes"][0]["children"] = json!([0]),
        |file| file.json["nodes"][0]["children"] = json!([7]),
        |file| file.json["nodes"][0]["mesh"] = json!(7),
        |file| file.json["accessors"][0]["count"] = json!(6),
        |file| file.buffer.truncate(20),
        |file| file.primitive()["indices"] = json!(File::add(file, "SCALAR", 5121, 3, &[0, 1, 3])),
    ];
    for (n, spoil) in breaks.into_iter().enumerate() {
        let mut file = File::new();
        spoil(&mut file);
        assert!(matches!(file.read(), Err(ModelError::Malformed(_))), "break {n}");
    }
    let glb = File::new().glb();
    assert!((0..glb.len()).all(|length| read("a.glb", &glb[..length]).is_err()));
    assert!(read("a.glb", [&glb[..8], &[0; 4], &glb[12..]].concat()).is_err());
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(items) => items.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_file_with_wrong_numbers_is_refused_or_finite(
        changes in prop::collection::vec(
            (any::<prop::sample::Index>(), prop_oneof![0..9_u64, 5120..5127_u64, u64::MAX - 9..]),
            1..4,
        ),
    ) {
        let mut file = File::skinned();
        for (place, number) in changes {
            **place.get_mut(&mut numbers(&mut file.json)) = json!(number);
        }
        if let Ok(model) = file.read() {
            prop_assert!(model.area().is_finite());
        }
    }
}
