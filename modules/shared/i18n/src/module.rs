//! Installing languages.

use warpweft_assets::{Assets, AssetsModule, Handle, Revision};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{FrameEnded, FrameStarted, Module, Name, Services, Setup};

use crate::{Catalog, LanguageError, Languages};

/// Gives an engine its [`Languages`], and warns of each [`Miss`](crate::Miss) once. It adds nothing
/// to the world. Scenes share the service, so each catalogue is read once.
#[derive(Clone, Debug, Default)]
pub struct I18nModule {
    source: Option<Name>,
    catalogues: Vec<(Name, Place)>,
}

#[derive(Clone, Debug)]
enum Place {
    Embedded(&'static [u8]),
    File(Name),
}

/// The catalogues that modules have asked for.
#[derive(Default)]
struct Requests {
    codes: Vec<Name>,
    files: Vec<File>,
}

struct File {
    code: Name,
    handle: Handle<Catalog>,
    taken: Option<Revision>,
}

impl I18nModule {
    /// Names the language of the source texts. The default is `en`.
    #[must_use]
    pub fn with_source(self, code: impl Into<Name>) -> Self {
        Self { source: Some(code.into()), ..self }
    }

    /// Adds a language from the bytes of a `.po` file, such as those from `include_bytes!`.
    #[must_use]
    pub fn with_embedded(mut self, code: impl Into<Name>, po: &'static [u8]) -> Self {
        self.catalogues.push((code.into(), Place::Embedded(po)));
        self
    }

    /// Adds a language from a `.po` file among the assets, which the scene waits for. The module then
    /// requires the `AssetsModule`.
    #[must_use]
    pub fn with_file(mut self, code: impl Into<Name>, path: impl Into<Name>) -> Self {
        self.catalogues.push((code.into(), Place::File(path.into())));
        self
    }
}

impl Module for I18nModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let languages = setup.services().provide(|services| {
            services.on(warn_of_misses);
            Languages::default()
        });
        if let Some(code) = &self.source {
            languages.set_source(code.clone())?;
        }
        for (code, place) in &self.catalogues {
            if !setup.services().provide(|_| Requests::default()).codes.contains(code) {
                match place {
                    Place::Embedded(po) => read(code, po, setup.services())?,
                    Place::File(path) => load(code, path, setup)?,
                }
                setup.services().get_mut::<Requests>()?.codes.push(code.clone());
            }
        }
        Ok(())
    }
}

fn read(code: &Name, po: &[u8], services: &mut Services) -> SystemResult {
    let catalog = Catalog::from_po(po)
        .map_err(|cause| LanguageError::Unreadable { code: code.clone(), cause })?;
    Ok(services.get_mut::<Languages>()?.add(code, catalog)?)
}

fn load(code: &Name, path: &str, setup: &mut Setup<'_>) -> SystemResult {
    let services = setup.require::<AssetsModule>()?.services();
    services.get_mut::<Languages>()?.declare(code.clone())?;
    if services.get::<Requests>()?.files.is_empty() {
        services.get_mut::<Assets>()?.add_loader(&[], |file| Catalog::from_po(file.bytes()));
        // After the assets' own listener, so that a file counts in the frame in which it arrives.
        services.on(take_arrivals);
    }
    let handle = services.get_mut::<Assets>()?.load(path);
    services.get_mut::<Requests>()?.files.push(File { code: code.clone(), handle, taken: None });
    Ok(())
}

fn take_arrivals(_: &FrameStarted, services: &mut Services) -> SystemResult {
    services.lend(|requests: &mut Requests, services| {
        for File { code, handle, taken } in &mut requests.files {
            let assets = services.get::<Assets>()?;
            let revision = assets.revision(handle);
            if let Some(catalog) = assets.get(handle).filter(|_| revision != *taken).cloned() {
                services.get_mut::<Languages>()?.add(&*code, catalog)?;
                *taken = revision;
            }
        }
        Ok(())
    })?
}

fn warn_of_misses(_: &FrameEnded, services: &mut Services) -> SystemResult {
    let misses = services.get::<Languages>()?.lock_misses().take_unreported();
    misses.iter().for_each(|miss| services.warn("i18n", miss));
    Ok(())
}
