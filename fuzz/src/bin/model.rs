//! Models: the input as each format, made into a hull, and shot at.
#![no_main]

use mantlet::hull::Hull;
use mantlet_fuzz::{PACK, between, edge_numbers, shoot, sow, texts};
use mantlet_pack::{
    hull::{HullRules, HullSpec},
    measure::{Angle, Thickness},
    model::Model,
};
use serde_json::json;

/// The corners of a tetrahedron, and its faces.
const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [2., 0., 0.], [0., 1., 0.], [0., 0., 4.]];
const FACES: [[u8; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

libfuzzer_sys::fuzz_target!(init: seed(), |bytes: &[u8]| {
    for file in ["a.gltf", "a.obj", "a.stl"] {
        let Ok(model) = Model::read(file, bytes, &mut |_| Ok(buffer())) else { continue };
        assert!(model.area().is_finite());
        // A few bytes of glTF can rightly stand for millions of triangles.
        if model.triangle_count() > 2000 {
            continue;
        }
        let option = ["", "model.skin = true", "model.solid = true", "model.length = '6 m'"];
        let keys = format!("armor = '40 mm'\nmodel.file = '{file}'\n{}", option[bytes.len() % 4]);
        let spec: HullSpec = toml::from_str(&keys).unwrap();
        let rules = HullRules::tank(2.0, Angle(0.35), Thickness(15.0), Thickness(25.0));
        let asset = |path: &str| Ok(if path == file { bytes.to_vec() } else { buffer() }.into());
        if let Ok(Ok(hull)) = spec.build(&rules, &[], &[], &asset).map(Hull::new) {
            shoot(&hull, &PACK.shell("m72").unwrap());
        }
    }
});

/// The corners, the faces, and then an identity matrix.
fn buffer() -> Vec<u8> {
    let identity = (0..16).flat_map(|n| f32::from(n % 5 == 0).to_le_bytes());
    let corners = CORNERS.as_flattened().iter().flat_map(|it| it.to_le_bytes());
    corners.chain(FACES.concat()).chain(identity).collect()
}

fn seed() {
    let accessor = |offset: u32, kind: &str, component: u32, count: u32| json!({ "bufferView": 0, "byteOffset": offset, "type": kind, "componentType": component, "count": count });
    let mut sparse = accessor(0, "VEC3", 5126, 4);
    sparse["sparse"] = json!({
        "count": 1, "values": { "bufferView": 0 },
        "indices": { "bufferView": 0, "byteOffset": 49, "componentType": 5121 },
    });
    let mut gltf = json!({
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "name": "hull", "mesh": 0, "children": [1, 2], "extras": { "thickness_mm": 30 } },
            { "name": "turret", "mesh": 0, "translation": [0, 1, 0], "scale": [0.5, 1, -0.5],
              "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } } },
            { "name": "gun", "mesh": 0, "skin": 0, "weights": [0.5], "rotation": [0, 1, 0, 1] },
        ],
        "meshes": [{ "primitives": [{
            "attributes": { "POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4 },
            "indices": 1, "material": 0, "mode": 4, "targets": [{ "POSITION": 2 }],
        }] }],
        "materials": [{ "name": "armor_80mm" }],
        "skins": [{ "joints": [1], "inverseBindMatrices": 5 }],
        "accessors": [
            accessor(0, "VEC3", 5126, 4), accessor(48, "SCALAR", 5121, 12), sparse,
            accessor(64, "VEC4", 5121, 4), accessor(60, "VEC4", 5126, 4), accessor(60, "MAT4", 5126, 1),
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 124 }],
        "buffers": [{ "uri": "a.bin", "byteLength": 124 }],
    });
    let text = gltf.to_string();
    gltf["buffers"] = json!([{ "byteLength": 124 }]);
    let chunk =
        |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let chunks = [chunk(b"JSON", gltf.to_string().as_bytes()), chunk(b"BIN\0", &buffer())].concat();
    let glb = [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat();

    let facets = FACES.map(|face| face.map(|corner| CORNERS[usize::from(corner)]));
    let mut stl = [&[0; 80][..], &4u32.to_le_bytes()].concat();
    let mut ascii = String::from("solid hull\n");
    for facet in facets {
        let numbers = facet.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        stl.extend([0; 12].into_iter().chain(numbers).chain([0; 2]));
        ascii.extend(facet.map(|[x, y, z]| format!("vertex {x} {y} {z}\n")));
        ascii += "endloop\n";
    }
    ascii += "endsolid\n";

    let part = |(name, y): (&str, f32)| {
        let corners = CORNERS.map(|[x, up, z]| format!("v {x} {} {z}\n", y + up)).concat();
        let faces = FACES.map(|[a, b, c]| format!("f -{} -{} -{}\n", 4 - a, 4 - b, 4 - c)).concat();
        format!("o {name}\n{corners}{faces}")
    };
    let obj =
        [("hull", 0.0), ("turret", 1.0), ("gun", 1.5), ("track_left", -1.0)].map(part).concat();
    let concave = "g spaced_8mm\nusemtl a\nv 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 1\nf 1 2/1 3//1 \\\n4 5\n";

    let sources = ["src/model", "src/hull", "tests/geometry"];
    let sources = sources.map(|it| texts(&format!("crates/mantlet-pack/{it}"), "rs")).concat();
    let words =
        between(&sources, "\"").into_iter().filter(|it| it.len() < 28).chain(edge_numbers());
    sow("model", [text.into(), glb, stl, ascii.into(), obj.into(), concave.into()], words);
}
