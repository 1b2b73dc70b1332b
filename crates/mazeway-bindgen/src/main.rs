//! `mazeway-bindgen MODULE.wasm FOLDER NAME` does what the `wasm-bindgen` command does, at the version in `Cargo.lock`.

use std::error::Error;
use std::fs::File;
use std::io;

use lzma_rust2::{XzOptions, XzWriter};

/// The modules that the page waits for. As xz they are a quarter smaller than a static host's gzip would make them.
const AWAITED: [&str; 2] = ["page", "reader"];
/// The module of a program that only searches, which is small enough for the slowest and best deflating.
const SMALLEST_BUNDLE: &str = "engine";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else { return Err("give a module, a folder and a name".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    bindgen.generate(folder)?;
    let path = format!("{folder}/{name}_bg.wasm");
    if name == SMALLEST_BUNDLE {
        let packed = File::create(format!("{path}.deflate"))?;
        zopfli::compress(zopfli::Options::default(), zopfli::Format::Deflate, File::open(path)?, packed)?;
    } else if AWAITED.contains(&name.as_str()) {
        let mut options = XzOptions::default();
        // WebAssembly is bytes that are aligned to nothing, each of which tells much about the next.
        (options.lzma_options.pb, options.lzma_options.lc) = (0, 4);
        let mut packed = XzWriter::new(File::create(format!("{path}.xz"))?, options)?;
        io::copy(&mut File::open(path)?, &mut packed)?;
        packed.finish()?;
    }
    Ok(())
}
