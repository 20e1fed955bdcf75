use warpweft_headless::Headless;

#[test]
fn assets_come_at_once_from_the_folder_and_saves_stay_in_memory() {
    let open = || Headless::new().with_assets("tests").devices().storage;
    let storage = open();
    let read = storage.read_asset("headless/main.rs", u64::MAX).poll();
    assert_eq!(read, Some(Ok(include_bytes!("main.rs").to_vec())));
    assert_eq!(storage.list_assets("").unwrap(), ["headless"]);

    storage.save("slot", b"gold").unwrap();
    assert_eq!(storage.load("slot"), Ok(Some(b"gold".to_vec())));
    assert_eq!(open().load("slot"), Ok(None));
}

#[test]
fn with_no_folder_a_missing_asset_says_how_to_give_one() {
    let error = Headless::new().devices().storage.read_asset("hero.png", 99).wait().unwrap_err();
    assert!(error.to_string().contains("`Headless::with_assets`"), "{error}");
}
