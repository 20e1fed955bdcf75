//! The page and its loaders, which crates offer under `[package.metadata.warpweft.web]`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use cargo_metadata::{Metadata, Package, PackageId};
use serde::Deserialize;

use crate::{Failure, Outcome, about};

/// What one crate adds. A path is from its manifest, or as `name:path` from a dependency's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Offer {
    page: Option<String>,
    #[serde(default)]
    scripts: Vec<String>,
    #[serde(default)]
    files: Vec<String>,
    feature: Option<String>,
}

pub(super) struct Page {
    template: String,
    /// In the order of their tags.
    scripts: Vec<String>,
    /// By their paths in the zip.
    loaders: BTreeMap<String, PathBuf>,
}

impl Page {
    /// From the crates that were built, given with their features.
    pub(super) fn gather(
        all: &Metadata,
        built: &BTreeMap<PackageId, Vec<String>>,
    ) -> Outcome<Self> {
        let mut offers = Vec::new();
        for package in &all.packages {
            let table = package.metadata.pointer("/warpweft/web");
            let Some((table, features)) = table.zip(built.get(&package.id)) else { continue };
            let offer =
                Offer::deserialize(table).map_err(|error| mistake(package, error.into()))?;
            if offer.feature.as_ref().is_none_or(|feature| features.contains(feature)) {
                offers.push((package, offer));
            }
        }
        offers.sort_by_key(|(package, offer)| {
            (offer.page.is_none(), &package.name, &package.version)
        });

        let pages =
            offers.iter().filter_map(|(package, offer)| Some((*package, offer.page.as_ref()?)));
        let template = match Vec::from_iter(pages)[..] {
            [(package, path)] => {
                template(all, package, path).map_err(|error| mistake(package, error))?
            }
            [] => {
                return Err(
                    "no crate of this game gives it a page; turn on a backend that runs in a \
                    browser, or name a `page` under [package.metadata.warpweft.web]"
                        .into(),
                );
            }
            [(one, _), (other, _), ..] => {
                let both = format!("both {} and {} give the game a page", one.name, other.name);
                return Err(format!("{both}; leave one of them out").into());
            }
        };
        let mut page = Self { template, scripts: Vec::new(), loaders: BTreeMap::new() };
        for (package, offer) in &offers {
            page.accept(all, package, offer).map_err(|error| mistake(package, error))?;
        }
        Ok(page)
    }

    pub(super) fn html(&self, title: &str) -> String {
        let tags = self.scripts.iter().map(|name| format!(r#"<script src="{name}"></script>"#));
        // The title goes in last, since it may hold anything.
        let page = self.template.replace("{{scripts}}", &Vec::from_iter(tags).join("\n"));
        page.replace("{{title}}", &escape(title))
    }

    pub(super) fn loaders(&self) -> &BTreeMap<String, PathBuf> {
        &self.loaders
    }

    fn accept(&mut self, all: &Metadata, package: &Package, offer: &Offer) -> Outcome {
        for path in &offer.scripts {
            let name = self.add_loader(locate(all, package, path)?)?;
            if !self.scripts.contains(&name) {
                self.scripts.push(name);
            }
        }
        offer
            .files
            .iter()
            .try_for_each(|path| self.add_loader(locate(all, package, path)?).map(drop))
    }

    fn add_loader(&mut self, file: PathBuf) -> Outcome<String> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if !name.chars().all(|it| it.is_ascii_alphanumeric() || "._-".contains(it)) {
            return Err(about(&file, "a loader's name has letters, digits and `._-`; rename it"));
        }
        let name = format!("loaders/{name}");
        let known = self.loaders.entry(name.clone()).or_insert_with(|| file.clone());
        if *known != file {
            let both = format!("both {} and {}", known.display(), file.display());
            return Err(format!("{both} would be {name}; rename one").into());
        }
        Ok(name)
    }
}

fn template(all: &Metadata, package: &Package, path: &str) -> Outcome<String> {
    let file = locate(all, package, path)?;
    let text = fs::read_to_string(&file).map_err(|error| about(&file, error))?;
    if !text.contains("{{scripts}}") {
        return Err(about(&file, "the page has no place for the loaders; add `{{scripts}}`"));
    }
    Ok(text)
}

fn locate(all: &Metadata, package: &Package, path: &str) -> Outcome<PathBuf> {
    let (owner, path) = match path.split_once(':') {
        Some((name, path)) => (dependency(all, package, name)?, path),
        None => (package, path),
    };
    let file = PathBuf::from(owner.manifest_path.with_file_name("").join(path));
    if !file.is_file() {
        return Err(about(&file, "there is no such file; correct its path"));
    }
    Ok(file)
}

fn dependency<'a>(all: &'a Metadata, package: &Package, name: &str) -> Outcome<&'a Package> {
    let edges = all.resolve.iter().flat_map(|graph| &graph[&package.id].deps);
    let found = edges.map(|edge| &all[&edge.pkg]).find(|other| other.name.as_str() == name);
    found.ok_or_else(|| {
        format!("`{name}` is not its dependency on the web; correct the name").into()
    })
}

fn mistake(package: &Package, cause: Failure) -> Failure {
    about(
        package.manifest_path.as_ref(),
        format_args!("in [package.metadata.warpweft.web]: {cause}"),
    )
}

fn escape(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    entities.iter().fold(text.into(), |text, (sign, entity)| text.replace(sign, entity))
}
