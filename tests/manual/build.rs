//! Makes a module of each page, so that none can be forgotten.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec![fs::canonicalize("../../README.md")?];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path().canonicalize()?);
    }
    let module = |page: &Path| {
        let name = page.file_name()?.to_str()?.strip_suffix(".md")?.replace('-', "_");
        Some(format!("#[doc = include_str!({page:?})]\nmod {} {{}}\n", name.to_lowercase()))
    };
    let modules: String = pages.iter().filter_map(|page| module(page)).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("pages.rs"), modules)?;

    // A doctest would not run the test that this program holds.
    let page = fs::read_to_string("../../docs/getting-started.md")?;
    let game = page.split("```").find_map(|block| block.strip_prefix("rust,no_run"));
    fs::write(out.join("getting_started.rs"), game.expect("the page has a program"))
}
