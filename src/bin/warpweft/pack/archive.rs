//! Writing a zip whole or not at all, with nothing in it of the time or the machine.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::process;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::{Outcome, about};

/// Below 4 GiB, since what cannot be compressed grows a little.
const LARGE_FILE: u64 = 4_000_000_000;

/// Checks that a zip can go to `out`, and returns the real path of its folder.
pub(super) fn make_way(out: &Path) -> Outcome<PathBuf> {
    if out.is_dir() || !out.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
        return Err(about(out, "--out names a file that ends in `.zip`; choose another"));
    }
    let make_folder = || {
        let folder = path::absolute(out)?.with_file_name("");
        fs::create_dir_all(&folder).and_then(|()| folder.canonicalize())
    };
    make_folder().map_err(|error| about(out, format_args!("its folder cannot be made: {error}")))
}

pub(super) struct Archive {
    zip: ZipWriter<File>,
    draft: Draft,
    out: PathBuf,
}

/// A hidden file beside the zip, which is removed unless it has been renamed.
struct Draft(PathBuf);

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

impl Archive {
    pub(super) fn begin(out: &Path) -> Outcome<Self> {
        let draft = Draft(out.with_file_name(format!(".warpweft-{}.part", process::id())));
        let file =
            File::options().read(true).write(true).create(true).truncate(true).open(&draft.0);
        let zip = ZipWriter::new(file.map_err(|error| about(out, error))?);
        Ok(Self { zip, draft, out: out.into() })
    }

    pub(super) fn add_text(&mut self, name: &str, text: &str) -> Outcome<u64> {
        self.add(name, options(0o644), text.as_bytes())
    }

    pub(super) fn add_file(&mut self, name: &str, path: &Path) -> Outcome<u64> {
        self.copy(name, options(0o644), path)
    }

    pub(super) fn add_executable(&mut self, name: &str, path: &Path) -> Outcome<u64> {
        self.copy(name, options(0o755), path)
    }

    /// Puts the zip in the place of any older one.
    pub(super) fn finish(self) -> Outcome<ZipArchive<File>> {
        let Self { zip, draft, out } = self;
        let finish = || -> Outcome<_> {
            let file = zip.finish()?;
            file.sync_all()?;
            fs::rename(&draft.0, &out)?;
            Ok(ZipArchive::new(file)?)
        };
        finish().map_err(|error| about(&out, error))
    }

    fn copy(&mut self, name: &str, options: SimpleFileOptions, path: &Path) -> Outcome<u64> {
        let file = File::open(path).map_err(|error| about(path, error))?;
        self.add(name, options.large_file(file.metadata()?.len() > LARGE_FILE), file)
    }

    /// Returns the size of what it added.
    fn add(
        &mut self,
        name: &str,
        options: SimpleFileOptions,
        mut bytes: impl Read,
    ) -> Outcome<u64> {
        let started = self.zip.start_file(name, options).map_err(io::Error::from);
        started
            .and_then(|()| io::copy(&mut bytes, &mut self.zip))
            .map_err(|error| about(&self.out, format_args!("{name} cannot be added: {error}")))
    }
}

fn options(mode: u32) -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(mode)
}
