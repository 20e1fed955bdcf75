use std::fs;

use warpweft_assets::*;

/// Joins a file with those that its lines name, and with those that theirs name.
fn join(file: &AssetFile) -> Result<String, LoadError> {
    let mut all = String::new();
    for named in file.text()?.lines() {
        for inner in decode_text(file.read(named)?)?.lines() {
            all += &decode_text(file.read(&AssetFile::named_in(named, inner))?)?;
        }
    }
    Ok(all)
}

#[test]
fn a_loader_runs_as_a_function_and_each_file_is_fetched_once_by_its_path_from_the_root() {
    let mut fetched = Vec::new();
    let joined = read_with(join, "maps\\town.txt?options", |path| {
        fetched.push(path.to_owned());
        Ok(match path {
            "maps/town.txt" => "..\\sets\\a.txt\n../sets/a.txt",
            "sets/a.txt" => "art/b.txt\nC:\\Users\\artist\\c.txt",
            other => other,
        }
        .into())
    });
    assert_eq!(joined.unwrap(), "sets/art/b.txtsets/c.txt".repeat(2));
    assert_eq!(fetched, ["maps/town.txt", "sets/a.txt", "sets/art/b.txt", "sets/c.txt"]);
}

#[test]
fn a_loader_that_never_stops_asking_is_refused() {
    let greedy =
        |file: &AssetFile| Ok((0..5_000).filter(|it| file.read(&it.to_string()).is_ok()).count());
    let error = read_with(greedy, "a", |_| Ok(Vec::new())).unwrap_err();
    assert!(matches!(error.cause, LoadError::TooLarge { limit: 4_096, .. }), "{error}");
}

#[test]
fn a_folder_gives_files_above_it_and_in_another_letter_case_and_names_those_it_lacks() {
    let root = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("direct");
    let files = [
        ("maps/good.txt", "../Sets/A.TXT"),
        ("maps/bad.txt", "gone.txt"),
        ("maps/folder.txt", "../sets"),
        ("sets/a.txt", "CAFE\u{301}.txt"),
        ("sets/caf\u{e9}.txt", "found"),
    ];
    for (path, text) in files {
        fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    }
    let read = |path| read_from_folder(join, root.join("maps"), path).map_err(|it| it.to_string());
    assert_eq!(read("good.txt").unwrap(), "found");
    let missing = read("bad.txt").unwrap_err();
    assert!(missing.starts_with("cannot load `bad.txt`: it needs `gone.txt`: there is no such"));
    assert!(read("folder.txt").unwrap_err().ends_with("it is not a file"));
}
