//! A process with an ALSA configuration and a sound server of its own.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, process, thread};

/// The variable that holds a studio's folder, within it.
const INSIDE: &str = "WARPWEFT_STUDIO";

/// A device that plays in real time, and writes what it plays to a file. It reports no underrun, since
/// recovering from one would lose samples.
pub const RECORDING: &str = r#"pcm.default {
    type file; file "FOLDER/tape"; format raw
    slave.pcm { type pulse; server "unix:FOLDER/socket"; handle_underrun false }
}"#;

/// A device that has one rate, and nothing to convert others with.
pub const ONLY_48_KHZ: &str = r#"pcm.default {
    type plug; rate_converter "none"
    slave { pcm { type null }; rate 48000 }
}"#;

/// Runs `work` in a copy of this test or program, with `config` as all that ALSA knows.
///
/// # Panics
/// If that copy fails.
pub fn with_alsa(config: &str, work: impl FnOnce()) {
    if let Some(folder) = env::var_os(INSIDE) {
        work();
        return fs::write(Path::new(&folder).join("done"), "").unwrap();
    }
    let studio = Studio::new(config);
    let mut copy = Command::new(env::current_exe().unwrap());
    if let Some(test) = thread::current().name().filter(|&name| name != "main") {
        copy.args([test, "--exact", "--include-ignored", "--nocapture"]);
    }
    let output = studio.confine(&mut copy).output().unwrap();
    print!("{}", String::from_utf8_lossy(&output.stdout));
    let has_passed = output.status.success() && studio.folder.join("done").exists();
    assert!(has_passed, "{}", String::from_utf8_lossy(&output.stderr));
}

/// A file of the studio that this process is in.
pub(crate) fn file(name: &str) -> PathBuf {
    Path::new(&env::var_os(INSIDE).expect("it is called within `with_alsa`")).join(name)
}

/// A process that ends when this is dropped.
pub(crate) struct Owned(pub(crate) Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Studio {
    folder: PathBuf,
    server: Option<Owned>,
}

impl Studio {
    fn new(config: &str) -> Self {
        let thread = format!("{:?}", thread::current().id()).replace(['(', ')'], "");
        let folder = env::temp_dir().join(format!("warpweft-{}-{thread}", process::id()));
        fs::create_dir(&folder).unwrap();
        let mut studio = Self { folder, server: None };
        let within = |text: &str| text.replace("FOLDER", studio.folder.to_str().unwrap());
        fs::write(studio.folder.join("alsa.conf"), within(config)).unwrap();
        if config.contains("type pulse") {
            let mut server = Command::new("pulseaudio");
            server.args(["-n", "--exit-idle-time=120", "--use-pid-file=no", "--disable-shm"]);
            // Without rewinds a null sink takes in a new stream within 50 ms, and not within two seconds.
            server.args(["-L", "module-null-sink format=float32le rate=48000 norewinds=1", "-L"]);
            server.arg(within("module-native-protocol-unix auth-anonymous=1 socket=FOLDER/socket"));
            let server = studio.confine(&mut server).stderr(Stdio::null()).spawn();
            studio.server = Some(Owned(server.expect("pulseaudio is installed")));
            let mut waits = (0..3000).map(|_| thread::sleep(Duration::from_millis(10)));
            assert!(waits.any(|()| studio.folder.join("socket").exists()), "pulseaudio starts");
        }
        studio
    }

    /// Keeps a process away from the user's own devices and servers.
    fn confine<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let homes = [INSIDE, "HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH"];
        let nowhere = format!("unix:path={}", self.folder.join("no-bus").display());
        command
            .envs(homes.map(|name| (name, &self.folder)))
            .envs(
                ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"]
                    .map(|name| (name, &nowhere)),
            )
            .env("ALSA_CONFIG_PATH", self.folder.join("alsa.conf"))
            .env("PULSE_SERVER", format!("unix:{}", self.folder.join("socket").display()))
            .env_remove("DISPLAY")
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.server = None;
        _ = fs::remove_dir_all(&self.folder);
    }
}
