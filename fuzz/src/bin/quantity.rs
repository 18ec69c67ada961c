//! Quantities: what is read is in range, and reads the same once it is shown.
#![no_main]

use mantlet::quantity::{self, Dimension, LARGEST};
use mantlet_fuzz::{between, edge_numbers, sow, texts};

libfuzzer_sys::fuzz_target!(init: seed(), |text: &str| {
    drop(quantity::split(text));
    for &dimension in Dimension::ALL {
        let Ok(value) = quantity::parse(text, dimension) else { continue };
        assert!(value.abs() <= LARGEST);
        // The smallest are shown as 0, and rounding may take the largest out of range.
        if (1e-6..0.1 * LARGEST).contains(&value.abs()) {
            let again = quantity::parse(&quantity::show(value, dimension), dimension).unwrap();
            assert!((again / value - 1.0).abs() < 1e-3, "{value} became {again}");
        }
    }
});

fn seed() {
    let quoted = between(&texts("crates/mantlet/src/quantity", "rs"), "\"");
    let symbols = Dimension::ALL.iter().flat_map(|it| it.symbols()).map(String::from);
    sow("quantity", quoted.iter().filter(|it| it.len() < 24), symbols.chain(edge_numbers()));
}
