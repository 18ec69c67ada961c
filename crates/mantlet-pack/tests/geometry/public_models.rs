//! Other people's files, from the folder that `MANTLET_MODELS` names, against its `models.tsv`.

use std::{env, fs, path::PathBuf};

use glam::DVec3;
use mantlet::mesh::Bounds;
use mantlet_pack::model::{MAX_TRIANGLES, Model, ModelError};

use crate::support::{corners, volume};

fn folder() -> PathBuf {
    env::var_os("MANTLET_MODELS").expect("MANTLET_MODELS names the folder of models").into()
}

fn read(file: &str) -> Result<Model, ModelError> {
    let mut fetch = |file: &str| fs::read(folder().join(file)).map_err(|error| error.to_string());
    Model::read(file, &fetch(file).unwrap(), &mut fetch)
}

#[test]
#[ignore = "needs the folder MANTLET_MODELS"]
fn every_file_reads_as_the_table_says() {
    let table = fs::read_to_string(folder().join("models.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let cell = |column| row[rows[0].iter().position(|name| *name == column).unwrap()];
        let number = |column| cell(column).parse::<f64>().ok();
        let point = |column| {
            let numbers: Vec<f64> = cell(column).split(',').map(|x| x.parse().unwrap()).collect();
            DVec3::from_slice(&numbers)
        };
        let (file, triangles) = (cell("file"), cell("triangles").parse::<u64>().unwrap());
        let model = match read(file) {
            Err(ModelError::Compressed(_)) if cell("exercises").contains("or refuse") => continue,
            other if triangles > MAX_TRIANGLES => {
                assert_eq!(other.err(), Some(ModelError::TooManyTriangles(triangles)));
                continue;
            }
            other => other.unwrap_or_else(|error| panic!("{file}: {error}")),
        };

        // The table has six significant digits.
        let close = |actual: f64, expected: f64| (actual - expected).abs() <= 1e-5 * expected.abs();
        assert_eq!(model.triangle_count() as u64, triangles, "{file}");
        assert!(close(model.area(), number("area").unwrap()), "{file}: {}", model.area());
        let Bounds { min, max } = model.bounds();
        let slack = 1e-6 * min.abs().max(max.abs()).max_element();
        assert!(min.abs_diff_eq(point("bbox_min"), slack), "{file}: {min}");
        assert!(max.abs_diff_eq(point("bbox_max"), slack), "{file}: {max}");
        if let Some(expected) = number("signed_volume") {
            // An open mesh's depends on the origin: the table's is the center of the bounds.
            let center = model.bounds().center();
            let actual = volume(corners(&model).iter().map(|it| it.map(|corner| corner - center)));
            assert!(close(actual, expected), "{file}: {actual}");
        }
        if let Some(expected) = number("degenerate") {
            assert_eq!(model.degenerate_count() as f64, expected, "{file}");
        }
    }
}
