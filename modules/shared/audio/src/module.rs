//! Installing the service and the systems, and saving the components.

use warpweft_assets::{Assets, AssetsModule};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SnapshotError};
use warpweft_runtime::{FrameEnding, Module, Services, Setup, When};
use warpweft_transform::TransformModule;

use crate::footsteps::walk;
use crate::mixer::{Origin, Wish};
use crate::pcm::Decode;
use crate::space::Space;
use crate::{Cue, Footsteps, Listener, Mixing, SoundEmitter, Sounds};

/// Gives an engine its [`Sounds`], lets sound files load as [`Pcm`](crate::Pcm), and plays a world's
/// [`Cue`]s and [`SoundEmitter`]s in `When::Sound`. It holds a scene back until its sounds are ready.
///
/// With no engine, put a `SoundList` among the services, and submit it after `Services::end_frame`.
#[derive(Clone, Copy, Debug, Default)]
pub struct AudioModule {
    mixing: Option<Mixing>,
}

impl AudioModule {
    /// Sets the options. Scenes share them, so they last until another sets others.
    #[must_use]
    pub fn with_mixing(self, mixing: Mixing) -> Self {
        Self { mixing: Some(mixing) }
    }
}

impl Module for AudioModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        self.mixing.as_ref().map_or(Ok(()), Mixing::check)?;
        let services = setup.require::<AssetsModule>()?.require::<TransformModule>()?.services();
        if !services.has::<Sounds>() {
            services.get_mut::<Assets>()?.add_decoder::<Decode, _>(&[]);
            services.insert(Sounds::default());
            services
                .on(|_: &FrameEnding, services: &mut Services| services.lend(Sounds::update)?);
        }
        let sounds = services.get_mut::<Sounds>()?;
        sounds.mixing = self.mixing.unwrap_or(sounds.mixing);
        sounds.worlds += 1;

        let (world, is_scene) = (sounds.worlds, !setup.is_overlay());
        let listen =
            move |mut sources: Sources, mut space: Space, mut sounds: OutsideMut<Sounds>| {
                sources.pass_on(world, &mut sounds);
                space.find_listeners();
                sounds.voices.place(world, is_scene, &space);
            };
        setup.add_system(When::FixedEnd, walk).add_system(When::Sound, listen.named("listen"));
        setup.wait_until(|services| services.get().map_or(true, Sounds::is_ready));
        Ok(())
    }
}

#[derive(SystemParam)]
struct Sources<'w> {
    cues: EventReader<'w, Cue>,
    emitters: Query<'w, (Entity, &'static SoundEmitter)>,
}

impl Sources<'_> {
    fn pass_on(&mut self, world: u64, Sounds { bank, voices, faults, .. }: &mut Sounds) {
        let events =
            self.cues.read_with_steps().map(|(step, cue)| (cue.clone(), Origin::Event(step)));
        let loops = self.emitters.iter().map(|(entity, SoundEmitter { sound, gain, pitch })| {
            (
                Cue::new(sound).with_gain(*gain).with_pitch(*pitch).on(entity),
                Origin::SoundEmitter(entity),
            )
        });
        for (cue, origin) in events.chain(loops) {
            match Wish::new(cue, origin, Some(world), bank) {
                Ok(wish) => voices.ask(wish),
                Err(fault) => faults.push(fault),
            }
        }
        self.cues.cancelled().for_each(|(step, cue)| voices.cancel(world, step, &cue.sound));
    }
}

/// Lets snapshots hold listeners, emitters, footsteps and transforms, and the exact form of a checkpoint
/// hold cues.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.component::<Listener>("warpweft.listener", 1)?;
    codecs.component::<SoundEmitter>("warpweft.sound_emitter", 1)?;
    codecs.component::<Footsteps>("warpweft.footsteps", 1)?;
    codecs.event::<Cue>("warpweft.cue", 1)?;
    warpweft_transform::add_codecs(codecs)
}
