//! `extract-strings`: from a game's sources and maps to a gettext template.

mod maps;
mod pot;
mod rust;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use walkdir::{DirEntry, WalkDir};
use warpweft::assets::decode_text;

use crate::document::Document;
use crate::{Outcome, about, print, tell};
use pot::Template;

#[derive(Args)]
pub(crate) struct Extraction {
    /// Rust files and maps, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A property of Tiled maps, or a field of LDtk ones, whose text is translated. May be repeated
    #[arg(long = "field", value_name = "NAME")]
    fields: Vec<String>,
    /// The template to write, in place of standard output
    #[arg(long, value_name = "TEMPLATE.pot")]
    out: Option<PathBuf>,
}

impl Extraction {
    pub(crate) fn run(&self) -> Outcome {
        if let Some(out) = self.out.as_ref().filter(|out| !has_extension(out, &["pot"])) {
            return Err(about(out, "a template's name ends in `.pot`; choose another"));
        }
        let (mut template, mut unseen) = (Template::default(), BTreeSet::from_iter(&self.fields));
        for file in self.files()? {
            let outcome = match has_extension(&file, &["rs"]) {
                true => read_rust(&file, &mut template),
                false => self.read_map(&file, &mut template, &mut unseen),
            };
            outcome.map_err(|error| about(&file, error))?;
        }
        unseen.iter().for_each(|field| tell(format_args!("no map has text in a field `{field}`")));
        match &self.out {
            Some(out) => fs::write(out, format!("{template}\n")).map_err(|error| about(out, error)),
            None => print(&template.to_string()),
        }
    }

    /// Sorted, so that neither the disk nor the order of the arguments shows in the template.
    fn files(&self) -> Outcome<BTreeSet<PathBuf>> {
        let mut files = BTreeSet::new();
        for path in &self.paths {
            for entry in WalkDir::new(path).into_iter().filter_entry(|entry| !is_skipped(entry)) {
                let entry = entry?;
                let file = entry.path().strip_prefix(".").unwrap_or(entry.path());
                let is_wanted = || {
                    has_extension(file, &["rs"]) || !self.fields.is_empty() && maps::is_map(file)
                };
                if file.is_file() && (entry.depth() == 0 || is_wanted()) {
                    files.insert(file.to_owned());
                }
            }
        }
        Ok(files)
    }

    fn read_map(
        &self,
        file: &Path,
        template: &mut Template,
        unseen: &mut BTreeSet<&String>,
    ) -> Outcome {
        if self.fields.is_empty() {
            return Err(
                "it is not a Rust file; if it is a map, name its fields with `--field`".into()
            );
        }
        for (field, text) in maps::texts(&Document::open(file)?.contents, &self.fields)? {
            unseen.retain(|other| *other != field);
            template.add(pot::Message::new(text), reference(file))?;
        }
        Ok(())
    }
}

fn read_rust(file: &Path, template: &mut Template) -> Outcome {
    for (line, message) in rust::messages(&decode_text(&fs::read(file)?)?)? {
        let place = format!("{}:{line}", reference(file));
        match message {
            Some(message) => template.add(message, place)?,
            None => tell(format_args!("{place}: this `tr!` has no literal text, and is left out")),
        }
    }
    Ok(())
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_built = name == "target" && entry.path().with_file_name("Cargo.toml").exists();
    entry.depth() > 0 && (name.starts_with('.') || is_built)
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|it| extensions.iter().any(|other| it.eq_ignore_ascii_case(other)))
}

/// The same on every system, and on one line.
fn reference(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/").replace(char::is_control, "?")
}
