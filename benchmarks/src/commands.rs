//! Every feature through the `mantlet` command, start-up included, on a small input and a large one.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};
use mantlet_pack::Pack;

use crate::{
    battle,
    crossings::{scattered, shapes},
    race::{median, print_table},
};

/// A command is run again until it has taken this many seconds in all, and the median counts.
const PATIENCE_S: f64 = 0.4;

/// What is asked, and the small and the large way to ask it. Later rows read what earlier ones write.
const QUESTIONS: &[[&str; 3]] = &[
    ["Load a pack: 10 and 1,000 tanks", "check 10.toml", "check 1000.toml"],
    ["Load a model: 200 and 100,000 triangles", "model 200.obj", "model 100000.obj"],
    [
        "Shots with fragments, as JSON: 1 and 100,000",
        "shoot medium --with m72 --json --shots 1.csv",
        "shoot medium --with m72 --json --shots 100000.csv",
    ],
    [
        "A map as PNG: 320×180 and 3840×2160",
        "map medium --with m72 --size 320x180 -o map.png",
        "map medium --with m72 --size 3840x2160 -o map.png",
    ],
    [
        "Weak spots: a tank and an airship",
        "weakspots medium --with m72",
        "weakspots galleon --with cannonball",
    ],
    [
        "A recorded fight, as JSON: 2 and 100 tanks",
        "fight tank-duel --json --record 2.mrec",
        "fight front --pack front.toml --set front.time_limit=60s --json --record 100.mrec",
    ],
    ["Its replay", "replay 2.mrec", "replay 100.mrec"],
    ["A flight, as JSON: 30 s and an hour", "fly goldfish --json", "fly goldfish --for 1h --json"],
    [
        "A swing: one roll, and all with a chart",
        "swing longsword --roll 5 --against hauberk",
        "swing longsword --against hauberk -o swing.svg",
    ],
    [
        "An arrow: at 30 m and at 200 m",
        "loose war-bow --against hauberk --range 30m",
        "loose war-bow --against hauberk --range 200m",
    ],
    ["Odds: 3d6 and 1000d100", "odds 3d6", "odds 1000d100"],
    [
        "A character: a check, and the sheet as HTML",
        "character check ysolde lift",
        "character show ysolde --html sheet.html",
    ],
    ["Balance: 10 and 1,000 duels", "balance tank-duel --runs 10", "balance tank-duel --runs 1000"],
    [
        "Export to XLSX: 10 and 1,000 tanks",
        "export tanks --pack 10.toml -o 10.xlsx --force",
        "export tanks --pack 1000.toml -o 1000.xlsx --force",
    ],
    [
        "Import those",
        "import 10.xlsx --as tank -o in.toml --force",
        "import 1000.xlsx --as tank -o in.toml --force",
    ],
];

pub fn run(_: &[PathBuf]) -> Result<()> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let built = Command::new("cargo")
        .args(["build", "--quiet", "--release"])
        .current_dir(here.join(".."))
        .status()?;
    ensure!(built.success(), "the command did not build");
    let (program, folder) = (here.join("../target/release/mantlet"), here.join("target/commands"));
    write_inputs(&folder)?;

    let time = |arguments: &str| -> Result<String> {
        let mut times = Vec::new();
        while times.iter().sum::<f64>() < PATIENCE_S {
            let (mut command, start) = (Command::new(&program), Instant::now());
            let status = command
                .args(arguments.split(' '))
                .current_dir(&folder)
                .stdout(Stdio::null())
                .status()?;
            times.push(start.elapsed().as_secs_f64());
            ensure!(status.success(), "`mantlet {arguments}` failed");
        }
        Ok(format!("{:.1}", 1e3 * median(times)))
    };
    let row = |&[question, small, large]: &[&str; 3]| {
        Ok(vec![question.into(), time(small)?, time(large)?])
    };
    let rows = QUESTIONS.iter().map(row).collect::<Result<Vec<_>>>()?;
    print_table("Milliseconds by the clock, on all cores", &["question", "small", "large"], rows);
    Ok(())
}

fn write_inputs(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("front.toml"), battle::front(100))?;
    for count in [10, 1000] {
        let mut pack = String::from("format = 1\n");
        for tank in 0..count {
            writeln!(
                pack,
                "[tank.t{tank}]\nextends = \"medium\"\narmor = \"{} mm\"",
                20 + tank % 60
            )?;
        }
        fs::write(folder.join(format!("{count}.toml")), pack)?;
    }
    for count in [1, 100_000] {
        let mut sheet = String::from("from_x,from_y,from_z,at_x,at_y,at_z\n");
        for ray in scattered(Pack::built_in().unit("medium")?.hull.bounds(), count) {
            let [from, at] = [ray.origin, ray.at(1.0)];
            writeln!(sheet, "{},{},{},{},{},{}", from.x, from.y, from.z, at.x, at.y, at.z)?;
        }
        fs::write(folder.join(format!("{count}.csv")), sheet)?;
    }
    for triangles in [200, 100_000] {
        fs::write(folder.join(format!("{triangles}.obj")), shapes::tank(triangles).to_obj())?;
    }
    Ok(())
}
