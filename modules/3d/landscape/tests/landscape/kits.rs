use glam::{Affine3A, DVec3, Vec3, dvec3, vec3};
use warpweft_assets::Assets;
use warpweft_landscape::Tint;
use warpweft_landscape::kits::*;
use warpweft_render3d::MeshInstance;
use warpweft_runtime::PureJob;
use warpweft_transform::Transform3d;

use crate::rig::*;
use crate::testing::same_everywhere;

fn all(seed: u64, ruin: f32) -> [Kit; 11] {
    [
        Kit::Tree(Tree::default().with_seed(seed)),
        Kit::Tree(Tree::conifer().with_seed(seed)),
        Kit::Tree(Tree::bush().with_seed(seed)),
        Kit::Rock(Rock::default().with_seed(seed)),
        Kit::Statue(Statue::default().with_seed(seed)),
        Kit::Box(Block::default().with_seed(seed).with_ruin(ruin)),
        Kit::Column(Column::default().with_seed(seed).with_ruin(ruin)),
        Kit::Arcade(Arcade::default().with_seed(seed).with_ruin(ruin)),
        Kit::Wall(Wall::default().with_seed(seed).with_ruin(ruin)),
        Kit::Roof(Roof::default().with_seed(seed).with_ruin(ruin)),
        Kit::Paving(Paving::default().with_seed(seed).with_ruin(ruin)),
    ]
}

fn triangles(pieces: &[Piece]) -> impl Iterator<Item = [warpweft_assets::Vertex; 3]> {
    pieces.iter().flat_map(|Piece { mesh, .. }| {
        mesh.triangles().iter().map(|corners| corners.map(|it| mesh.vertices()[it as usize]))
    })
}

