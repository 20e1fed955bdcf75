//! A world with every type that a module saves. Enums take a late variant, so that one put in before
//! it shows.

use warpweft::ecs::Codecs;
use warpweft::math::{DVec3, IVec2, Vec4, dvec2};
use warpweft::prelude::*;
use warpweft::*;

const TEAL: Color = Color::rgba(10, 120, 130, 200);

pub(super) fn codecs() -> Codecs {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    codecs
}

pub(super) fn everything() -> World {
    let mut world = World::new();
    let root = world.spawn(Disabled);
    for fill in [shared, staged, maps_and_rigs, bodies, dressed, in_3d] {
        fill(&mut world, root);
    }
    world
}

fn shared(world: &mut World, root: Entity) {
    let (mut schedule, mut services) = (Schedule::new(), Services::new());
    let paths = nav::NavModule::<tilemap::CollisionGrid>::default().with_budget(77);
    Setup::new(world, &mut schedule, &mut services, |_| "all").add(paths).unwrap();

    let flat = Transform2d::at(1.5, -2.5).with_rotation(0.25).with_scale(vec2(2.0, 3.0));
    world.spawn((
        flat,
        Interpolated2d::default(),
        transform::StepTransform2d::default(),
        ChildOf(root),
    ));
    let deep = transform::Transform3d::at(1e9, 2.0, 3.0).with_scale(vec3(1.0, 2.0, 3.0));
    world.spawn((
        deep,
        transform::Interpolated3d::default(),
        transform::StepTransform3d::default(),
    ));

    let mut agent = nav::Agent::new(3.5)
        .with_rules(nav::PathRules::default().with_moves(nav::Moves::EightCuttingCorners));
    agent.go_near(IVec2::new(4, 5), 1.5);
    let mut lock = input::TargetLock::default().with_range(9.0);
    lock.set_target(Some(root));
    world.spawn((agent, lock, Random::new(5)));
    world.spawn((
        Listener::new(300.0),
        SoundEmitter::new("hum").with_gain(0.5),
        audio::Footsteps::new("step", 12.0),
    ));

    let mut clock = climate::DayClock::default();
    clock.set(3, 615.0).unwrap();
    let chances =
        [climate::Chance::new(climate::WeatherKind::Own(2), 1.0).with_intensity(0.25, 0.75)];
    let mut time = FixedTime::default();
    time.advance(0.25);
    world.insert_resource(clock);
    world.insert_resource(climate::Forecast::new(11).with_group(["shore"], &chances).unwrap());
    world.insert_resource(climate::LocalWeather::new("shore"));
    world.insert_resource(climate::Wind::default());
    world.insert_resource(Random::new(6));
    world.insert_resource(time);
}

