use warpweft_assets::{Assets, AssetsModule, Handle};
use warpweft_backend_api::MemoryStorage;
use warpweft_ecs::SyncTest;
use warpweft_ecs::prelude::*;
use warpweft_headless::{Headless, Probe};
use warpweft_runtime::{Engine, Failures, Jobs, Scene, Scenes, Services, Setup, When};

use crate::*;

fn embedded() -> I18nModule {
    I18nModule::default().with_embedded("pl", POLISH.as_bytes())
}

/// Its assets hold the Polish catalogue.
fn start(module: I18nModule) -> (Engine, Probe) {
    let storage = MemoryStorage::new();
    storage.insert_asset("text/pl.po", POLISH).unwrap();
    let backend = Headless::new().with_storage(storage);
    let probe = backend.probe();
    (Engine::builder("test").with(module).start(backend.devices()).unwrap(), probe)
}

fn languages(engine: &mut Engine) -> &mut Languages {
    engine.services_mut().get_mut().unwrap()
}

fn frame(engine: &mut Engine) {
    engine.services().get::<Jobs>().unwrap().wait();
    engine.frame(0.02);
}

fn finish_loading(engine: &mut Engine) {
    while engine.services().get::<Scenes>().unwrap().loading().is_some() {
        frame(engine);
    }
}

#[test]
fn the_revision_rises_exactly_when_text_may_change() {
    let (mut languages, catalog) =
        (Languages::default(), Catalog::from_po(POLISH.as_bytes()).unwrap());
    let mut rises = |change: &dyn Fn(&mut Languages) -> Result<(), LanguageError>| {
        let before = languages.revision();
        change(&mut languages).map(|()| languages.revision() > before)
    };
    assert_eq!(rises(&|it| it.add("pl", catalog.clone())), Ok(false));
    assert_eq!(rises(&|it| it.switch_to("pl")), Ok(true));
    assert_eq!(rises(&|it| it.switch_to("pl")), Ok(false));
    assert_eq!(rises(&|it| it.add("pl", catalog.clone())), Ok(true));
    assert_eq!(rises(&|it| it.switch_to("de")), Err(LanguageError::Unknown("de".into())));
    assert_eq!(
        rises(&|it| it.add("pl.po", catalog.clone())),
        Err(LanguageError::InvalidCode("pl.po".into()))
    );
    assert_eq!((languages.current(), Vec::from_iter(languages.codes())), ("pl", vec!["en", "pl"]));
}

