//! Structs that are stored as one component a field.

#![forbid(unsafe_code)]

use crate::fixtures::*;

#[derive(Fields, Clone, Copy, Debug, PartialEq)]
struct Body {
    x: f32,
    top_speed: f64,
    r#type: u8,
}

fn bodies(world: &mut World) -> Vec<Entity> {
    let body = |n: u8| (Id(n.into()), Body { x: n.into(), top_speed: 0.5, r#type: n });
    world.spawn_batch((0..3).map(body)).unwrap().to_vec()
}

#[test]
fn each_field_is_an_ordinary_component_and_the_struct_is_their_bundle() {
    let mut world = strict_world();
    let all = bodies(&mut world);
    world.get_mut::<BodyTopSpeed>(all[1]).unwrap().0 = 9.0;
    assert_eq!(world.remove::<Body>(all[1]).unwrap(), Body { x: 1.0, top_speed: 9.0, r#type: 1 });
    assert_eq!(world.remove::<BodyType>(all[2]).unwrap(), BodyType(2));
    assert_eq!(ids::<With<BodyX>>(&world), [0, 2]);
    assert_eq!(world.query::<BodyRef>().count(), 1);
}

#[test]
fn each_field_is_an_aligned_slice_of_plain_numbers() {
    let mut world = strict_world();
    bodies(&mut world);
    world.query_mut::<BodyMut>().unwrap().for_each_slice(|body| {
        body.x.iter_mut().zip(&*body.top_speed).for_each(|(x, speed)| *x += *speed as f32);
    });
    let mut seen = Vec::new();
    world.query::<BodyRef>().for_each_slice(|body| {
        assert_eq!([body.x.as_ptr().addr() % 64, body.r#type.as_ptr().addr() % 64], [0, 0]);
        seen.push((body.x.to_vec(), body.r#type.to_vec()));
    });
    assert_eq!(seen, [(vec![0.5, 1.5, 2.5], vec![0, 1, 2])]);
}

#[test]
fn writing_through_the_struct_marks_its_fields_and_reading_does_not() {
    let mut world = strict_world();
    let all = bodies(&mut world);
    let mut changed = Watch::<Changed<BodyX>>::caught_up(&mut world);
    let mut query = world.query_mut::<BodyMut>().unwrap();
    assert_eq!(query.iter().map(|body| *body.x).sum::<f32>(), 3.0);
    *query.get_mut(all[2]).unwrap().x = 7.0;
    assert_eq!(changed.ids(&world), [2]);
    assert_eq!(world.get::<BodyX>(all[2]).unwrap().0, 7.0);
}

#[test]
fn the_struct_and_one_of_its_fields_cannot_both_be_written() {
    assert_matches!(
        strict_world().query_mut::<(BodyMut, &BodyX)>().err(),
        Some(Error::AliasedQuery { .. })
    );
}
