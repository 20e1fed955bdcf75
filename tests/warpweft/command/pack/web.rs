//! These need Rust's wasm target. Where the usual toolchain lacks it, `WASM_TOOLCHAIN` names a folder
//! with the `cargo` and `rustc` of one that has it.

use std::env;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};

use super::{Folder, assert_refused, command, contents, manifest, open, packed, project, said};

const PAGE: &str = "<title>{{title}}</title>\n{{scripts}}\n<h1>{{title}}</h1>";
const WEB: &str = "[package.metadata.warpweft.web]";

fn pack(folder: &Folder, options: &str) -> Output {
    let mut command = command(folder, &format!("web{options}"));
    if let Some(tools) = env::var_os("WASM_TOOLCHAIN").filter(|it| !it.is_empty()) {
        let tools = Path::new(&tools);
        command.env("CARGO", tools.join("cargo")).env("RUSTC", tools.join("rustc"));
    }
    command.output().unwrap()
}

/// A library whose files each hold their own name.
fn library(folder: &Folder, name: &str, rest: &str, files: &[&str]) {
    folder.file(&format!("{name}/Cargo.toml"), manifest(name, rest));
    folder.file(&format!("{name}/src/lib.rs"), "");
    files.iter().for_each(|file| _ = folder.file(&format!("{name}/{file}"), file));
}

/// A game whose own manifest gives the page, and these lines beside it.
fn lone(name: &str, offer: &str) -> Folder {
    let folder = project(name, &format!("{WEB}\npage = 'page.html'\n{offer}"));
    folder.file("page.html", PAGE);
    folder
}

fn has(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|it| it == text.as_bytes())
}

#[test]
#[ignore = "needs the wasm32 target"]
fn the_page_has_the_loaders_of_the_crates_that_were_built_for_it() {
    let folder = project(
        "web",
        "[dependencies]
        window.path = 'window'
        audio.path = 'audio'
        unused = { path = 'unused', optional = true }
        [build-dependencies]
        tool.path = 'tool'",
    );
    folder.file("build.rs", "fn main() {}");
    let window = format!(
        "[dependencies]\ngl-glue.path = '../gl-glue'\n{WEB}\npage = 'web/index.html'
        scripts = ['gl-glue:js/gl.js', 'web/draw.js']\nfiles = ['web/worker.js']"
    );
    library(&folder, "window", &window, &["web/draw.js", "web/worker.js"]);
    folder.file("window/web/index.html", PAGE);
    library(&folder, "gl-glue", "", &["js/gl.js"]);
    let audio = format!("[features]\nloud = []\n{WEB}\nscripts = ['audio.js']\nfeature = 'loud'");
    library(&folder, "audio", &audio, &["audio.js"]);
    for name in ["unused", "tool"] {
        library(&folder, name, &format!("{WEB}\nscripts = ['never.js']"), &["never.js"]);
    }
    folder.file("assets/mapy świata/żółw.tmx", "four");

    let files = contents(&packed(&folder, pack(&folder, " --title <A&B's\"{{scripts}}>")));
    let loaders = ["loaders/draw.js", "loaders/gl.js", "loaders/worker.js"];
    let others = ["assets.json", "assets/mapy świata/żółw.tmx", "game.wasm", "index.html"];
    assert_eq!(Vec::from_iter(files.keys()), [&others[..], &loaders].concat());
    assert_eq!(files["loaders/gl.js"], b"js/gl.js");
    let sizes: Value = serde_json::from_slice(&files["assets.json"]).unwrap();
    assert_eq!(sizes, json!({ "mapy świata/żółw.tmx": 4 }));
    let page = |title: &str, scripts: &[&str]| {
        let tags = scripts.iter().map(|it| format!("<script src=\"loaders/{it}.js\"></script>\n"));
        format!("<title>{title}</title>\n{}<h1>{title}</h1>", String::from_iter(tags))
    };
    let title = "&lt;A&amp;B&#39;s&quot;{{scripts}}&gt;";
    assert_eq!(str::from_utf8(&files["index.html"]).unwrap(), page(title, &["gl", "draw"]));

    let files = contents(&packed(&folder, pack(&folder, " --features audio/loud")));
    assert_eq!(
        str::from_utf8(&files["index.html"]).unwrap(),
        page("game", &["gl", "draw", "audio"])
    );
}

