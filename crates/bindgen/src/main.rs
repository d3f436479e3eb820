//! `framewright-bindgen FOLDER MODULE.wasm...` writes each module, with its JavaScript, into the
//! folder. An installed `wasm-bindgen` works only if it has the very version of the crate.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("name a folder, and then the modules")?;
    for module in arguments {
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(false);
        bindgen.remove_name_section(true).generate(&folder)?;
    }
    Ok(())
}
