//! The valley's people: generated as glTF files, read back as any model is, and animated by how they move.

mod animate;
mod body;
mod clay;
mod clips;
mod glider;
mod gltf;
mod puppet;
mod skeleton;

use std::path::PathBuf;

use warpweft::assets::read_from_folder;
use warpweft::character::{Character, CharacterModule, Model};
use warpweft::prelude::*;

use animate::Actor;
use body::Outfit;

/// Who a body is drawn as.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The first hero.
    Wren,
    /// The second.
    Ash,
    /// Looks after the beacons.
    Keeper,
    /// Looks at the lake.
    Fisher,
}

impl Figure {
    const ALL: [Self; 4] = [Self::Wren, Self::Ash, Self::Keeper, Self::Fisher];

    /// A skinned `.glb` file, with a clip for each way of moving.
    pub fn to_gltf(self) -> Vec<u8> {
        gltf::write(&self.outfit().model())
    }

    fn outfit(self) -> Outfit {
        let wren = Outfit {
            skin: 0xffdfc4,
            hair: 0xf2c468,
            eyes: 0x2f9c9a,
            coat: 0x2f5fa8,
            sleeves: 0xfbf0d8,
            legs: 0x353048,
            scarf: 0xd9452f,
            hem: 0.68,
            has_braid: true,
            has_cape: true,
            hat: None,
        };
        let plain = Outfit { has_braid: false, has_cape: false, ..wren };
        match self {
            Self::Wren => wren,
            Self::Ash => Outfit {
                skin: 0xc98e64,
                hair: 0x33305a,
                eyes: 0xe8a030,
                coat: 0xece4d4,
                sleeves: 0x4a4468,
                scarf: 0x7b4fc0,
                hem: 0.76,
                has_cape: true,
                ..plain
            },
            Self::Keeper => Outfit {
                hair: 0xe4e2ec,
                eyes: 0x6b83b8,
                coat: 0x84466e,
                scarf: 0xf0bd4f,
                hem: 0.3,
                has_braid: true,
                ..plain
            },
            Self::Fisher => Outfit {
                skin: 0xe8b48c,
                hair: 0x8a4428,
                coat: 0xe08a3c,
                legs: 0x3f5f78,
                scarf: 0x3fa0b0,
                hem: 0.76,
                hat: Some(0xe6cc80),
                ..plain
            },
        }
    }
}

/// The model of each figure.
#[derive(Resource)]
#[resource(left_out)]
struct Cast([Handle<Model>; Figure::ALL.len()]);

pub(crate) struct Figures {
    /// A PMX or glTF file that stands in for the first hero.
    pub(crate) model: Option<PathBuf>,
}

impl Module for Figures {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let assets = setup.add(CharacterModule::default())?.services().get_mut::<Assets>()?;
        let mut cast = Figure::ALL.map(|figure| Handle::new(&format!("{figure:?}")));
        for (figure, handle) in Figure::ALL.into_iter().zip(&mut cast) {
            let model = match self.model.as_deref().filter(|_| figure == Figure::Wren) {
                Some(file) => {
                    let name = file.file_name().unwrap_or_default().to_string_lossy();
                    read_from_folder(Model::read, file.parent().unwrap_or(file), &name)?
                }
                None => Model::from_bytes(&figure.to_gltf())?,
            };
            *handle = assets.add(handle.path(), model);
        }
        setup.world().insert_resource(Cast(cast));
        setup
            .add_system(When::Input, dress)
            .add_system(When::Update, animate::animate)
            .add(glider::install)?;
        Ok(())
    }
}

/// The model is a child of the body, so that one of any size can be scaled to fit it.
fn dress(
    figures: Query<(Entity, &Figure), Changed<Figure>>,
    actors: Query<(Entity, &ChildOf), With<Actor>>,
    (cast, assets): (Res<Cast>, Outside<Assets>),
    mut commands: Commands,
) {
    for (body, &figure) in &figures {
        actors
            .iter()
            .filter(|(_, parent)| parent.0 == body)
            .for_each(|(old, _)| commands.despawn(old));
        let handle = &cast.0[figure as usize];
        if let Some(actor) = assets.get(handle).map(Actor::new) {
            let fitted = actor.fit;
            commands.spawn((actor, Character::new(handle.clone()), fitted, ChildOf(body)));
        }
    }
}
