//! Messages, catalogues and the module, through the public API.

mod catalogues;
mod messages;
mod module;
mod plurals;

use warpweft_i18n::*;

const POLISH: &str = include_str!("../files/pl.po");

/// English sources, shown in another language.
#[track_caller]
fn speaking(code: &'static str, po: impl AsRef<[u8]>) -> Languages {
    let mut languages = Languages::default();
    languages.add(code, Catalog::from_po(po.as_ref()).unwrap()).unwrap();
    languages.switch_to(code).unwrap();
    languages
}

fn coins(count: i64) -> Message {
    tr!("{count} coin" | "{count} coins", count = count)
}

fn kinds(languages: &Languages) -> Vec<MissKind> {
    languages.misses().iter().map(Miss::kind).collect()
}

fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
