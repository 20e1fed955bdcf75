use warpweft_landscape::kits::{Kit, Tree};
use warpweft_render3d::{DrawOrder, RenderPass};

use super::*;

const SQUARE: Area = Area { min: DVec2::splat(-300.0), max: DVec2::splat(299.0) };

fn wood(species: Species) -> Rig {
    let mut rig =
        Rig::headless(|builder| builder.with(ScatterModule::default().with_species([species])));
    stand(&mut rig, DVec2::ZERO, 2.0);
    rig.play(8);
    rig
}

fn near(rig: &mut Rig, at: DVec2, radius: f64) -> Vec<Scattered> {
    rig.resource::<Scatter>().near(at, radius).map(|(_, it)| *it).collect()
}

#[test]
fn trees_gather_in_groves_that_cover_about_their_share() {
    let habitat = Habitat::new(Ground::default());
    for cover in [0.1, 0.5] {
        let trees = Species::default()
            .with_spacing(10.0)
            .with_cover(cover)
            .with_grove_size(50.0)
            .grow(&habitat, SQUARE);
        let share = trees.len() as f32 / 3600.0;
        assert!((share / cover - 1.0).abs() < 0.3, "{share} for {cover}");
        let beside = |it: &Scattered| {
            trees.iter().filter(|other| other.position.distance(it.position) < 20.0).count()
        };
        let crowd = trees.iter().map(beside).sum::<usize>() as f32 / trees.len() as f32 - 1.0;
        // A circle of 20 m holds 12.6 squares.
        assert!(crowd > 12.6 * share * 1.25, "{crowd} neighbours");
    }
}

#[test]
fn none_stand_in_water_on_cliffs_on_paths_too_high_or_in_glades() {
    let ground = Ground::from_fn(|at| (at.x * 0.2 + (at.y - 200.0).max(0.0) * 2.0) as f32 + 30.0)
        .with_paths([Footpath::new([dvec2(-300.0, 90.0), dvec2(300.0, 90.0)], 12.0)]);
    let habitat = Habitat::new(ground)
        .with_water_level(10.0)
        .with_clearings([Clearing::glade(DVec2::ZERO, 40.0)]);
    let trees = Species::default().with_cover(1.0).with_max_height(70.0).grow(&habitat, SQUARE);
    assert!(trees.len() > 500);
    for DVec3 { x, y, z } in trees.iter().map(|it| it.position) {
        assert!(
            (10.0..70.0).contains(&y) && z < 201.0 && (z - 90.0).abs() > 6.0 && x.hypot(z) > 42.0
        );
    }
}

#[test]
fn what_is_streamed_is_what_the_species_grows_wherever_the_eye_has_been() {
    let species = Species::default().with_cover(0.6).with_reach(400.0);
    let mut rig = wood(species);
    for at in [DVec2::ZERO, dvec2(50_000.0, -310.0), DVec2::ZERO] {
        stand(&mut rig, at, 2.0);
        rig.play(6);
        let grown = species.grow(&Habitat::new(Ground::default()), Area::of([at]).grown(100.0));
        let grown: Vec<_> =
            grown.iter().filter(|it| it.position.xz().distance(at) <= 100.0).collect();
        let streamed = near(&mut rig, at, 100.0);
        assert!(!grown.is_empty() && grown.len() == streamed.len());
        assert!(
            grown.iter().all(|it| streamed.contains(it)) && rig.resource::<Scatter>().is_complete()
        );
    }
    assert!(near(&mut rig, DVec2::ZERO, f64::INFINITY).len() < 100 * 100);
}

#[test]
fn cells_follow_a_clearing_and_the_ground() {
    let mut rig = wood(Species::default().with_cover(1.0).with_reach(200.0));
    let before = near(&mut rig, DVec2::ZERO, 30.0);
    let glade = rig.world().spawn(Clearing::glade(DVec2::ZERO, 30.0));
    rig.play(3);
    assert!(!before.is_empty() && near(&mut rig, DVec2::ZERO, 30.0).is_empty());
    rig.world().despawn(glade).unwrap();
    rig.resource::<Terrain>().set_base(Ground::from_fn(|_| 7.0));
    rig.play(5);
    let heights: Vec<_> =
        near(&mut rig, DVec2::ZERO, 30.0).iter().map(|it| it.position.y).collect();
    assert_eq!(heights, vec![7.0; before.len()]);
}

