//! Batches and single calls through C and C#, beside the same in Rust.
//!
//! Rust starts from rays that are ready. The others pay for checking them, and for copying out.

pub mod game;

use std::{
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use game::{Game, INPUTS, RAYS};

use crate::race::{print_table, race_by_own_clocks};

/// With 60 ticks in each, the battle of 1,000 lasts a minute.
const ROUNDS: usize = 31;

/// What a row is called, its job in [`Game::play`], how often a round does that, and in which battle.
pub type Row = (&'static str, &'static str, usize, Start);

/// When a battle is started for a row, outside its time.
#[derive(Clone, Copy)]
pub enum Start {
    /// The row needs none, or goes on with the last.
    Never,
    Once(&'static str),
    EachRound(&'static str),
}

const BATCHES: [Row; 2] = [
    ("A ray of a batch; the goal is within 1.2×", "crossings", RAYS, Start::Never),
    ("A shot of a batch; the same goal", "shots", RAYS, Start::Never),
];

pub const SINGLE_CALLS: [Row; 9] = [
    ("Load a small pack, and make its tank", "pack", 1, Start::Never),
    ("One ray", "ray", 10_000, Start::Never),
    ("A tank takes one shot, whose hits are read", "shot", 2000, Start::Never),
    ("A step of 2 tanks, whose events are read", "step", 900, Start::EachRound("duel")),
    ("Snapshot and restore of 2, as a copy", "copy", 500, Start::Never),
    ("Snapshot and restore of 2, as bytes", "save", 500, Start::Never),
    ("A step of 1,000 tanks, whose events are read", "step", 60, Start::Once("front")),
    ("Snapshot and restore of 1,000, as a copy", "copy", 4, Start::Never),
    ("Snapshot and restore of 1,000, as bytes", "save", 4, Start::Never),
];

pub fn run(_: &[PathBuf]) -> Result<()> {
    let (mut game, mut peers) = (Game::new()?, Vec::new());
    for language in ["c", "csharp"] {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/src/native/peer");
        let mut peer = Peer::start(Command::new(script).args([language, INPUTS]))?;
        // This waits until it is built.
        peer.ask("duel(1)")?;
        peers.push(peer);
    }
    let rows = BATCHES.into_iter().chain(SINGLE_CALLS).map(|it| compare(it, &mut game, &mut peers));
    let header = ["", "Rust", "C", "C#", "C over Rust", "C# over Rust"];
    print_table("Microseconds for each", &header, rows.collect::<Result<Vec<_>>>()?);
    Ok(())
}

/// The row's name, the microseconds of Rust and of each peer, and each peer's over Rust's. In every
/// round all must give the same sum, and leave their battles in the same state.
pub fn compare(row: Row, game: &mut Game, peers: &mut [Peer]) -> Result<Vec<String>> {
    let ((name, job, count, start), contenders) = (row, peers.len() + 1);
    let mut play = |contender: usize, job: &str, count: usize| {
        if contender > 0 {
            return peers[contender - 1].ask(&format!("{job}({count})"));
        }
        let before = ProcessTime::now();
        game.play(job, count).map(|sum| (before.elapsed().as_secs_f64(), sum))
    };
    let mut answers = vec![Vec::new(); contenders];
    let mut turn = |contender: usize, round: usize| -> Result<f64> {
        if let (Start::EachRound(battle), _) | (Start::Once(battle), 0) = (start, round) {
            play(contender, battle, 1)?;
        }
        let (seconds, sum) = play(contender, job, count)?;
        answers[contender].push((sum, play(contender, "hash", 1)?.1));
        Ok(seconds)
    };
    let times = race_by_own_clocks(contenders, ROUNDS, |contender, round| {
        turn(contender, round).expect(name)
    });
    for (ours, theirs) in answers[1..].iter().flat_map(|theirs| answers[0].iter().zip(theirs)) {
        ensure!(ours == theirs, "{name}: Rust's sum and hash are {ours:?}, a binding's {theirs:?}");
    }

    let each = times.iter().map(|it| {
        let micros = 1e6 * it.seconds() / count as f64;
        let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| micros < bound).count();
        format!("{micros:.decimals$}")
    });
    let ratios = times[1..].iter().map(|it| format!("{:.2}×", times[0].speedup_over(it)));
    Ok([name.into()].into_iter().chain(each).chain(ratios).collect())
}

/// A program that shares this one's core. It ends when its input is closed.
pub struct Peer(Child);

impl Peer {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }

    /// The CPU seconds that a call takes, and the number that it gives.
    pub fn ask(&mut self, call: &str) -> Result<(f64, f64)> {
        let (input, output) =
            self.0.stdin.as_mut().zip(self.0.stdout.as_mut()).context("no pipes")?;
        writeln!(input, "{call}")?;
        let mut line = String::new();
        BufReader::new(output).read_line(&mut line)?;
        let answer = line.trim().split_once(' ');
        let (seconds, number) = answer.with_context(|| format!("`{call}` got no answer"))?;
        Ok((seconds.parse()?, number.parse()?))
    }
}