#[test]
#[ignore = "needs the wasm32 target"]
fn the_wasm_imports_what_is_undefined_and_has_no_names_unless_it_is_for_development() {
    let folder = lone("wasm", "[profile.release]\ndebug = true");
    let game = "unsafe extern \"C\" { safe fn from_a_loader(); }
        #[inline(never)] fn a_private_name() { from_a_loader() }
        fn main() { a_private_name() }";
    folder.file("src/main.rs", game);
    let output = pack(&folder, "");
    let progress = said(&output);
    let zip = packed(&folder, output);
    assert_eq!(zip, folder.0.join("target/pack/game-web.zip"));
    let files = contents(&zip);
    let wasm = &files["game.wasm"];
    assert!(wasm.starts_with(b"\0asm") && has(wasm, "from_a_loader"));
    assert!(!has(wasm, "a_private_name") && !has(wasm, ".debug_info"));
    assert_eq!(files["assets.json"], b"{}");
    let gzipped = open(&zip).by_name("game.wasm").unwrap().compressed_size() + 18;
    let [raw, gzipped] = [wasm.len() as u64, gzipped].map(|bytes| bytes as f64 / 1e3);
    let sizes = format!("game.wasm: {raw:.0} kB, gzipped {gzipped:.0} kB");
    assert!(progress.contains(&sizes), "{sizes} is not in {progress}");

    let wasm = &contents(&packed(&folder, pack(&folder, " --profile dev")))["game.wasm"];
    assert!(has(wasm, "a_private_name") && !has(wasm, ".debug_info"));
}

#[test]
#[ignore = "needs the wasm32 target"]
fn a_wasm_that_no_page_could_start_is_refused() {
    let folder = project("no page", "");
    assert_refused(pack(&folder, ""), &["no crate of this game gives it a page", "backend"]);

    let folder = lone("bindgen", "");
    let game = "#[link(wasm_import_module = \"__wbindgen_placeholder__\")]
        unsafe extern \"C\" { safe fn __wbindgen_describe(kind: u32); }
        fn main() { __wbindgen_describe(0) }";
    folder.file("src/main.rs", game);
    assert_refused(pack(&folder, ""), &["built with wasm-bindgen", "cargo tree"]);
    assert_eq!(folder.0.join("target/pack").read_dir().unwrap().count(), 0);
}

#[test]
#[ignore = "needs the wasm32 target"]
fn a_mistake_in_a_manifest_is_named() {
    let folder = lone("manifests", "scripts = ['one.js']\n[dependencies]\nside.path = 'side'");
    folder.file("one.js", "");
    let cases: [(&str, &[&str]); 7] = [
        ("script = ['one.js']", &["side/Cargo.toml", "unknown field `script`"]),
        ("scripts = 'one.js'", &["side/Cargo.toml", "expected a sequence"]),
        ("scripts = ['gone.js']", &["gone.js", "no such file"]),
        ("files = ['other:one.js']", &["`other` is not its dependency"]),
        ("files = ['one.js']", &["would be loaders/one.js", "rename one"]),
        ("scripts = ['a b.js']", &["a b.js", "rename it"]),
        ("page = 'one.js'", &["both game and side give the game a page"]),
    ];
    for (offer, parts) in cases {
        library(&folder, "side", &format!("{WEB}\n{offer}"), &["one.js", "a b.js"]);
        assert_refused(pack(&folder, ""), parts);
    }
    library(&folder, "side", "", &[]);
    folder.file("page.html", "<title>{{title}}</title>");
    assert_refused(pack(&folder, ""), &["page.html", "add `{{scripts}}`"]);
}
