//! Effects and music that are made from numbers, heard from the middle of the window.
//!
//! `cargo run --release --example sounds --features sound`

use warpweft::audio::{
    Band, Envelope, Instrument, Note, Part, Passband, Recipe, Score, Tone, Wave, Zone,
};
use warpweft::input::RawInputModule;
use warpweft::prelude::*;
use warpweft::stage::TextStyle;

const RANGE: f32 = 340.0;
const HELP: &str = "Click: coin\nRight click: splash\nSpace: zap\nM: change the music";

/// Eight bars of three beats, as a pitch and a length for each note.
#[rustfmt::skip]
const TUNE: [(u8, f32); 22] = [
    (74, 1.0), (77, 0.5), (79, 0.5), (81, 1.0),   (79, 2.0), (76, 1.0),
    (77, 1.0), (74, 0.5), (72, 0.5), (70, 1.0),   (69, 3.0),
    (74, 1.0), (77, 0.5), (81, 0.5), (84, 1.0),   (83, 2.0), (79, 1.0),
    (81, 1.0), (79, 0.5), (77, 0.5), (76, 1.0),   (74, 3.0),
];
/// Each bar's root, and the semitones up to its third.
const CHORDS: [(u8, u8); 8] =
    [(50, 3), (48, 4), (46, 4), (45, 3), (53, 4), (43, 4), (45, 3), (50, 3)];

fn music(tempo: f32, has_tune: bool) -> Result<Sound, Box<dyn std::error::Error + Send + Sync>> {
    let flute = Instrument::harmonics(&[1.0, 0.25, 0.12, 0.03])
        .with_envelope(Envelope::new(0.04, 0.3, 0.7, 0.25));
    let string =
        Tone::new(Wave::Saw, 220.0).with_decay(1.6).with_filter(Passband::Low, 2400.0, 200.0);
    let harp = Instrument::sampler([Zone::new(Recipe::from(string).render(44_100)?, 57)])
        .with_envelope(Envelope::new(0.002, 0.0, 1.0, 0.8));

    let tune = TUNE.into_iter().scan(0.0, |beat, (pitch, length)| {
        *beat += length;
        Some(Note::new(*beat - length, length * 0.9, pitch, 0.8))
    });
    let broken_chords = CHORDS.into_iter().zip(0_u8..).flat_map(|((root, third), bar)| {
        [0, 7, 12, 12 + third, 12, 7].into_iter().zip(0..).map(move |(step, half)| {
            let velocity = if half == 0 { 1.0 } else { 0.6 };
            Note::new(f32::from(bar * 6 + half) / 2.0, 1.0, root + step, velocity)
        })
    });
    let score = Score::new(tempo, 24.0)
        .with_part(Part::new(harp, broken_chords).with_gain(0.5).with_pan(-0.3))
        .with_part(Part::new(flute, tune.filter(|_| has_tune)).with_gain(0.2).with_pan(0.3));
    Ok(Sound::score(score.with_looping(true)))
}

fn game(setup: &mut Setup) -> SystemResult {
    let chime = |hertz| Tone::new(Wave::Square, hertz).with_duty(0.3).with_gain(0.15);
    let coin = Recipe::from(chime(880.0).with_decay(0.1))
        .with_tone(chime(1320.0).with_delay(0.07).with_decay(0.35));
    let splash = Recipe::from(Band::new(150.0, 700.0, [(0.0, 0.0), (0.02, 0.6), (0.25, 0.0)]))
        .with_band(Band::new(1500.0, 7000.0, [(0.0, 0.0), (0.08, 0.35), (0.3, 0.1), (0.7, 0.0)]));
    let zap = Tone::new(Wave::Saw, 1800.0).with_sweep(120.0).with_decay(0.3).with_gain(0.25);
    let wind = Band::new(250.0, 1400.0, [(0.0, 0.3), (0.6, 0.7), (1.4, 0.4), (2.0, 0.3)]);

    let sounds = setup.services().get_mut::<Sounds>()?;
    sounds.add("coin", Sound::recipe(coin))?;
    sounds.add("splash", Sound::recipe(splash))?;
    sounds.add("zap", Sound::recipe(zap))?;
    sounds.add("wind", Sound::recipe(wind).with_gain(0.4))?;
    sounds.add("day", music(132.0, true)?)?;
    sounds.add("night", music(84.0, false)?)?;
    sounds.play_music("main", "day", 0.6)?;

    let dot =
        |radius, color| (Shape::circle(radius).with_fill(Color::hex(color)), Transform2d::IDENTITY);
    setup.world().spawn((Listener::new(RANGE), dot(14.0, 0xffb454)));
    setup.world().spawn((SoundEmitter::new("wind"), dot(9.0, 0x6bd6ff)));
    setup.add(RawInputModule::default())?;
    setup.add_system(When::Update, play).add_system(When::Update, circle);
    setup.add_system(When::Draw, draw);
    Ok(())
}

fn play(
    input: Outside<RawInput>,
    camera: Res<Camera>,
    mut sounds: OutsideMut<Sounds>,
) -> SystemResult {
    let pointer = input.pointer().map_or(Vec2::ZERO, |pointer| camera.screen_to_world(pointer));
    let effects = [
        (Button::Pointer, "coin"),
        (MouseButton::Right.into(), "splash"),
        (Key::Space.into(), "zap"),
    ];
    for (_, effect) in effects.into_iter().filter(|&(button, _)| input.pressed(button)) {
        sounds.play(Cue::new(effect).at(pointer))?;
    }
    if input.pressed(Key::M) {
        let is_day = sounds.music("main").is_some_and(|name| name == "day");
        sounds.play_music("main", if is_day { "night" } else { "day" }, 0.6)?;
    }
    Ok(())
}

fn circle(mut winds: Query<&mut Transform2d, With<SoundEmitter>>, clock: Outside<Clock>) {
    let way = Vec2::from_angle(clock.cycle(9.0) * std::f32::consts::TAU);
    winds.for_each(|wind| wind.position = way * vec2(300.0, 90.0));
}

fn draw(sounds: Outside<Sounds>, mut canvas: OutsideMut<Canvas>) {
    let mut pen = canvas.pen(Layer::World).with_depth(-1.0);
    for ring in 1..=8 {
        pen.circle(Vec2::ZERO, RANGE * ring as f32 / 8.0, Color::hex(0x66728c).faded(0.12));
    }
    let (music, voices) = (sounds.music("main").map_or("none", |name| name), sounds.voices());
    let text = format_args!("{HELP}\n\nMusic: {music}\nVoices: {voices}");
    canvas.pen(Layer::Screen).text(vec2(16.0, 16.0), &TextStyle::default(), text);
}

fn main() -> SystemResult {
    let mut camera = Camera::fit(1280.0, 720.0);
    camera.position = Vec2::ZERO;
    let stage = StageModule::default().with_camera(camera);
    let engine = Engine::builder("sounds").with_audio_or_silence(QuadSnd::open());
    Ok(engine.with(stage).with(AudioModule::default()).with_scene(game).run(Miniquad::window()?)?)
}
