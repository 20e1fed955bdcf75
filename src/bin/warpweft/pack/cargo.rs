//! Asking cargo what there is to build, and having it built.

use std::collections::BTreeMap;
use std::env;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package, PackageId, Target};
use clap::Args;

use super::WASM;
use crate::Outcome;

/// What to build, in cargo's words.
#[derive(Args)]
pub(super) struct Choice {
    /// The package that has the game
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The program to pack, where there are several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// An example to pack
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Features to turn on, with commas or spaces between them
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// The profile to build with
    #[arg(long, value_name = "NAME", default_value = "release")]
    profile: String,
    /// The `Cargo.toml` of the package or its workspace
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// More options for cargo's build, such as `--locked`
    #[arg(last = true, value_name = "CARGO OPTIONS")]
    more: Vec<String>,
}

/// One executable of one package.
pub(super) struct Program<'a> {
    choice: &'a Choice,
    package: Package,
    target: Target,
    target_folder: PathBuf,
}

pub(super) struct Built {
    pub(super) executable: PathBuf,
    /// Those compiled for the web, with their features.
    pub(super) crates: BTreeMap<PackageId, Vec<String>>,
}

impl Choice {
    /// The one that `cargo run` would run.
    pub(super) fn program(&self) -> Outcome<Program<'_>> {
        let mut command = MetadataCommand::new();
        if let Some(path) = &self.manifest_path {
            command.manifest_path(path);
        }
        let workspace = command.no_deps().exec().map_err(explain)?;
        let (kind, wanted) = match &self.example {
            Some(name) => ("example", Some(name)),
            None => ("program", self.bin.as_ref()),
        };
        let is_of_kind = if self.example.is_some() { Target::is_example } else { Target::is_bin };
        let mut all = Vec::new();
        for package in self.packages(&workspace)? {
            all.extend(package.targets.iter().filter(|it| is_of_kind(it)).map(|it| (package, it)));
        }
        let found = all.iter().filter(|(package, target)| {
            wanted.or(package.default_run.as_ref()).is_none_or(|name| *name == target.name)
        });
        let names = list(all.iter().map(|(_, target)| target.name.as_str()));
        match (&Vec::from_iter(found)[..], wanted) {
            (&[&(package, target)], _) => Ok(Program {
                choice: self,
                package: package.clone(),
                target: target.clone(),
                target_folder: workspace.target_directory.clone().into(),
            }),
            ([], None) => {
                Err("there is no program to pack; name one with --package or --example".into())
            }
            ([], Some(name)) => {
                Err(format!("there is no {kind} `{name}`; there are: {names}").into())
            }
            _ => Err(format!("choose with --package, --bin or --example among: {names}").into()),
        }
    }

    fn packages<'a>(&self, workspace: &'a Metadata) -> Outcome<Vec<&'a Package>> {
        let Some(name) = &self.package else { return Ok(workspace.workspace_default_packages()) };
        let members = workspace.workspace_packages();
        let package = members.iter().find(|it| it.name.as_str() == name).ok_or_else(|| {
            let names = list(members.iter().map(|it| it.name.as_str()));
            format!("there is no package `{name}`; there are: {names}")
        })?;
        Ok(vec![package])
    }

    fn feature_flags(&self) -> Vec<String> {
        let features = self.features.iter().map(|features| format!("--features={features}"));
        features.chain(self.no_default_features.then(|| "--no-default-features".into())).collect()
    }
}

