//! Compiles OpenCC's dictionaries, as the opencc-fmmseg crate holds them, into the tables that
//! `src/edit/script` reads in place from the binary.

mod build {
    pub mod characters;
    pub mod lexicons;
    pub mod pack;
    pub mod table;
    pub mod usage;
}

#[path = "src/edit/script/layout.rs"]
mod layout;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use build::characters::Characters;
use build::lexicons::Sources;
use build::pack;
use opencc_fmmseg::DictionaryMaxlength;

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo itself notices when a module of this script changes.
    println!("cargo::rerun-if-changed=build.rs");

    let sources = Sources::new(&DictionaryMaxlength::new()?);
    let characters = Characters::new(&sources);
    let lexicons = sources.lexicons(&characters);

    let folder = PathBuf::from(env::var("OUT_DIR")?);
    for (name, bytes) in pack::files(&lexicons, &characters) {
        fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
