//! Prints the SIMD level that the engine runs at, and then plays each fight of `hashes.txt` to its
//! verdict and prints its line anew.

use mantlet_pack::Pack;

const PINNED: &str = include_str!("../../hashes.txt");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The engine asks the same function.
    let level = format!("{:?}", fearless_simd::Level::new());
    print(level.split('(').next().unwrap_or_default());

    let pack = Pack::built_in();
    for line in PINNED.lines() {
        let [scenario, seed, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err(format!("`{line}` needs a scenario and a seed").into());
        };
        let mut fight = pack.scenario(scenario)?.start(seed.parse()?)?;
        while fight.battle.verdict().is_none() {
            fight.step(&[])?;
        }
        print(&format!("{scenario} {seed} {:016x}", fight.battle.state_hash()));
    }
    Ok(())
}

#[cfg(not(target_arch = "wasm32"))]
fn print(line: &str) {
    println!("{line}");
}

/// WebAssembly has no standard output, so `host.mjs` lends it one.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "an import is a C boundary")]
fn print(line: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print(text: *const u8, length: usize);
    }
    print(line.as_ptr(), line.len());
}