impl Program<'_> {
    pub(super) fn name(&self) -> &str {
        &self.target.name
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("").into()
    }

    pub(super) fn target_folder(&self) -> &Path {
        &self.target_folder
    }

    /// Every package that a build for `triple` may use, and more.
    pub(super) fn dependencies(&self, triple: &str) -> Outcome<Metadata> {
        let mut options = self.choice.feature_flags();
        options.push(format!("--filter-platform={triple}"));
        let is_shared = |it: &&String| ["--locked", "--offline", "--frozen"].contains(&it.as_str());
        options.extend(self.choice.more.iter().filter(is_shared).cloned());
        let mut command = MetadataCommand::new();
        command.manifest_path(&self.package.manifest_path).other_options(options);
        Ok(command.exec().map_err(explain)?)
    }

    pub(super) fn build_for_desktop(&self, triple: Option<&str>) -> Outcome<Built> {
        self.build(self.cargo("build", triple))
    }

    pub(super) fn build_for_web(&self) -> Outcome<Built> {
        let (mut cargo, profile) = (self.cargo("rustc", Some(WASM)), &self.choice.profile);
        cargo.args(["--config", &format!("profile.{profile}.debug=false")]);
        // These are for the last crate alone, so that no other is built again. The loaders supply
        // the functions that are undefined.
        cargo.args(["--", "-Clink-arg=--import-undefined"]);
        cargo.args((profile != "dev").then_some("-Cstrip=symbols"));
        self.build(cargo)
    }

    fn cargo(&self, verb: &str, triple: Option<&str>) -> Command {
        let Self { choice, package, .. } = self;
        let mut cargo = tool("CARGO", "cargo");
        cargo
            .args([verb, "--message-format=json-render-diagnostics"])
            .args([
                "--manifest-path",
                package.manifest_path.as_str(),
                "--package",
                &package.id.repr,
            ])
            .args([if self.target.is_example() { "--example" } else { "--bin" }, self.name()])
            .args(["--profile", &choice.profile])
            .args(triple.map(|triple| format!("--target={triple}")))
            .args(choice.feature_flags())
            .args(&choice.more);
        cargo
    }

    fn build(&self, mut cargo: Command) -> Outcome<Built> {
        let mut cargo = cargo.stdout(Stdio::piped()).spawn()?;
        let messages = Message::parse_stream(BufReader::new(cargo.stdout.take().ok_or("no pipe")?));
        let (mut executable, mut crates) = (None, BTreeMap::new());
        for message in messages {
            let Message::CompilerArtifact(artifact) = message? else { continue };
            if self.is_made_by(&artifact) {
                executable.clone_from(&artifact.executable);
            }
            // Macros, build scripts and what they use are built for this machine, in another folder.
            if artifact.filenames.iter().flatten().any(|folder| folder == WASM) {
                crates.insert(artifact.package_id, artifact.features);
            }
        }
        let name = self.name();
        match (cargo.wait()?.success(), executable) {
            (true, Some(executable)) => Ok(Built { executable: executable.into(), crates }),
            (true, None) => {
                Err(format!("{name} is a library; pack a program with a `main`").into())
            }
            (false, _) => Err(format!("cargo could not build {name}, so nothing is packed").into()),
        }
    }

    fn is_made_by(&self, Artifact { package_id, target, profile, .. }: &Artifact) -> bool {
        *package_id == self.package.id
            && (&target.name, &target.kind) == (&self.target.name, &self.target.kind)
            && !profile.test
    }
}

/// Cargo would find a missing standard library only once it had compiled every build script.
pub(super) fn check_target(triple: &str) -> Outcome {
    let output =
        tool("RUSTC", "rustc").args(["--print=target-libdir", "--target", triple]).output();
    let output = output.map_err(|error| not_installed("rustc", &error))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(format!("rustc cannot build for `{triple}`:\n{}", said.trim_end()).into());
    }
    if !Path::new(String::from_utf8(output.stdout)?.trim_end()).is_dir() {
        let remedy = format!("add it with `rustup target add {triple}`");
        return Err(format!("the Rust target {triple} is not installed; {remedy}").into());
    }
    Ok(())
}

fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| name.into()))
}

fn explain(error: cargo_metadata::Error) -> String {
    match error {
        cargo_metadata::Error::CargoMetadata { stderr } => stderr.trim_end().into(),
        cargo_metadata::Error::Io(error) => not_installed("cargo", &error),
        other => other.to_string(),
    }
}

fn not_installed(tool: &str, error: &std::io::Error) -> String {
    format!("{tool} cannot be run: {error}; install Rust, and put it in the PATH")
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(names);
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
