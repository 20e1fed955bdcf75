use glam::ivec2;

use super::samples::moth;
use super::writer::*;
use crate::*;

#[test]
fn user_data_straight_after_the_palette_belongs_to_the_sprite() {
    let new = File::new(1, 1).layer("a", LAYER).palette(1, 0, &[RED]);
    let old = File::new(1, 1).layer("a", LAYER).chunk(0x0004, bytes![1_u16, 0_u8, 1_u8, [0_u8; 3]]);
    for sprite in [new, old].map(|file| file.note("mine").read()) {
        assert_eq!([&sprite.user_data().text, &sprite.layers()[0].user_data.text], ["mine", ""]);
    }
}

#[test]
fn user_data_goes_to_the_layer_cel_slice_tags_or_tiles_before_it() {
    let file = File::new(1, 1).tileset([1, 1], &[CLEAR, RED]).note("set").note("0").note("1");
    let file = file.tags(&[("a", [0, 0], 0, 0), ("b", [0, 0], 0, 0)]).note("a").note("b").note("c");
    let file = file.layer("a", LAYER).note("layer").slice("a", 0, &[]).note("slice");
    let sprite = file.cel(on(0), 1, &[RED]).chunk(0x2006, vec![0; 36]).note("cel").read();
    let (set, cel) = (&sprite.tilesets()[0], &sprite.frames()[0].cels[0]);
    let all = [&set.user_data].into_iter().chain(&set.tile_data);
    let all = all.chain(sprite.tags().iter().map(|tag| &tag.user_data));
    let all = all.chain([&sprite.layers()[0].user_data, &sprite.slices()[0].user_data]);
    let texts = Vec::from_iter(all.chain(cel.user_data.as_deref()).map(|data| &*data.text));
    assert_eq!(texts, ["set", "0", "1", "a", "b", "layer", "slice", "cel"]);
    assert_eq!(sprite.tags()[0].user_data.color, Some([1, 2, 3, 255]));
}

#[test]
fn properties_keep_their_types_and_those_of_extensions_are_apart() {
    use Property as P;
    let sprite = moth().read();
    let wanted = [
        ("bool", P::Bool(true)),
        ("i8", P::Integer(-2)),
        ("u8", P::Integer(200)),
        ("i16", P::Integer(-300)),
        ("u16", P::Integer(60_000)),
        ("i32", P::Integer(-70_000)),
        ("u32", P::Integer(u32::MAX.into())),
        ("i64", P::Integer(i64::MIN)),
        ("u64", P::Unsigned(u64::MAX)),
        ("fixed", P::Number(-1.5)),
        ("f32", P::Number(0.25)),
        ("f64", P::Number(0.1)),
        ("text", P::Text("żuk".into())),
        ("point", P::Point(ivec2(-1, 2))),
        ("size", P::Size(ivec2(3, 4))),
        ("area", P::Area(PixelRect::new(-1, 2, 3, 4))),
        ("alike", P::List(vec![P::Integer(5), P::Integer(6)])),
        ("mixed", P::List(vec![P::Bool(false), P::Text("b".into())])),
        ("map", P::Map([("inner".into(), P::Integer(1))].into())),
        ("uuid", P::Uuid([3; 16])),
    ];
    let data = sprite.user_data();
    assert_eq!(data.properties, wanted.map(|(name, value)| (name.into(), value)).into());
    assert_eq!(
        (data.color, &data.extensions["maker/tool"]["on"]),
        (Some([9, 8, 7, 6]), &P::Bool(true))
    );
    assert_eq!(sprite.layers()[0].uuid, Some([7; 16]));
}

#[test]
fn times_and_tags_are_as_written_and_a_frame_with_no_time_has_the_headers() {
    let sprite = moth().read();
    assert!(sprite.frames().iter().map(|frame| frame.milliseconds).eq([100, 50, 200, 100]));
    let Tag { name, from, to, direction, repeat, .. } = &sprite.tags()[1];
    assert_eq!(
        (&**name, *from, *to, *direction, *repeat),
        ("twitch", 0, 2, Direction::PingPong, 2)
    );
    assert_eq!((sprite.size(), sprite.pixel_ratio()), ([6, 4], [1, 1]));
}

#[test]
fn a_slices_key_holds_until_the_next_and_an_empty_one_hides_it() {
    let keys: [&[i32]; 3] = [&[4, 0, 0, 0, 0], &[1, -2, 3, 4, 5], &[6, 1, 1, 1, 1]];
    let sprite = File::new(1, 1).slice("box", 0, &keys).read();
    let lefts = (0..8).map(|frame| sprite.slices()[0].at(frame).map(|key| key.area.x));
    assert!(lefts.eq([None, Some(-2), Some(-2), Some(-2), None, None, Some(1), Some(1)]));

    let key = moth().read().slices()[0].keys[0];
    assert_eq!((key.center, key.pivot), (Some(PixelRect::new(1, 1, 2, 1)), Some(ivec2(2, 3))));
}

#[test]
fn a_key_with_an_empty_center_has_none() {
    let keys: [&[i32]; 2] = [&[0, 0, 0, 3, 3, 1, 1, 1, 1], &[1, 0, 0, 3, 3, 0, 0, 0, 0]];
    let sprite = File::new(1, 1).slice("box", 1, &keys).read();
    let centers = sprite.slices()[0].keys.iter().map(|key| key.center);
    assert!(centers.eq([Some(PixelRect::new(1, 1, 1, 1)), None]));
}

#[test]
fn a_property_of_a_newer_type_costs_only_those_after_it_in_its_chunk() {
    let map = bytes![0_u32, 3_u32, "a", 1_u16, 1_u8, "b", 99_u16, "noise", "c", 1_u16, 1_u8];
    let sprite = File::new(1, 1).properties(vec![map]).layer("a", LAYER).note("layer").read();
    assert_eq!(sprite.user_data().properties, [("a".into(), Property::Bool(true))].into());
    assert_eq!(sprite.layers()[0].user_data.text, "layer");
}
