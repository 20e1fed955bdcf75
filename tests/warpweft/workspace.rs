//! What `cargo metadata` and the sources say of each package.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// Where a package stands, by its folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Ecs,
    Api,
    Backend,
    Runtime,
    Module,
    Facade,
    Example,
    /// Benchmarks, fuzzers and test rigs, which may use anything.
    Tool,
}

#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Those of its library and programs. Its tests may use more.
    pub(crate) dependencies: Vec<String>,
    /// Each file under `src`, with its text.
    pub(crate) sources: Vec<(PathBuf, String)>,
}

pub(crate) fn packages() -> Vec<Package> {
    [".", "backends/kira"].into_iter().flat_map(members).collect()
}

fn members(workspace: &str) -> Vec<Package> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments).current_dir(root.join(workspace)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();

    let name = |of: &Value| of["name"].as_str().unwrap().to_owned();
    let package = |package: &Value| {
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        Package {
            name: name(package),
            role: role(folder.strip_prefix(root).unwrap()),
            dependencies: dependencies.filter(|it| it["kind"] != "dev").map(name).collect(),
            sources: sources(&folder.join("src")),
        }
    };
    metadata["packages"].as_array().unwrap().iter().map(package).collect()
}

fn role(folder: &Path) -> Role {
    match folder.iter().map(|part| part.to_str().unwrap()).collect::<Vec<_>>()[..] {
        [] => Role::Facade,
        ["ecs", ..] => Role::Ecs,
        ["backends", "api"] => Role::Api,
        ["backends", _] => Role::Backend,
        ["runtime", ..] => Role::Runtime,
        ["modules", _, _] => Role::Module,
        ["examples", _, ..] => Role::Example,
        ["benches" | "fuzz"] | ["tests", _] => Role::Tool,
        _ => panic!("{} has no place in the layout", folder.display()),
    }
}

fn sources(path: &Path) -> Vec<(PathBuf, String)> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![(path.into(), String::from_utf8_lossy(&std::fs::read(path).unwrap()).into())]
        }
    }
}
