use super::writer::*;
use crate::*;

#[test]
fn each_colour_mode_gives_straight_rgba() {
    let rgba = File::new(2, 1).layer("a", LAYER).cel(on(0), 2, &[RED, [9, 8, 7, 100]]);
    assert_eq!(rgba.pixels(0), [RED, [9, 8, 7, 100]]);
    let grey = File { bits: 16, ..File::new(1, 1) }.layer("a", LAYER).cel(on(0), 1, &[[70_u8, 90]]);
    assert_eq!(grey.pixels(0), [[70, 70, 70, 90]]);
    let indexed = File::indexed(3, 1).palette(2, 0, &[RED, [1, 2, 3, 4]]).layer("a", LAYER);
    assert_eq!(indexed.cel(on(0), 3, &[0_u8, 1, 200]).pixels(0), [CLEAR, [1, 2, 3, 4], CLEAR]);
    assert_eq!(grey.read().color_mode(), ColorMode::Grayscale);
}

#[test]
fn the_transparent_index_is_a_colour_on_the_background_and_a_hole_elsewhere() {
    let file = File { transparent: 1, ..File::indexed(2, 1) }
        .palette(3, 0, &[RED, GREEN, BLUE])
        .layer("back", BACKGROUND)
        .layer("front", LAYER)
        .cel(on(0), 2, &[1_u8, 2])
        .cel(on(1), 2, &[1_u8, 0]);
    assert_eq!(file.pixels(0), [GREEN, RED]);
}

#[test]
fn an_indexed_file_with_only_the_old_palette_chunk_has_that_palette_opaque() {
    let shown = |kind, packets| {
        let file = File::indexed(2, 1).chunk(kind, packets).layer("a", LAYER);
        file.cel(on(0), 2, &[1_u8, 4]).pixels(0)
    };
    let two_packets = bytes![2_u16, 1_u8, 1_u8, [10_u8, 20, 30], 2_u8, 1_u8, [63_u8, 0, 32]];
    assert_eq!(shown(0x0004, two_packets.clone()), [[10, 20, 30, 255], [63, 0, 32, 255]]);
    for six_bits in [11, 0x0011] {
        assert_eq!(shown(six_bits, two_packets.clone())[1], [255, 0, 130, 255]);
    }
    let all_256 = bytes![1_u16, 0_u8, 0_u8, Vec::from_iter((0..=255_u8).map(|grey| [grey; 3]))];
    assert_eq!(shown(0x0004, all_256), [[1, 1, 1, 255], [4, 4, 4, 255]]);
}

#[test]
fn the_new_palette_outranks_the_old_and_a_later_frame_can_change_it() {
    let file = File::indexed(1, 1)
        .palette(2, 0, &[RED, [0, 255, 0, 9]])
        .chunk(0x0004, bytes![1_u16, 1_u8, 1_u8, [5_u8; 3]])
        .layer("a", LAYER)
        .cel(on(0), 1, &[1_u8])
        .frame(0)
        .palette(2, 1, &[BLUE])
        .link(on(0), 0);
    assert_eq!([file.pixels(0), file.pixels(1)], [[[0, 255, 0, 9]], [BLUE]]);
    assert_eq!(file.read().frames()[1].palette[..], [RED, BLUE]);
}

#[test]
fn a_cel_is_cut_to_the_canvas_whether_it_is_raw_or_compressed() {
    let file = File::new(2, 2)
        .layer("a", LAYER)
        .layer("b", LAYER)
        .layer("c", LAYER)
        .cel(At { place: [-1, -1], ..on(0) }, 2, &[RED, RED, RED, GREEN])
        .any_cel(At { place: [1, 1], ..on(1) }, 0, bytes![2_u16, 1_u16, BLUE, RED])
        .cel(At { place: [i16::MAX, i16::MIN], ..on(2) }, 1, &[RED]);
    assert_eq!(file.pixels(0), [GREEN, CLEAR, CLEAR, BLUE]);
}

