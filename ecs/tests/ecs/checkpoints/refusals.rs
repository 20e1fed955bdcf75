//! What a save or a restore refuses, and what it says.

use std::sync::{Arc, Mutex};

use warpweft_ecs::{Coverage, Handling};

use super::stored::*;

components! {
    struct Socket(u32);
}

#[test]
fn a_component_that_cannot_be_cloned_is_named_while_an_entity_has_one() {
    let mut world = strict_world();
    world.spawn(A(1));
    let mut checkpoint = world.checkpoint().unwrap();
    let holder = world.spawn(Socket(0));
    let error = world.checkpoint_into(&mut checkpoint).unwrap_err();
    assert_matches!(&error, Error::NotCloneable { name } if name.ends_with("::Socket"));
    assert_says(&error, &["Socket`", "derive `Clone`", "`left_out`"]);

    assert_eq!(world.restore(&checkpoint).unwrap().removed(), [holder]);
    world.checkpoint_into(&mut checkpoint).unwrap();
}

#[test]
fn a_resource_or_an_event_that_cannot_be_cloned_is_named() {
    #[derive(Resource, Event)]
    struct Window;

    let mut world = strict_world();
    world.insert_resource(Window);
    assert_says(&world.checkpoint().unwrap_err(), &["Window` cannot be copied", "`left_out`"]);
    world.remove_resource::<Window>().unwrap();
    world.on(|_: &Window, _| {});
    world.emit(&Window).unwrap();
    world.checkpoint().unwrap();
    world.send(Window);
    assert_says(&world.checkpoint().unwrap_err(), &["Window` cannot be copied", "`left_out`"]);
    world.handle_event(Handling::<Window>::new().with_coverage(Coverage::LeftOut));
    world.checkpoint().unwrap();
}

#[test]
fn registered_functions_copy_and_hash_a_foreign_type() {
    let mut world = strict_world();
    let holder = world.spawn(Socket(1));
    world.handle_component(
        Handling::<Socket>::new()
            .with_clone_fn(|socket| Socket(socket.0))
            .with_checksum_fn(|socket, sum| sum.write_u64(u64::from(socket.0 / 10))),
    );
    let (before, checksum) = (world.checkpoint().unwrap(), world.checksum());
    for (port, alike) in [(2, true), (20, false)] {
        world.insert(holder, Socket(port)).unwrap();
        assert_eq!(world.checksum() == checksum, alike);
    }
    world.restore(&before).unwrap();
    assert_eq!(world.get::<Socket>(holder).unwrap().0, 1);
}

#[test]
fn neither_a_table_component_nor_a_link_can_be_left_out() {
    #[derive(Component)]
    #[component(sparse, link)]
    struct Follows(Entity);

    fn leave_out<C: Component>() -> Error {
        let mut world = strict_world();
        world.handle_component(Handling::<C>::new().with_coverage(Coverage::LeftOut));
        world.checkpoint().unwrap_err()
    }
    assert_matches!(leave_out::<Id>(), Error::CannotLeaveOut { .. });
    assert_says(&leave_out::<Id>(), &["Id`", "make it sparse, or cosmetic"]);
    assert_says(&leave_out::<Follows>(), &["Follows` cannot be left out"]);
}

#[test]
fn pending_commands_refuse_a_save_and_a_restore() {
    let mut world = strict_world();
    let before = world.checkpoint().unwrap();
    let refuses = |world: &mut World| {
        assert_matches!(world.restore(&before), Err(Error::PendingCommands));
        assert_says(&world.checkpoint().unwrap_err(), &["commands are pending", "`World::flush`"]);
    };
    world.commands().spawn(A(0));
    refuses(&mut world);
    world.flush().unwrap();

    let [mut queue, mut other] = [CommandQueue::new(), CommandQueue::new()];
    Commands::new(&mut queue, &mut world).spawn(A(1));
    refuses(&mut world);
    other.append(&mut queue);
    drop(queue);
    refuses(&mut world);
    other.apply(&mut world).unwrap();
    world.checkpoint().unwrap();

    Commands::new(&mut other, &mut world).spawn(A(2));
    drop(other);
    assert_eq!(world.restore(&before).unwrap().removed().len(), 2);
}

#[test]
fn a_system_a_command_an_observer_and_a_borrower_can_neither_save_nor_restore() {
    #[derive(Resource)]
    #[resource(left_out)]
    struct Kept(Arc<Mutex<Checkpoint>>);

    fn attempt(world: &mut World) {
        let kept = world.resource::<Kept>().unwrap().0.clone();
        let mut checkpoint = kept.lock().unwrap();
        let errors =
            [world.checkpoint_into(&mut checkpoint).err(), world.restore(&checkpoint).err()];
        Log::of(world).push(errors.map(|error| matches!(error, Some(Error::NotAtRest))));
    }
    let mut world = strict_world();
    let (log, checkpoint) = (Log::<[bool; 2]>::of(&mut world), world.checkpoint().unwrap());
    world.insert_resource(Kept(Arc::new(Mutex::new(checkpoint))));
    world.run_once(attempt).unwrap();
    world.commands().run(attempt);
    world.flush().unwrap();
    world.on(|_: &OnAdd<A>, world| attempt(world));
    world.spawn(A(0));
    world.insert_resource(Score(0));
    world.lend_resource(|world, _: &mut Score| attempt(world)).unwrap();
    assert_eq!(log.take(), [[true; 2]; 4]);
    assert_says(&Error::NotAtRest, &["inside a phase", "between steps"]);

    attempt(&mut world);
    assert_eq!(log.take(), [[false; 2]]);
}

#[test]
fn checkpoints_can_be_kept_in_a_left_out_resource_and_used_while_it_is_lent() {
    #[derive(Resource, Default)]
    #[resource(left_out)]
    struct Undo(Checkpoint);

    let mut world = strict_world();
    world.insert_resource(Undo::default());
    world
        .lend_resource(|world, undo: &mut Undo| world.checkpoint_into(&mut undo.0))
        .unwrap()
        .unwrap();
    world.spawn(A(0));
    world.lend_resource(|world, undo: &mut Undo| world.restore(&undo.0)).unwrap().unwrap();
    assert!(world.is_empty() && world.has_resource::<Undo>());
}

#[test]
fn an_empty_checkpoint_and_another_worlds_are_refused_before_any_change() {
    let mut world = strict_world();
    world.spawn(A(1));
    let empty = world.restore(&Checkpoint::scoped()).unwrap_err();
    assert_matches!(empty, Error::EmptyCheckpoint);
    assert_says(&Error::EmptyCheckpoint, &["`World::checkpoint_into`"]);
    let foreign = world.restore(&World::new().checkpoint().unwrap()).unwrap_err();
    assert_says(&foreign, &["checkpoint belongs to another world"]);
    assert_eq!(values(&world), [1]);
}
