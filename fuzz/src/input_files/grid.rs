//! The grid in a sheet's path.

use std::time::Duration;

use warpweft_assets::{AssetStatus, Assets, AssetsModule, LoadError, Sheet};
use warpweft_backend_api::{MemoryStorage, Platform, PlatformEvent, Severity};
use warpweft_headless::Headless;
use warpweft_runtime::{Engine, Jobs};

const SIZE: [u32; 2] = [64, 24];

/// Most inputs are refused, and would bury the fuzzer's own output.
struct Quiet;

impl Platform for Quiet {
    fn poll(&mut self, _: &mut Vec<PlatformEvent>) {}

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn size(&self) -> [u32; 2] {
        SIZE
    }

    fn log(&mut self, _: Severity, _: &str) {}
}

fn image() -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, SIZE[0], SIZE[1]);
    encoder.write_header().unwrap().write_image_data(&[0; (SIZE[0] * SIZE[1]) as usize]).unwrap();
    file
}

pub(super) fn check(options: &[u8]) -> bool {
    let storage = MemoryStorage::new();
    storage.insert_asset("hero.png", image()).unwrap();
    let jobs = Jobs::on_main_thread(Duration::from_secs(60));
    let game = Engine::builder("fuzz").with(AssetsModule::default()).with_jobs(jobs);
    let devices = Headless::new().devices().with_storage(storage).with_platform(Quiet);
    let mut engine = game.start(devices).unwrap();

    let path = format!("hero.png?{}", String::from_utf8_lossy(options));
    let handle = engine.services_mut().get_mut::<Assets>().unwrap().load::<Sheet>(&path);
    // The load starts in one frame, and ends in the next.
    (0..2).for_each(|_| engine.frame(0.0));

    let assets = engine.services().get::<Assets>().unwrap();
    let Some(sheet) = assets.get(&handle) else {
        let status = assets.status(&handle);
        let is_refused =
            matches!(status, AssetStatus::Failed(it) if matches!(it.cause, LoadError::Invalid(_)));
        assert!(is_refused, "{status:?}");
        return false;
    };
    let count = sheet.cells().iter().product();
    for [x, y, width, height] in (0..count).map(|index| sheet.cell(index).unwrap()) {
        assert!(width > 0 && height > 0 && x + width <= SIZE[0] && y + height <= SIZE[1]);
    }
    assert!(count > 0 && sheet.cell(count).is_none() && sheet.image().path() == "hero.png");
    true
}
