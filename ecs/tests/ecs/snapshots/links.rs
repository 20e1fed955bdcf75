//! Links, and the order of the way back.

use super::stored::*;

#[test]
fn fault_33_children_keep_their_order_through_a_save_and_a_load_or_a_merge() {
    let (codecs, mut world) = (codecs(), strict_world());
    // The order is not that of the ids, the tables or the rows.
    let kids = [world.spawn(A(0)), world.spawn(name("b")), world.spawn(A(2)), world.spawn(())];
    let [root, uncle] = [(); 2].map(|()| world.spawn(()));
    [2, 0, 3, 1]
        .into_iter()
        .for_each(|at| world.insert(kids[at], (ChildOf(root), Hunts(uncle))).unwrap());
    world.reorder::<ChildOf>(kids[1], 1).unwrap();
    let grandchildren = [(); 3].map(|()| world.spawn(ChildOf(kids[3])));
    world.reorder::<ChildOf>(grandchildren[0], 2).unwrap();

    let check = |world: &World, map: &dyn Fn(Entity) -> Entity| {
        assert_eq!(children(world, map(root)), [2, 1, 0, 3].map(|at| map(kids[at])));
        assert_eq!(hunters(world, map(uncle)), [2, 0, 3, 1].map(|at| map(kids[at])));
        assert_eq!(children(world, map(kids[3])), [1, 2, 0].map(|at| map(grandchildren[at])));
    };
    let some = codecs.save_entities(&world, matching::<()>(&world)).unwrap();
    for saving in [codecs.save(&world).unwrap(), some] {
        for snapshot in read_each_way(&codecs, &saving) {
            check(&loaded(snapshot.unwrap()), &|same| same);
        }
        for snapshot in read_each_way(&codecs, &saving) {
            let mut busy = busy_world(1);
            let new = busy.merge(snapshot.unwrap()).unwrap();
            check(&busy, &|old| new[&old]);
        }
    }
}

#[test]
fn loaded_links_are_kept_up_as_any_others_are() {
    let (mut world, [parent, first, second]) = family();
    let fox = world.spawn(Hunts(first));
    for mut copy in copies(&codecs(), &world) {
        assert_matches!(copy.insert(parent, ChildOf(second)), Err(Error::OwnAncestor { .. }));
        copy.despawn(parent).unwrap();
        assert_eq!(matching::<()>(&copy), [fox]);
        assert!(!copy.has::<Hunts>(fox));
    }
}

#[test]
fn links_other_than_a_childs_may_form_a_cycle() {
    let mut world = strict_world();
    let [cat, dog, snake] = [(); 3].map(|()| world.spawn(()));
    for (hunter, prey) in [(cat, dog), (dog, cat), (snake, snake)] {
        world.insert(hunter, Hunts(prey)).unwrap();
    }
    for copy in copies(&codecs(), &world) {
        assert_eq!([cat, dog, snake].map(|prey| hunters(&copy, prey)), [[dog], [cat], [snake]]);
    }
}

#[test]
fn a_link_with_no_codec_leaves_no_way_back() {
    let (mut world, [parent, first, _]) = family();
    world.insert(first, Hunts(parent)).unwrap();
    let skipping = basic_codecs().with_skipping(true);
    for writer in [basic_codecs(), codecs()] {
        for copy in carried(&writer, &world, &skipping) {
            assert!(!copy.has::<Hunts>(first) && !copy.has::<Linked<Hunts>>(parent));
        }
    }
}

#[test]
fn a_link_to_an_entity_that_the_snapshot_lacks_is_refused() {
    let (codecs, (mut world, [parent, first, _])) = (codecs(), family());
    world.insert(first, Hunts(parent)).unwrap();
    let mut document = json_of(&codecs, &world);
    column(&mut document, "hunts")[3][0] = json!(Entity::DEAD);
    let error = refusal(&codecs, &mut world, |world| world.load(codecs.deserialize(&document)?));
    assert_says(&error, &["corrupt", "Hunts", "lacks"]);
}
