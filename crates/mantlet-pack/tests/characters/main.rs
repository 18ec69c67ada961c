//! The role-playing rules, as the built-in rulebook gives them.

mod checks;
mod creation;
mod crews;
mod learning;
mod morals;
mod sheet;
mod traits;

use std::sync::Arc;

use mantlet::character::Sheet;
use mantlet_pack::{Pack, PackError};

/// The character `it`, of these keys. Other tables may follow them.
fn load(keys: &str) -> Result<Arc<Sheet>, PackError> {
    Pack::from_text(&format!("format = 1\n[character.it]\n{keys}"))?.character("it")
}

fn sheet(keys: &str) -> Arc<Sheet> {
    load(keys).unwrap()
}

#[track_caller]
fn assert_refused(keys: &str, causes: &[&str]) {
    let message = load(keys).map(drop).unwrap_err().to_string();
    assert!(
        causes.iter().all(|cause| message.contains(cause)),
        "{causes:?} are not all in:\n{message}"
    );
}

fn value(sheet: &Sheet, name: &str) -> i32 {
    sheet.value(sheet.rulebook().value_id(name).unwrap())
}

fn bonus(sheet: &Sheet, check: &str) -> i32 {
    sheet.bonus(sheet.rulebook().check_id(check).unwrap())
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() <= 1e-6 * expected.abs(), "{value} is not {expected}");
}
