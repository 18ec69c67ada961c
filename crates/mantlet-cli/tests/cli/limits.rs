//! Holds the table in `docs/limits.md` to the code: one step past each figure is refused with it.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, write::GzEncoder};
use mantlet_store::{Cell, SheetFormat};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::refusal;

#[test]
fn one_step_past_each_limit_is_refused_with_its_figure() {
    let page = include_str!("../../../../docs/limits.md").lines();
    let rows = page.take_while(|line| !line.starts_with("## ")).filter_map(|line| {
        let [_, what, most, ..] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((what, most.split(' ').next()?.replace(',', "").parse::<usize>().ok()?))
    });
    let rows: Vec<_> = rows.collect();
    assert!(rows.len() > 25);
    for (what, most) in rows {
        let folder = tempfile::tempdir().unwrap();
        let error = refusal(&folder, &exceed(what, most + 1, folder.path()));
        // The other lines quote the input.
        let said = error.lines().filter(|line| line.starts_with("error") || line.contains("help:"));
        let mut figures = said.flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
        assert!(figures.any(|it| it == most.to_string()), "{what}: {error}");
    }
}

#[test]
fn a_workbook_whose_styles_would_fill_the_memory_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let fonts = format!("<fonts><font><name val='{}'/></font></fonts>", "a".repeat(200_000));
    let formats = "<xf fontId=\"0\"/>".repeat(10_000);
    let styles = format!("<styleSheet>{fonts}<cellXfs>{formats}</cellXfs></styleSheet>");
    let error = refusal(&folder, &workbook(folder.path(), "xl/styles.xml", styles.as_bytes()));
    assert!(error.contains("unpacks to over"), "{error}");
}