#[test]
fn a_linked_cel_is_that_of_the_same_layer_in_the_target_frame() {
    let file = File::new(2, 1)
        .layer("a", LAYER)
        .layer("b", LAYER)
        .cel(on(1), 1, &[RED])
        .frame(0)
        .cel(on(1), 1, &[BLUE])
        .note("shared")
        .cel(on(0), 1, &[GREEN])
        .frame(0)
        .link(At { place: [1, 0], ..on(1) }, 1);
    assert_eq!(file.pixels(2), [CLEAR, BLUE]);
    let sprite = file.read();
    let cel = sprite.frames()[2].cel(1).unwrap();
    assert_eq!((cel.linked_to, &*cel.user_data.as_ref().unwrap().text), (Some(1), "shared"));
}

#[test]
fn opacities_of_layer_and_cel_multiply_unless_the_header_says_that_layers_have_none() {
    let shown = |flags| {
        let file = File { flags, ..File::new(1, 1) }.layer("a", Layer { opacity: 128, ..LAYER });
        file.cel(At { opacity: 128, ..on(0) }, 1, &[RED]).pixels(0)[0][3]
    };
    assert_eq!([shown(1), shown(0)], [64, 128]);
}

#[test]
fn hidden_layers_hidden_groups_and_references_are_left_out_unless_picked() {
    let file = File::new(4, 1)
        .layer("hidden", Layer { flags: 0, ..LAYER })
        .layer("shut", Layer { flags: 0, ..GROUP })
        .layer("inner", Layer { depth: 1, ..GROUP })
        .layer("deep", Layer { depth: 2, ..LAYER })
        .layer("traced", Layer { flags: 65, ..LAYER })
        .layer("plain", LAYER);
    let dot = |file: File, (layer, x)| file.cel(At { place: [x, 0], ..on(layer) }, 1, &[RED]);
    let sprite = [0, 3, 4, 5].into_iter().zip(0..).fold(file, dot).read();
    assert_eq!(sprite.image(0).unwrap().pixels(), [CLEAR, CLEAR, CLEAR, RED]);
    let picked = sprite.image_of(0, |layer| layer.name == "deep").unwrap();
    assert_eq!(picked.pixels(), [CLEAR, RED, CLEAR, CLEAR]);
    let parents = Vec::from_iter(sprite.layers().iter().map(|layer| layer.parent));
    assert_eq!(parents, [None, None, Some(1), Some(2), None, None]);
}

#[test]
fn a_group_has_its_own_opacity_and_mode_only_if_the_header_says_so() {
    let shown = |flags, group| {
        let file = File { flags, ..File::new(1, 1) }.layer("under", LAYER).layer("group", group);
        let file = file.layer("low", MEMBER).layer("high", MEMBER).cel(on(0), 1, &[WHITE]);
        file.cel(on(2), 1, &[RED]).cel(on(3), 1, &[BLUE]).pixels(0)[0]
    };
    // Old files have 0 there.
    assert_eq!(shown(1, Layer { opacity: 0, ..GROUP }), BLUE);
    // The members fade as one, so no red shows through.
    assert_eq!(shown(3, Layer { opacity: 51, ..GROUP }), [204, 204, 255, 255]);
    assert_eq!(shown(3, Layer { mode: 10, ..GROUP }), [255, 255, 0, 255]);
}

#[test]
fn a_z_index_moves_a_cel_by_layers_wins_a_tie_and_never_passes_the_background() {
    let top = |bottom: Layer, z: [i16; 3]| {
        let file = File::new(1, 1).layer("a", bottom).layer("b", LAYER).layer("empty", GROUP);
        let cels = [(0, RED), (1, GREEN), (3, BLUE)].into_iter().zip(z);
        let add = |file: File, ((layer, color), z)| file.cel(At { z, ..on(layer) }, 1, &[color]);
        cels.fold(file.layer("c", LAYER), add).pixels(0)[0]
    };
    assert_eq!(top(LAYER, [0, 1, 0]), BLUE);
    assert_eq!(top(LAYER, [0, 2, 0]), GREEN);
    assert_eq!(top(LAYER, [0, 0, -2]), GREEN);
    assert_eq!(top(LAYER, [3, 0, 0]), RED);
    assert_eq!(top(BACKGROUND, [3, 0, 0]), BLUE);
}

