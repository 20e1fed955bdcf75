//! Who may import whom, and what a library may hold. `docs/architecture.md` gives the reasons.

use std::path::Path;

use crate::workspace::{Package, Role, Role::*, packages};

/// Libraries that only a backend may name.
const DEVICES: [&str; 9] =
    ["miniquad", "quad-snd", "kira", "wgpu", "winit", "gilrs", "tungstenite", "ureq", "rustls"];
/// The one backend that others may import: those with a window share its gamepads.
const PADS: &str = "warpweft-gilrs";
/// Modules on which no module may depend.
const LEAVES: [&str; 2] = ["warpweft-pixel", "warpweft-debug"];
/// The example games, and what is in them.
const GAME_WORDS: [&str; 8] =
    ["swarm", "village", "arena", "valley", "boid", "boids", "predator", "predators"];

fn may_import(importer: Role, imported: Role) -> bool {
    match importer {
        Ecs => imported == Ecs,
        Api => false,
        Backend => imported == Api,
        Runtime => matches!(imported, Ecs | Api | Runtime),
        Module => matches!(imported, Ecs | Api | Runtime | Module),
        Facade => !matches!(imported, Example | Tool),
        Example => matches!(imported, Facade | Example),
        Tool => true,
    }
}

fn is_library(role: Role) -> bool {
    !matches!(role, Example | Tool)
}

fn broken_imports(package: &Package, all: &[Package]) -> Vec<String> {
    let is_broken = |name: &&String| match all.iter().find(|other| other.name == **name) {
        Some(_) if *name == PADS => package.role != Backend,
        Some(other) => {
            !may_import(package.role, other.role)
                || package.role == Module && LEAVES.contains(&name.as_str())
        }
        None => !matches!(package.role, Backend | Tool) && DEVICES.contains(&name.as_str()),
    };
    let broken = package.dependencies.iter().filter(is_broken);
    broken.map(|name| format!("{} imports {name}", package.name)).collect()
}

fn broken_source(role: Role, path: &Path, text: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut check = |is_broken: bool, what: &str| {
        found.extend(is_broken.then(|| format!("{} {what}", path.display())));
    };
    if path.ends_with("src/lib.rs") && !matches!(role, Ecs | Backend) {
        check(!text.contains("#![forbid(unsafe_code)]"), "does not forbid unsafe code");
    }
    check(path.extension().is_some_and(|it| it == "po"), "is a catalogue");
    let words = words(text);
    for word in GAME_WORDS {
        check(words.iter().any(|it| it == word), &format!("says `{word}`"));
    }
    let is_test_data = path.iter().any(|folder| folder == "conformance");
    let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or(text);
    for line in product.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        let is_foreign = line.chars().any(|it| it.is_alphabetic() && !it.is_ascii());
        check(is_foreign && !is_test_data, "has translated text");
        // The ECS numbers its worlds, and a window library's callbacks take no context.
        let is_static = line.split([' ', '(', '{']).any(|word| word == "static");
        check(is_static && !matches!(role, Ecs | Backend), "has process-wide state");
    }
    found
}

/// In lower case, and split at capitals too, so that a word is found within a type's name.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (vec![String::new()], ' ');
    for letter in text.chars() {
        if !last.is_alphabetic() || last.is_lowercase() && letter.is_uppercase() {
            words.push(String::new());
        }
        words.last_mut().unwrap().extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
        last = letter;
    }
    words
}

/// Cargo itself refuses a cycle.
fn broken_rules(all: &[Package]) -> Vec<String> {
    let mut found: Vec<_> = all.iter().flat_map(|package| broken_imports(package, all)).collect();
    for Package { role, sources, .. } in all.iter().filter(|package| is_library(package.role)) {
        found.extend(sources.iter().flat_map(|(path, text)| broken_source(*role, path, text)));
    }
    found
}

#[test]
fn the_workspace_keeps_every_rule() {
    let all = packages();
    for role in [Ecs, Api, Backend, Runtime, Module, Facade, Example, Tool] {
        assert!(all.iter().any(|package| package.role == role && !package.sources.is_empty()));
    }
    assert_eq!(broken_rules(&all), [""; 0]);
}

#[test]
fn a_forbidden_import_is_found() {
    let all = packages();
    let cases = [
        ("warpweft-ecs", "warpweft-runtime"),
        ("warpweft-backend-api", "warpweft-ecs"),
        ("warpweft-headless", "warpweft-runtime"),
        ("warpweft-runtime", "warpweft-tween"),
        ("warpweft-stage", "warpweft-miniquad"),
        ("warpweft-input", "gilrs"),
        ("warpweft-input", "warpweft-gilrs"),
        ("warpweft-kira", "warpweft-audio"),
        ("warpweft-wgpu", "warpweft-miniquad"),
        ("warpweft", "swarm"),
        ("swarm", "warpweft-ecs"),
    ];
    for (importer, imported) in cases {
        let mut package = all.iter().find(|package| package.name == importer).unwrap().clone();
        package.dependencies.push(imported.into());
        assert_eq!(broken_imports(&package, &all), [format!("{importer} imports {imported}")]);
    }
}

#[test]
fn game_content_global_state_and_unsafe_code_in_a_library_are_found() {
    let cases = [
        ("src/a.rs", "struct BigVillageMap;", "says `village`"),
        ("src/a.rs", "const MAX_BOIDS: u8 = 1;", "says `boids`"),
        ("src/a.rs", "let title = \"Wyjście\";", "has translated text"),
        ("src/pl.po", "", "is a catalogue"),
        ("src/a.rs", "pub static COUNT: AtomicU8 = AtomicU8::new(0);", "has process-wide state"),
        ("src/a.rs", "thread_local!(static DEPTH: u8 = 0);", "has process-wide state"),
        ("src/lib.rs", "", "does not forbid unsafe code"),
    ];
    for (path, text, what) in cases {
        assert_eq!(broken_source(Module, Path::new(path), text), [format!("{path} {what}")]);
    }
}
