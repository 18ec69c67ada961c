//! Writes the JavaScript and the types for a compiled binding: `mantlet-wasm-glue WASM FOLDER`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args_os().skip(1);
    let (wasm, folder) = words.next().zip(words.next()).ok_or("give a .wasm file and a folder")?;
    Bindgen::new()
        .input_path(wasm)
        .out_name("mantlet")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        // The glue then checks each argument's type, and that it is not freed, before a call.
        .debug(true)
        .demangle(false)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
