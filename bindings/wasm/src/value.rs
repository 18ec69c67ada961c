//! Plain values on their way in and out.

use js_sys::{Object, Reflect};
use mantlet::{DQuat, DVec3, check};
use mantlet_pack::Fault;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify, serde_wasm_bindgen};
use wasm_bindgen::prelude::*;

/// The engine's own types, as serde spells them. The tests use each, and are type-checked.
#[wasm_bindgen(typescript_custom_section)]
const ENGINE_TYPES: &str = include_str!("engine.d.ts");

#[wasm_bindgen]
extern "C" {
    /// A number that is still to be [`read`]. As an `f64`, null would arrive as 0; as a `u32`, NaN too.
    #[wasm_bindgen(typescript_type = "number")]
    pub type Number;

    #[wasm_bindgen(typescript_type = "number | bigint")]
    pub type Seed;

    #[wasm_bindgen(typescript_type = "Stat")]
    pub type Stat;
}

pub type Result<T = ()> = std::result::Result<T, JsError>;

/// Where something is in the world, and how it is turned.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Frame {
    /// In meters.
    origin: DVec3,
    /// No rotation is [0, 0, 0, 1].
    rotation: DQuat,
}

impl From<mantlet::Frame> for Frame {
    fn from(frame: mantlet::Frame) -> Self {
        Self { origin: frame.origin, rotation: DQuat::from_mat3(&frame.basis) }
    }
}

/// A level frame that faces `heading` radians to the right of +Z, with the same bits everywhere.
#[wasm_bindgen]
pub fn facing(
    #[wasm_bindgen(unchecked_param_type = "DVec3")] origin: JsValue,
    heading: Number,
) -> Result<Ts<Frame>> {
    let origin = check::vector("the origin", read("origin", origin)?)?;
    Ok(Frame::from(mantlet::Frame::facing(
        origin,
        check::number("a heading", read("heading", heading)?)?,
    ))
    .into_ts()?)
}

/// The argument that the declarations call `name`.
pub fn read<T: DeserializeOwned + Serialize>(name: &str, value: impl Into<JsValue>) -> Result<T> {
    let refusal = |problem: &str| JsError::new(&format!("`{name}`: {problem}"));
    let value = value.into();
    let read = serde_wasm_bindgen::from_value(value.clone())
        .map_err(|error| refusal(error.to_string().trim_start_matches("Error: ")))?;
    if value.is_object() {
        all_was_read(&value, &serde_wasm_bindgen::to_value(&read)?)
            .map_err(|fault| refusal(&fault.to_string()))?;
    }
    Ok(read)
}

/// Refuses what was `given` and is not in what was `read`: serde passes over an unknown key, and
/// over the end of an array that is too long.
fn all_was_read(given: &JsValue, read: &JsValue) -> std::result::Result<(), Fault> {
    if !(given.is_object() && read.is_object()) {
        return Ok(());
    }
    let (given, read): (&Object, &Object) = (given.unchecked_ref(), read.unchecked_ref());
    let get = |of: &Object, key: &JsValue| Reflect::get(of, key).unwrap_or_default();
    let keys = Object::keys(read);
    // An array may be given as anything that can be iterated, whatever its keys.
    if read.is_array() {
        if !get(given, &keys.length().into()).is_undefined() {
            return Err(Fault::new(format!(
                "an array is too long; give {} numbers",
                keys.length()
            )));
        }
    } else if let Some(key) = Object::keys(given).iter().find(|key| !keys.includes(key, 0)) {
        let known: Vec<_> = keys.iter().filter_map(|key| key.as_string()).collect();
        let typed = key.as_string().unwrap_or_default();
        return Err(Fault::unknown("key", &typed, known.iter().map(String::as_str)));
    }
    keys.iter().try_for_each(|key| all_was_read(&get(given, &key), &get(read, &key)))
}

pub fn read_frame(name: &str, frame: impl Into<JsValue>) -> Result<mantlet::Frame> {
    let Frame { origin, rotation } = read(name, frame)?;
    Ok(check::frame(origin, rotation)?)
}

pub fn list<T: Tsify + Serialize>(items: impl IntoIterator<Item = T>) -> Result<Vec<Ts<T>>> {
    items.into_iter().map(|item| Ok(item.into_ts()?)).collect()
}