#[test]
fn a_miss_is_one_warning_and_no_failure() {
    let (mut engine, probe) = start(embedded());
    for code in ["en", "pl", "en", "pl"] {
        languages(&mut engine).switch_to(code).unwrap();
        languages(&mut engine).text(&tr!("menu" => "Absent"));
        frame(&mut engine);
    }
    assert_eq!(
        probe.problems(),
        [r#"warpweft: i18n: "Absent" (context "menu") has no translation in `pl`"#]
    );
    assert_eq!(engine.services().get::<Failures>().unwrap().total(), 0);
}

#[test]
fn a_catalog_of_the_sources_language_corrects_some_texts_and_misses_none() {
    let (mut engine, _) = start(embedded().with_source("pl"));
    let languages = languages(&mut engine);
    assert_eq!([tr!("Open"), tr!("Tak")].map(|it| languages.text(&it)), ["Otwarte", "Tak"]);
    assert_eq!((languages.codes().len(), kinds(languages)), (1, vec![]));
}

#[test]
fn a_scene_waits_for_a_file_and_a_changed_one_counts_from_the_next_frame() {
    let (mut engine, _) = start(I18nModule::default().with_file("pl", "text/pl.po"));
    languages(&mut engine).switch_to("pl").unwrap();
    assert_eq!(languages(&mut engine).text(&tr!("Open")), "Open");
    finish_loading(&mut engine);
    assert_eq!(languages(&mut engine).text(&tr!("Open")), "Otwarte");

    let before = languages(&mut engine).revision();
    let edited = Catalog::from_po(POLISH.replace("Otwarte", "Czynne").as_bytes()).unwrap();
    let assets = engine.services_mut().get_mut::<Assets>().unwrap();
    *assets.get_mut(&Handle::new("text/pl.po")).unwrap() = edited;
    (0..3).for_each(|_| frame(&mut engine));
    let languages = languages(&mut engine);
    assert_eq!((languages.text(&tr!("Open")), languages.revision()), ("Czynne".into(), before + 1));
    assert_eq!(kinds(languages), []);
}

#[test]
fn a_missing_file_is_reported_and_a_bad_embedded_one_stops_the_start() {
    let (mut engine, probe) = start(embedded().with_file("de", "text/de.po"));
    finish_loading(&mut engine);
    languages(&mut engine).switch_to("de").unwrap();
    assert_eq!(languages(&mut engine).text(&coins(2)), "2 coins");
    assert!(probe.problems()[0].contains("cannot load `text/de.po`"));

    let game = Engine::builder("test").with(embedded().with_embedded("de", b"\nmsgid"));
    let error = game.start(Headless::new().devices()).err().unwrap().to_string();
    assert!(error.contains("the catalogue of `de` cannot be read: line 2"), "{error}");
}

#[test]
fn the_language_outlives_scenes_and_they_read_nothing_again() {
    struct Menu;
    impl Scene for Menu {}

    let assets = AssetsModule::default().with_embedded("ja.po", include_bytes!("../files/ja.po"));
    let game = Engine::builder("test").with(assets).with(embedded().with_file("ja", "ja.po"));
    let mut engine = game.start(Headless::new().devices()).unwrap();
    finish_loading(&mut engine);
    languages(&mut engine).switch_to("pl").unwrap();
    let before = languages(&mut engine).revision();
    engine.services_mut().get_mut::<Scenes>().unwrap().replace(Menu);
    (0..3).for_each(|_| frame(&mut engine));
    let languages = languages(&mut engine);
    assert_eq!(
        (languages.current(), languages.revision(), languages.codes().len()),
        ("pl", before, 3)
    );
}

#[test]
fn a_frame_that_clones_and_writes_messages_allocates_nothing_even_for_a_miss() {
    let (mut engine, _) = start(I18nModule::default().with_file("pl", "text/pl.po"));
    finish_loading(&mut engine);
    languages(&mut engine).switch_to("pl").unwrap();
    let (message, mut text) =
        (tr!("{} beats {}", coins(5), tr!("Absent {}", "Ada")), String::new());
    let mut play = || {
        text.clear();
        languages(&mut engine).write(&message.clone(), &mut text, |piece, text| *text += piece);
        engine.frame(0.02);
    };
    (0..5).for_each(|_| play());
    assert_eq!(allocation_counter::measure(play).count_total, 0);
    assert_eq!(text, "Absent Ada przegrywa z: 5 monet");
}

#[test]
fn it_installs_in_a_bare_world_whose_messages_pass_the_sync_test() {
    #[derive(Component, Clone, Inspect)]
    struct Purse(i64, Message);

    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("step");
    let earn = |mut purses: Query<&mut Purse>| {
        purses.iter_mut().for_each(|purse| *purse = Purse(purse.0 + 1, coins(purse.0 + 1)));
    };
    Setup::new(&mut world, &mut schedule, &mut services, |_| "step")
        .add(embedded())
        .unwrap()
        .add_system(When::Fixed, earn);
    let (purse, mut test) = (world.spawn(Purse(0, coins(0))), SyncTest::new(4));
    (0..22).for_each(|_| test.advance(&mut world, |world| schedule.run(world)).unwrap());
    assert_eq!(world.unhashed().len(), 0);

    let languages = services.get_mut::<Languages>().unwrap();
    languages.switch_to("pl").unwrap();
    assert_eq!(languages.text(&world.get::<Purse>(purse).unwrap().1), "22 monety");
}