#[test]
fn near_trees_are_meshes_far_ones_are_one_draw_and_each_is_culled() {
    let mut rig = wood(Species::default().with_cover(1.0).with_reach(600.0));
    let lit = rig.renderer().draws().filter(|it| it.pass == RenderPass::Lit(DrawOrder::Opaque));
    let [meshes, impostors] = lit.map(|it| it.count).collect::<Vec<_>>()[..] else {
        panic!("two draws")
    };
    for (drawn, radius) in [(meshes, 100.0), (impostors, 600.0)] {
        let all = near(&mut rig, DVec2::ZERO, radius).len();
        assert!((all / 8..all / 3).contains(&drawn), "{drawn} of {all}");
    }
}

#[test]
fn a_bad_species_is_refused_at_the_start() {
    let error = |species: Vec<Species>| {
        let builder = warpweft_runtime::Engine::builder("test")
            .with(ScatterModule::default().with_species(species));
        builder.start(warpweft_headless::Headless::new().devices()).err().unwrap().to_string()
    };
    assert!(
        error(vec![Species::rocks(), Species::default().with_reach(f32::INFINITY)])
            .contains("`species[1].reach` is inf")
    );
    let giant = Species::default().with_kit(Kit::Tree(Tree::default().with_height(900.0)));
    assert!(error(vec![giant]).contains("`species[0].kit.tree.height` is 900"));
    assert!(error(vec![Species::default(); 17]).contains("has 17 items"));
}

#[test]
fn a_species_keeps_clear_of_those_before_it_whether_grown_or_streamed() {
    let both = [Species::default(), Species::rocks()].map(|it| it.with_cover(1.0).with_reach(90.0));
    let (open, area) = (Habitat::new(Ground::default()), Area::of([DVec2::ZERO]).grown(120.0));
    let shared = open.clone().with_species(both);
    let [trees, rocks] = both.map(|it| it.grow(&shared, area));
    assert_eq!(trees, both[0].grow(&open, area));

    let [trunk, boulder] = both.map(|it| it.kit.footprint().x);
    let is_on_a_trunk = |rock: &Scattered| {
        let room = |tree: &Scattered| f64::from(trunk * tree.scale + boulder * rock.scale);
        trees.iter().any(|tree| tree.position.distance(rock.position) < room(tree))
    };
    let alone = both[1].grow(&open, area);
    assert!(alone.iter().any(is_on_a_trunk) && !rocks.iter().any(is_on_a_trunk));
    assert!(rocks.len() > alone.len() / 2, "{} of {}", rocks.len(), alone.len());

    let mut rig = Rig::headless(|it| it.with(ScatterModule::default().with_species(both)));
    stand(&mut rig, DVec2::ZERO, 2.0);
    rig.play(10);
    let streamed = near(&mut rig, DVec2::ZERO, 80.0);
    let grown = trees.iter().chain(&rocks).filter(|it| it.position.xz().length() <= 80.0);
    assert_eq!(grown.clone().count(), streamed.len());
    assert!(grown.into_iter().all(|it| streamed.contains(it)));
}

#[test]
fn a_clearing_that_moves_among_others_regrows_where_it_was_and_clears_where_it_is() {
    let mut rig = wood(Species::default().with_cover(1.0).with_reach(200.0));
    let places = [-150.0, -50.0, 50.0, 150.0].map(|x| dvec2(x, 0.0));
    let glades = [0, 1, 3].map(|at| rig.world().spawn(Clearing::glade(places[at], 25.0)));
    let bare = |rig: &mut Rig| {
        rig.play(4);
        places.map(|at| near(rig, at, 25.0).is_empty())
    };
    assert_eq!(bare(&mut rig), [true, true, false, true]);
    rig.world().get_mut::<Clearing>(glades[1]).unwrap().center = places[2];
    assert_eq!(bare(&mut rig), [true, false, true, true]);
}