/// Positive where triangles wind outwards.
fn volume(pieces: &[Piece]) -> f32 {
    let corners = triangles(pieces).map(|it| it.map(|vertex| Vec3::from(vertex.position)));
    corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn top(kit: Kit) -> f32 {
    kit.build().unwrap().iter().map(|it| it.mesh.bounds()[1].y).fold(0.0, f32::max)
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere_and_another_seed_gives_others() {
    for (kit, other) in all(5, 0.4).into_iter().zip(all(6, 0.4)) {
        assert!(same_everywhere(kit) != postcard::to_allocvec(&other.run()).unwrap(), "{kit:?}");
    }
}

#[test]
fn json_has_defaults_and_refuses_what_it_does_not_know() {
    let read = |text: &str| warpweft_assets::decode_json::<Kit>(text.as_bytes());
    let kit = read(r##"{ "wall": { "ruin": 0.5, "stone": { "color": "#102030" } } }"##).unwrap();
    let stone = Stonework::default().with_color(Tint(0x102030));
    assert_eq!(kit, Kit::Wall(Wall::default().with_ruin(0.5).with_stone(stone)));
    for (text, cause) in [
        (r#"{ "tree": { "hieght": 3 } }"#, "hieght"),
        (r#"{ "tower": {} }"#, "tower"),
        (r#"{ "rock": { "color": "grey" } }"#, "\"grey\" is not a colour"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_number_is_refused_by_the_name_of_its_field() {
    let error = |kit: Kit| kit.build().unwrap_err().to_string();
    let tree = Tree::default().with_height(f32::NAN);
    assert_eq!(error(Kit::Tree(tree)), "`tree.height` is NaN; make it from 0.2 to 100");
    assert!(error(Kit::Arcade(Arcade::default().with_bays(u32::MAX))).contains("`arcade.bays`"));
    let roof = Roof::default().with_stone(Stonework::default().with_moss(-1.0));
    assert!(error(Kit::Roof(roof)).contains("`roof.stone.moss`"));
}

#[test]
fn the_ends_of_the_ranges_build_and_stay_bounded() {
    let speck = Tree::default().with_height(0.2).with_width(100.0).with_trunk(8.0).with_clusters(1);
    for kit in [
        Kit::Tree(speck.with_bare(0.0)),
        Kit::Tree(speck.with_crown(Crown::Cone).with_bare(0.8)),
        Kit::Tree(Tree::default().with_clusters(64).with_cards(128).with_width(0.2)),
        Kit::Rock(Rock::default().with_width(0.05).with_height(200.0).with_moss(1.0)),
        Kit::Column(Column::default().with_height(60.0).with_radius(0.05).with_ruin(1.0)),
        Kit::Arcade(Arcade::default().with_bays(1).with_span(1.0).with_depth(8.0).with_ruin(1.0)),
        Kit::Wall(Wall::default().with_length(200.0).with_height(60.0).with_course(0.1)),
        Kit::Paving(Paving::default().with_length(0.2).with_flag(10.0)),
        Kit::Roof(Roof::default().with_height(0.05).with_tile(5.0).with_ruin(1.0)),
    ] {
        assert!((1..70_000).contains(&triangles(&kit.build().unwrap()).count()), "{kit:?}");
    }
}

#[test]
fn default_kits_are_light_and_wind_the_way_that_their_normals_point() {
    for kit in all(1, 0.0).into_iter().chain(all(2, 0.5)) {
        let mut pieces = kit.build().unwrap();
        let budget = if matches!(kit, Kit::Tree(_) | Kit::Rock(_)) { 2200 } else { 6500 };
        let count = triangles(&pieces).count();
        assert!(count < budget, "{count} in {kit:?}");
        pieces.retain(|it| it.finish != Finish::Leaves);
        let backward = triangles(&pieces).filter(|corners| {
            let [a, b, c] = corners.map(|it| Vec3::from(it.position));
            (b - a).cross(c - a).dot(corners.iter().map(|it| Vec3::from(it.normal)).sum()) < -1e-6
        });
        assert!(backward.count() * 50 < count && volume(&pieces) >= 0.0, "{kit:?}");
    }
}

#[test]
fn leaf_normals_point_out_of_their_cluster_and_the_inside_is_darker() {
    let tree = Tree::default().with_clusters(1).with_cards(100);
    let pieces = Kit::Tree(tree).build().unwrap();
    let leaves = &pieces.iter().find(|it| it.finish == Finish::Leaves).unwrap().mesh;
    let center = leaves.bounds().iter().sum::<Vec3>() / 2.0;
    let mut by_depth = leaves.vertices().to_vec();
    by_depth.sort_by_key(|it| (Vec3::from(it.position).distance(center) * 100.0) as u32);
    for vertex in &by_depth {
        assert!((Vec3::from(vertex.position) - center).dot(vertex.normal.into()) > 0.0);
    }
    let green =
        |of: &[warpweft_assets::Vertex]| of.iter().map(|it| u32::from(it.color[1])).sum::<u32>();
    assert!(green(&by_depth[..20]) < green(&by_depth[by_depth.len() - 20..]));
}

#[test]
fn a_trunk_forks_into_the_crown_and_only_its_top_sways() {
    let pieces = Kit::Tree(Tree::default()).build().unwrap();
    let (bark, [min, max]) = (&pieces[0], pieces[0].mesh.bounds());
    assert!(bark.finish == Finish::Bark && min.x < -2.0 && max.x > 2.0 && min.y < 0.0);
    assert!(bark.mesh.vertices().iter().all(|it| (it.sway > 0.0) == (it.position[1] > 0.0)));
}

#[test]
fn a_rock_is_mossy_on_top_and_a_statue_holds_a_light_in_front() {
    let rock = Kit::Rock(Rock::default()).build().unwrap();
    let vertices = rock[0].mesh.vertices();
    let moss: Vec<_> = vertices.iter().filter(|it| it.color[1] > it.color[2] + 30).collect();
    assert!(!moss.is_empty() && moss.iter().all(|it| it.normal[1] > 0.25));

    let statue = Kit::Statue(Statue::default()).build().unwrap();
    let finishes: Vec<_> = statue.iter().map(|it| it.finish).collect();
    assert_eq!(finishes, [Finish::Stone, Finish::Carved, Finish::Glow]);
    assert!(statue[2].mesh.bounds()[1].z < 0.0);
}

#[test]
fn ruin_breaks_tops_and_drops_stones_beside_what_stands() {
    for (whole, ruined) in all(3, 0.0).into_iter().zip(all(3, 0.9)).skip(6).take(3) {
        assert!(top(ruined) < top(whole) * 0.9, "{ruined:?}");
        let [min, max] = ruined.build().unwrap()[0].mesh.bounds();
        assert!(max.z.max(-min.z) > ruined.footprint().y * 1.5, "{ruined:?}");
    }
}

#[test]
fn merging_leaves_one_piece_of_each_finish_even_through_a_mirror() {
    let statue = Kit::Statue(Statue::default()).build().unwrap();
    let places =
        [Affine3A::from_translation(Vec3::X * 20.0), Affine3A::from_scale(vec3(-2.0, 2.0, 2.0))];
    let merged =
        merge(places.iter().flat_map(|&at| statue.iter().map(move |it| (it, at)))).unwrap();
    assert_eq!((merged.len(), triangles(&merged).count()), (3, 2 * triangles(&statue).count()));
    assert!((volume(&merged[2..]) / volume(&statue[2..]) - 9.0).abs() < 0.05);
    let nowhere = Affine3A::from_translation(Vec3::NAN);
    assert_eq!(merge([(&statue[0], nowhere)]).unwrap_err().what, "placement");
}

pub(crate) fn place(rig: &mut Rig, kit: Kit, at: DVec3) {
    for Piece { finish, mesh, .. } in kit.build().unwrap() {
        let material = finish.material(rig.service::<Assets>());
        let mesh = rig.add(&format!("{at} {finish:?}"), mesh);
        rig.world().spawn((MeshInstance::new(mesh, material), Transform3d::from(at)));
    }
}

#[test]
fn every_finish_has_a_valid_material() {
    let mut rig = Rig::headless(|builder| builder);
    place(&mut rig, Kit::Tree(Tree::default()), dvec3(0.0, 0.0, -20.0));
    place(&mut rig, Kit::Statue(Statue::default()), dvec3(1.0, 0.0, -20.0));
    let shaders = rig.check_shaders(3);
    assert_eq!(shaders.iter().filter(|it| it.contains("(Lit)")).count(), Finish::ALL.len());
}