/// Puts `n` of `what` into `folder`, and returns the command that meets them.
fn exceed(what: &str, n: usize, folder: &Path) -> String {
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    let of_mib = |name: &str| {
        File::create(folder.join(name)).unwrap().set_len((n as u64) << 20).unwrap();
    };
    let pack = |text: String| {
        write("a.toml", format!("format = 1\n{text}").as_bytes());
        "check --pack a.toml".to_owned()
    };
    let each = |item: &dyn Fn(usize) -> String| (0..n).map(item).collect::<String>();
    let like = |kind: &str, base: &str, keys: String| {
        pack(format!("[{kind}.a]\nextends = '{base}'\n{keys}"))
    };
    let gltf = |json: String| {
        write("a.gltf", json.as_bytes());
        "model a.gltf".to_owned()
    };
    let primitive = |keys: String| gltf(format!(r#"{{"meshes":[{{"primitives":[{{{keys}}}]}}]}}"#));
    let mebibytes = || io::repeat(b' ').take((n as u64) << 20);

    match what {
        "TOML in a pack" => {
            of_mib("a.toml");
            "check --pack a.toml".into()
        }
        "Files in a pack's folder" => {
            (0..n).for_each(|index| write(&index.to_string(), b""));
            "check --pack .".into()
        }
        "Values in all packs, inherited ones included" => {
            let heirs = (0..n / 1000).map(|index| format!("shell.{index}.extends = 'a'\n"));
            let values = (0..1000).map(|index| format!("'{index} m' = '1 mm',"));
            let heirs = heirs.collect::<String>();
            pack(format!(
                "{heirs}[shell.a]\nextends = 'm72'\npenetration = {{ {} }}",
                values.collect::<String>()
            ))
        }
        "Commas, points, `=` and `[` in their text" => pack(format!("a = [{}]", "0,".repeat(n))),
        "A chain of `extends`" => pack(
            each(&|index| format!("bot.{index}.extends = '{}'\n", index + 1))
                + &format!("[bot.{n}]"),
        ),
        "Triangles that all definitions build [together](#the-budget-of-a-whole-pack)" => {
            let row = "{ box.size = ['1 m', '1 m', '1 m'], row = { count = 100, step = ['2 m', '0 m', '0 m'] } },";
            let heirs =
                (1..n.div_ceil(120_000)).map(|index| format!("tank.{index}.extends = 'a'\n"));
            let keys = format!("[tank.a]\nextends = 'light'\nshapes = [{}]", row.repeat(100));
            pack(heirs.collect::<String>() + &keys)
        }
        "The buffers of a glTF, together" => {
            let buffers = [("a", 1), ("b", n - 1)]
                .map(|(name, mib)| format!(r#"{{"uri":"{name}.bin","byteLength":{}}}"#, mib << 20));
            gltf(format!(r#"{{"buffers":[{}]}}"#, buffers.join(",")))
        }
        "Morph targets of a mesh" => {
            primitive(format!(r#""attributes":{{}},"targets":[{}]"#, vec!["{}"; n].join(",")))
        }
        "Joints that hold a vertex" => {
            let sets: Vec<_> =
                (0..n.div_ceil(4)).map(|set| format!(r#""JOINTS_{set}":0"#)).collect();
            primitive(format!(r#""attributes":{{{}}}"#, sets.join(",")))
        }
        "Names or regions in one of a hull's lists" => {
            like("tank", "light", format!("plates = [{{ name = [{}] }}]", "'a',".repeat(n)))
        }
        "Rows of a sheet that is imported" => {
            write("a.csv", format!("name\n{}", "x\n".repeat(n)).as_bytes());
            "import a.csv --as shell -o a.toml".into()
        }
        "Columns of a sheet" => {
            write("a.csv", format!("name{}\nx", ",a".repeat(n - 1)).as_bytes());
            "import a.csv --as shell -o a.toml".into()
        }
        "A model or a heightmap file" => {
            of_mib("a.glb");
            "model a.glb".into()
        }
        "Triangles in a model, or in a map's scenery" => {
            write("a.stl", &[&[0; 80][..], &(n as u32).to_le_bytes()].concat());
            "model a.stl".into()
        }
        "Corners of a polygon" => {
            write("a.obj", format!("v 0 0 0\nf{}", " 1".repeat(n)).as_bytes());
            "model a.obj".into()
        }
        "Nodes of a glTF within each other" => {
            let nodes: String =
                (1..n).map(|child| format!(r#"{{"children":[{child}]}},"#)).collect();
            gltf(format!(r#"{{"nodes":[{nodes}{{}}]}}"#))
        }
        "A name in a glTF" => gltf(format!(r#"{{"nodes":[{{"name":"{}"}}]}}"#, "a".repeat(n))),
        "Shapes in a hull" => like("tank", "light", format!("shapes = [{}]", "{},".repeat(n))),
        "Rules in a hull's `plates`" => {
            like("tank", "light", format!("plates = [{}]", "{},".repeat(n)))
        }
        "Triangles that a hull's shapes make" => {
            let row = "{ box.size = ['1 m', '1 m', '1 m'], row = { count = 100, step = ['2 m', '0 m', '0 m'] } },";
            like("tank", "light", format!("shapes = [{}]", row.repeat(n.div_ceil(1200))))
        }
        "Components of a unit" => {
            like("tank", "light", each(&|index| format!("components.{index}.hp = 1\n")))
        }
        "Limbs of a person" => {
            let limb = "from = ['0 m', '0 m', '0 m'], to = ['0 m', '1 m', '0 m'], size = ['1 m', '1 m'], exposure = '1%'";
            like("person", "knight", each(&|index| format!("limbs.{index} = {{ {limb} }}\n")))
        }
        "Shells of a gun" => like("gun", "75mm", format!("shells = [{}]", "'m72',".repeat(n))),
        "A heightmap's side" => {
            let mut png = Vec::new();
            let mut writer = png::Encoder::new(&mut png, n as u32, 1).write_header().unwrap();
            writer.write_image_data(&vec![0; n]).unwrap();
            drop(writer);
            write("a.png", &png);
            like("map", "flat", "heightmap = { file = 'a.png', height = '1 m' }".into())
        }
        "Outlines of a map's obstacles" => {
            let wall = |index| {
                format!(
                    "obstacles.{index} = {{ at = ['0 m', '0 m'], size = ['1000 km', '2 m', '1 m'] }}\n"
                )
            };
            let walls: String = (0..n.div_ceil(2000)).map(wall).collect();
            like("map", "flat", format!("size = ['1000 km', '1000 km']\n{walls}"))
        }
        "Units in a scenario" => pack(format!(
            "[scenario.a]\nteams.a.units = ['light', {{ unit = 'light', count = {} }}]",
            n - 1
        )),
        "Teams in a scenario" => {
            pack(each(&|index| format!("scenario.a.teams.{index}.units = ['light']\n")))
        }
        "A scenario's `time_limit`" => {
            like("scenario", "tank-duel", format!("time_limit = '{n} s'"))
        }
        "Attributes, skills and checks in a rulebook" => {
            pack(each(&|index| format!("rulebook.skills.s{index}.attribute = 'strength'\n")))
        }
        "Characters in a dice expression" => format!("roll {}", "1".repeat(n)),
        "Dice in an expression" => format!("roll {n}d6"),
        "Sides of a die" => format!("roll 1d{n}"),
        "A sheet's file" => {
            of_mib("a.csv");
            "import a.csv --as shell -o a.toml".into()
        }
        "A workbook, unpacked" => workbook(folder, "xl/sharedStrings.xml", mebibytes()),
        "Cells of a workbook" => {
            let row = |row| format!("<row><c r=\"ALL{row}\"><v>1</v></c></row>");
            let rows: String = (1..=n.div_ceil(1000)).map(row).collect();
            let tab = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
            workbook(folder, "xl/worksheets/sheet1.xml", tab.as_bytes())
        }
        "Tabs of a workbook" => {
            let tabs = each(&|index| format!("<sheet name=\"{index}\" r:id=\"rId1\"/>"));
            let book = format!("<workbook><sheets>{tabs}</sheets></workbook>");
            workbook(folder, "xl/workbook.xml", book.as_bytes())
        }
        "A recording, unpacked" => {
            let file = File::create(folder.join("a.mrec")).unwrap();
            io::copy(&mut mebibytes(), &mut GzEncoder::new(file, Compression::fast())).unwrap();
            "replay a.mrec".into()
        }
        "A picture's side" => format!("map light --with m72 --size {n}x1 -o a.png"),
        "Runs of a question" => format!("balance tank-duel --runs {n}"),
        "Threads" => format!("balance tank-duel --threads {n}"),
        "Points of a sweep" => format!("sweep tank-duel medium.mass=1t..2t --steps {n}"),
        "Units in a matrix" => {
            pack(each(&|index| format!("tank.{index}.extends = 'light'\n")));
            format!("matrix {}--pack a.toml", each(&|index| format!("{index} ")))
        }
        "A flight" => format!("fly goldfish --for {n}s"),
        _ => panic!("no test goes past the limit on {what}"),
    }
}

/// Writes a workbook in which one part has these `contents`. Returns the command that reads it.
fn workbook(folder: &Path, part: &str, mut contents: impl Read) -> String {
    let sound = SheetFormat::Xlsx.write(&[vec![Cell::from("name")]]).unwrap();
    let mut sound = ZipArchive::new(io::Cursor::new(sound)).unwrap();
    let mut zip = ZipWriter::new(File::create(folder.join("a.xlsx")).unwrap());
    for index in 0..sound.len() {
        let file = sound.by_index(index).unwrap();
        if file.name_raw() != part.as_bytes() {
            zip.raw_copy_file(file).unwrap();
        }
    }
    zip.start_file(part, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    io::copy(&mut contents, &mut zip).unwrap();
    zip.finish().unwrap().flush().unwrap();
    "import a.xlsx --as shell -o a.toml".into()
}
