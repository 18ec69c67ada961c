//! The budget that all definitions share.

use crate::{errors_of, folder};

const OVER: &str = "count as over 20000000 triangles";

#[test]
fn a_model_that_many_units_scale_is_refused_before_any_is_built() {
    // Three million triangles, of which the file need not hold one.
    let model = r#"{
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "count": 9000000, "type": "VEC3", "componentType": 5126 }]
    }"#;
    let tank = |n| format!("[tank.t{n}]\nmodel = {{ file = 'a.gltf', scale = {n} }}\n");
    let pack = folder("pack.toml", &(1..=7).map(tank).collect::<String>());
    let errors = errors_of([pack.with_assets([("a.gltf", model.into())])]);
    assert!(
        matches!(&errors[..], [it] if it.starts_with("pack.toml:3: ") && it.contains(OVER)),
        "{errors:?}"
    );
}

#[test]
fn a_scenarios_units_count_for_each_of_its_heirs() {
    let heirs: String = (0..200).map(|n| format!("scenario.{n}.extends = 'a'\n")).collect();
    let pack =
        format!("{heirs}[scenario.a]\nteams.a.units = [{{ unit = 'light', count = 100000 }}]");
    let errors = errors_of([folder("pack.toml", &pack)]);
    assert!(matches!(&errors[..], [it] if it.contains(OVER)), "{errors:?}");
}

#[test]
fn scenarios_that_share_nothing_are_refused_as_they_load() {
    let scenario = |n| {
        format!("scenario.{n}.teams.a.units = [{{ unit = 'light', count = {} }}]\n", 99_000 + n)
    };
    let pack = folder("pack.toml", &(0..210).map(scenario).collect::<String>());
    assert!(mantlet_pack::Pack::load([pack]).is_err_and(|it| it.to_string().contains(OVER)));
}