#[test]
fn in_a_group_that_is_painted_apart_a_z_index_stays_within_it() {
    let top = |flags| {
        let file = File { flags, ..File::new(1, 1) }.layer("group", GROUP).layer("in", MEMBER);
        let file = file.layer("out", LAYER).cel(At { z: 9, ..on(1) }, 1, &[RED]);
        file.cel(on(2), 1, &[BLUE]).pixels(0)[0]
    };
    assert_eq!([top(1), top(3)], [RED, BLUE]);
}

#[test]
fn a_tile_is_flipped_each_way_and_one_that_the_set_lacks_is_empty() {
    let tileset = [[CLEAR; 4], [RED, GREEN, BLUE, WHITE]].concat();
    let shown = |tile| {
        let file = File::new(2, 2).tileset([2, 2], &tileset).layer("map", TILEMAP);
        file.tiles(At { place: [-2, -2], ..on(0) }, 2, &[1, 1, 1, tile]).pixels(0)
    };
    assert_eq!(shown(1), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(shown(1 | ACROSS), [GREEN, RED, WHITE, BLUE]);
    assert_eq!(shown(1 | DOWN), [BLUE, WHITE, RED, GREEN]);
    assert_eq!(shown(1 | DIAGONAL), [RED, BLUE, GREEN, WHITE]);
    // A quarter turn clockwise.
    assert_eq!(shown(1 | DIAGONAL | ACROSS), [BLUE, RED, WHITE, GREEN]);
    assert_eq!([0, 2, u32::MAX].map(shown), [[CLEAR; 4]; 3]);
}

#[test]
fn an_oblong_tile_that_is_flipped_about_its_diagonal_is_cut_to_a_square() {
    let file = File::new(2, 1).tileset([2, 1], &[CLEAR, CLEAR, RED, GREEN]).layer("map", TILEMAP);
    assert_eq!(file.tiles(on(0), 1, &[1 | DIAGONAL]).pixels(0), [RED, CLEAR]);
}

#[test]
fn chunks_layers_and_fields_from_a_newer_editor_are_passed_over() {
    let file = File::new(1, 1)
        .layer("sound", Layer { kind: 9, ..LAYER })
        .chunk(0x2004, bytes![1_u16, [0_u16; 4], 99_u16, 255_u8, [0_u8; 3], "a", "a later field"])
        .chunk(0x3000, bytes!["what"])
        .note("of the unknown chunk")
        .any_cel(on(0), 7, bytes!["noise"])
        .cel(on(1), 1, &[RED])
        .any_cel(on(1), 7, bytes!["noise"]);
    let sprite = file.read();
    assert_eq!((sprite.layers()[0].kind, file.pixels(0)), (LayerKind::Unknown, vec![RED]));
    assert_eq!(sprite.layers()[1].user_data, UserData::default());
}

#[test]
fn tile_0_is_empty_whatever_its_pixels_unless_the_file_is_an_early_one() {
    let start =
        || File { transparent: 2, ..File::indexed(3, 1) }.palette(3, 0, &[RED, GREEN, BLUE]);
    let shown = |file: File, flags| {
        file.layer("map", Layer { flags, ..TILEMAP }).tiles(on(0), 3, &[0, 1, u32::MAX]).pixels(0)
    };
    let later = start().tileset([1, 1], &[0_u8, 1]);
    assert_eq!(shown(later.clone(), LAYER.flags), [CLEAR, GREEN, CLEAR]);
    assert_eq!(shown(later, BACKGROUND.flags), [BLUE, GREEN, BLUE]);

    let packed = zlib(&[0, 1]);
    let early =
        bytes![0_u32, 2_u32, 2_u32, [1_u16; 2], [0_u8; 16], "", packed.len() as u32, packed];
    assert_eq!(shown(start().chunk(0x2023, early), LAYER.flags), [RED, GREEN, CLEAR]);
}