fn staged(world: &mut World, root: Entity) {
    use stage::*;
    let sprite =
        Sprite::new(Handle::new("a.png")).with_region(Region::new(1, 2, 3, 4)).with_color(TEAL);
    let sprite = sprite.with_flip_y(true).with_size(vec2(5.0, 6.0)).with_filter(Filter::Nearest);
    world.spawn((
        sprite,
        NineSlice::new([1, 2, 3, 4]),
        Tiling::default().with_offset(Vec2::X),
        Pickable,
    ));
    let triangle = Polygon::new([Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap();
    world.spawn((
        Shape::polygon(triangle).with_outline(TEAL, 2.0),
        Layer::offscreen("map"),
        Depth(4.0),
        Blend::Erase,
    ));
    world.spawn(
        Text::new("Zażółć")
            .with_style(TextStyle::default().with_wrap(80.0).with_align(TextAlign::Right)),
    );
    world.spawn((
        BitmapText::new("12"),
        Group::default().with_clip(Rect::new(1.0, 2.0, 3.0, 4.0)),
        Accent::default(),
    ));
    world.spawn(Effect::new(Handle::new("wave")).with_params([1.0, 2.0, 3.0, 4.0]));
    let camera = Camera::default().with_scaling(Scaling::Crop(vec2(320.0, 180.0)));
    world.insert_resource(camera.clone().with_follow(Follow::new(root)));
    world.spawn(RenderTarget::new(Handle::new("map"), Layer::offscreen("map")).with_camera(camera));
}

fn maps_and_rigs(world: &mut World, root: Entity) {
    use anim::*;
    use tilemap::{FromMap, MapView, ObjectView, ShownObjects, Tile, TileBrush, Tilemap};
    let mut base = tilemap::Map::new(tilemap::Layout::new(math::uvec2(2, 2), math::uvec2(8, 8)));
    base.infinite = true;
    for name in ["floor", "walls"] {
        base.add_layer(tilemap::MapLayer::new(name, tilemap::TileLayer::new(base.layout)));
    }
    let mut map = Tilemap::new(Handle::new("a.tmx"));
    map.paint(&base, 0, IVec2::new(-3, 4), TileBrush::Tile(Tile::new(7).with_flip_x(true)))
        .unwrap();
    map.paint(&base, 1, IVec2::ONE, TileBrush::Value(5)).unwrap();
    let ramp = tilemap::Fill::Slope { left: 0.25, right: 1.0 };
    let rules = tilemap::CollisionRules::default().with_layer("walls", ramp);
    let grid = tilemap::CollisionGrid::from_map(&map.bake(&base), &rules).unwrap();
    world.spawn(grid.clone().moved_by(vec2(16.0, 8.0)));
    world.insert_resource(grid);
    world.spawn((
        map,
        MapView::default().with_objects(ShownObjects::All).with_depth_from("roofs", 2.0),
    ));
    let object = serde_json::json!({ "tilemap": root, "layer": 1, "index": 2 });
    world.spawn((serde_json::from_value::<FromMap>(object).unwrap(), ObjectView));

    let start =
        ClipTransition::between("idle", "run").when_above("speed", 0.5).on("go").with_fade(0.25);
    let machine = StateMachine::new(["idle", "run"], [start]).unwrap();
    world.spawn((
        Flipbook::new(Handle::new("a.ase")).with_frame(2),
        Animator::playing("run"),
        machine,
        Facing::Left,
    ));
    let mut player = PosePlayer::new(Humanoid::handle()).with_sampling(Sampling::SteppedAt(12.0));
    player.reach(Humanoid::NEAR_FOREARM, Vec2::ONE, Bend::Counterclockwise);
    world.spawn((
        player,
        Skin::new([SkinPart::shape(1, Shape::circle(2.0)), SkinPart::sprite(2, Sprite::default())]),
    ));
}

fn bodies(world: &mut World, root: Entity) {
    use physics::{
        Body, Character, Collider, ColliderShape, Contacts, Forces, Joint, JointKind,
        PhysicsSettings, Velocity,
    };
    let mut forces = Forces::default();
    forces.add_impulse(vec2(3.0, 4.0));
    let triangle = ColliderShape::polygon(&[Vec2::ZERO, vec2(8.0, 0.0), vec2(0.0, 8.0)]).unwrap();
    let collider = Collider::new(triangle).with_friction(0.25).with_layers(6);
    let body =
        world.spawn((Body::DYNAMIC.with_drag(0.5), collider, Velocity::new(1.0, 2.0), forces));
    let spring = JointKind::Spring { length: 10.0, stiffness: 20.0, damping: 0.5 };
    world.spawn((Joint::new(spring, root, body), Character::default().with_snap(3.0)));
    world.insert_resource(PhysicsSettings::default().with_gravity(vec2(0.0, 500.0)));
    world.insert_resource(Contacts::default());
}

fn dressed(world: &mut World, _: Entity) {
    use effects::*;
    use pixel::{Bayer, Darkness, Hole, SwayProp, Vignette};
    world.spawn((
        Hittable::default(),
        Cull::new(40.0),
        ParticleEmitter::new("sparks", 30.0),
        Flower,
        Chimney::default(),
    ));
    world.spawn((Light::new(64.0).with_color(TEAL), Parallax::new(Handle::new("hills.png"), 0.5)));
    world.spawn((Hole::lamp(24.0, TEAL), SwayProp::new(Sprite::default()).with_seed(3)));
    world.insert_resource(HitStop::default());
    world.insert_resource(Darkness::new(TEAL).with_pattern(Bayer::Eight));
    world.insert_resource(Vignette::default().with_strength(0.5));
}

fn in_3d(world: &mut World, _: Entity) {
    use landscape::vegetation::{Clearing, Grass, Trample};
    use motion::*;
    use render3d::{Camera3d, Marked, MeshInstance, PointLight};
    let mesh =
        MeshInstance::new(Handle::new("rock"), Handle::new("stone")).with_tint(Vec4::splat(0.5));
    world.spawn((
        mesh,
        Marked,
        PointLight::new(Vec3::X, 8.0),
        Camera3d::default().with_priority(2),
    ));
    let mut figure = character::Character::new(Handle::new("a.glb")).with_clip("wave");
    figure.set_morph(3, 0.5);
    figure.turn_bone("head", Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    let mut body = Body::default().with_facing(1.5);
    body.teleport(DVec3::new(1.0, 2.0, 3.0));
    world.spawn((
        figure,
        body,
        Intent::default(),
        Stamina::new(80.0),
        BodyTuning::default().with_height(2.0),
    ));
    world.spawn((
        FollowCamera::default().with_distance(6.0),
        Orbit::default(),
        FollowView::default(),
    ));
    world.spawn((FreeCamera::default(), Flight::default()));
    world.spawn((Clearing::glade(dvec2(1.0, 2.0), 5.0), Trample::new(0.5)));
    world.insert_resource(Grass::default());
    world.insert_resource(landscape::water::Water::default().with_level(1.5));
}
