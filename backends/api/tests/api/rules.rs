//! What the draw list refuses.

use std::ops::Range;

use warpweft_backend_api::Rule::*;
use warpweft_backend_api::*;

use crate::fixtures::*;

#[test]
fn sizes_are_within_the_limits() {
    let mut list = DrawList::default();
    for size in [0, (256 << 20) + 1, usize::MAX] {
        refused(
            list.create_buffer(BufferDesc::indices("odd", IndexFormat::U16, size)),
            Limit,
            "odd",
        );
    }
    refused(list.create_buffer(BufferDesc::indices("odd", IndexFormat::U32, 6)), DataLength, "odd");
    for size in [[0, 1], [1, 4097], [u32::MAX; 2]] {
        refused(list.create_texture(TextureDesc::new("odd", size)), Limit, "odd");
    }
    assert_eq!(list.commands().count(), 0);

    let mut list = DrawList::new(Capabilities::default().with_max_texture_size(u32::MAX));
    refused(list.create_texture(TextureDesc::new("vast", [u32::MAX; 2])), Limit, "1 GiB");
}

#[test]
fn what_needs_a_capability_is_unsupported_by_default() {
    let (mut list, target) = (DrawList::default(), TextureDesc::target("target", [1, 1]));
    for desc in [target.clone().with_samples(4), target.with_format(TextureFormat::Rgba16Float)] {
        assert!(matches!(list.create_texture(desc), Err(GpuError::Unsupported(_))));
    }
    assert!(matches!(
        list.read_pixels(&mut Notes::default(), Target::Screen),
        Err(GpuError::Unsupported(_))
    ));
}

#[test]
fn a_texture_is_made_only_for_what_its_format_can_do() {
    let (mut list, _) = sprites();
    let (plain, target) = (TextureDesc::new("odd", [1, 1]), TextureDesc::target("odd", [1, 1]));
    for desc in [
        plain.clone().with_format(TextureFormat::R32Float).with_filter(Filter::Linear),
        plain.clone().with_format(TextureFormat::Depth),
        plain.with_samples(4),
        target.clone().with_format(TextureFormat::Depth).with_mipmaps(true),
        target.clone().with_format(TextureFormat::Rgba32Float),
        target.clone().with_samples(4).with_mipmaps(true),
    ] {
        refused(list.create_texture(desc), Usage, "odd");
    }
    refused(list.create_texture(target.with_samples(3)), Limit, "odd");
}

#[test]
fn writes_stay_inside_and_have_the_right_length() {
    let (mut list, Sprites { buffers: [corners, _], indices, textures: [atlas], .. }) = sprites();
    refused(list.write_buffer(corners, 4, &[0_u8; 32]), OutOfRange, "corners");
    refused(list.write_buffer(corners, usize::MAX - 3, &[0_u8; 8]), OutOfRange, "corners");
    refused(list.write_buffer(corners, 2, &[0_u8; 2]), Alignment, "corners");
    refused(list.write_buffer(indices, 0, &[0_u16]), Alignment, "order");
    refused(list.write_buffer_with::<u32>(corners, 0, usize::MAX, |_| 0), OutOfRange, "corners");
    refused(list.write_buffer_with::<u32>(corners, 0, 2, |_| 3), DataLength, "corners");
    refused(
        list.write_buffer_shared(corners, 0, std::sync::Arc::new([0; 36])),
        OutOfRange,
        "corners",
    );
    refused(
        list.write_texture(atlas, TexelRect::new([3, 0], [2, 1]), &[0_u32; 2]),
        OutOfRange,
        "atlas",
    );
    refused(
        list.write_texture(atlas, TexelRect::new([u32::MAX, 0], [2, 1]), &[0_u32; 2]),
        OutOfRange,
        "atlas",
    );
    refused(
        list.write_texture(atlas, TexelRect::whole([4, 4]), &[0_u8; 63]),
        DataLength,
        "need 64",
    );
    refused(list.generate_mipmaps(atlas), Usage, "atlas");
    assert_eq!(list.commands().count(), 0);

    let depth = list
        .create_texture(TextureDesc::target("depth", [1, 1]).with_format(TextureFormat::Depth))
        .unwrap();
    refused(list.write_texture(depth, TexelRect::whole([1, 1]), &[0.0_f32]), Usage, "depth");
}

#[test]
fn a_pipeline_fits_its_shader() {
    let (mut list, Sprites { shader, .. }) = sprites();
    let layout = |format| {
        VertexLayout::per_vertex().with("corner", format).with("place", VertexFormat::Float2)
    };
    let (bare, good) = (PipelineDesc::new("odd", shader), layout(VertexFormat::Float2));
    let mut short = good.clone();
    short.stride = 12;
    for (desc, rule, thing) in [
        (bare.clone(), PipelineInterface, "corner"),
        (bare.clone().with_buffer(layout(VertexFormat::Uint32)), PipelineInterface, "corner"),
        (sprite_pipeline(shader).with_buffer(good.clone()), PipelineInterface, "corner"),
        (sprite_pipeline(shader).with_targets(&[]), PipelineInterface, "color"),
        (sprite_pipeline(shader).with_targets(&[TextureFormat::Depth]), PipelineInterface, "Depth"),
        (sprite_pipeline(shader).with_buffer(VertexLayout::per_instance()), Limit, "stride"),
        (bare.clone().with_buffer(good.clone().with_padding(usize::MAX)), Limit, "stride"),
        (bare.clone().with_buffer(good.with_padding(1)), Alignment, "odd"),
        (bare.with_buffer(short), OutOfRange, "place"),
    ] {
        refused(list.create_pipeline(desc), rule, thing);
    }
}

#[test]
fn the_attachments_of_a_pass_fit_each_other() {
    let (mut list, Sprites { textures: [atlas], .. }) = sprites();
    let [plain, small, depth, samples] = [
        TextureDesc::new("plain", [4, 4]),
        TextureDesc::target("small", [2, 2]),
        TextureDesc::target("depth", [4, 4]).with_format(TextureFormat::Depth),
        TextureDesc::target("samples", [4, 4]).with_samples(4),
    ]
    .map(|desc| list.create_texture(desc).unwrap());
    list.discard();
    let pass = PassDesc::new(atlas);
    for (desc, rule, thing) in [
        (PassDesc::new(plain), Usage, "plain"),
        (PassDesc::new(depth), Attachments, "depth"),
        (PassDesc::depth_only(atlas), Attachments, "atlas"),
        (pass.with_color(small), Attachments, "small"),
        (pass.with_color(samples), Attachments, "samples"),
        (pass.with_color(atlas), Attachments, "twice"),
        (pass.with_resolve(small), Attachments, "small"),
        (PassDesc::new(samples).with_resolve(Target::Screen), Attachments, "the screen"),
        (PassDesc::new(Target::Screen).with_depth(depth), Attachments, "depth"),
        ((0..4).fold(pass, |pass, _| pass.with_color(atlas)), Limit, "5"),
        (pass.with_clear([f32::NAN; 4]), NotFinite, "NaN"),
        (pass.with_depth(depth).with_clear_depth(2.0), OutOfRange, "depth"),
    ] {
        refused(list.begin_pass(desc), rule, thing);
    }
    assert_eq!(list.commands().count(), 0);
    refused(DrawList::default().begin_pass(PassDesc::new(Target::Screen)), TooEarly, "begin_frame");
}

#[test]
fn a_viewport_is_inside_and_a_scissor_is_cut_to_fit() {
    let (mut list, _) = sprites();
    let mut pass = list.begin_pass(PassDesc::new(Target::Screen)).unwrap();
    refused(pass.set_viewport(TexelRect::new([8, 0], [9, 9])), OutOfRange, "viewport");
    refused(pass.set_viewport(TexelRect::whole([0, 9])), OutOfRange, "viewport");
    pass.set_scissor(Some(TexelRect::new([10, 20], [u32::MAX; 2])));
    drop(pass);
    let cut = TexelRect::new([10, 9], [6, 0]);
    assert!(
        list.commands()
            .any(|command| matches!(command, Command::SetScissor { rect, .. } if rect == cut))
    );
}

#[test]
fn a_draw_gives_what_its_pipeline_needs() {
    let (mut list, sprites) = sprites();
    let [corners, places] = sprites.buffers;
    let (good, swapped) = (sprites.draw(), [sprites.indices, places]);
    let mut unindexed = good.clone();
    unindexed.indices = None;
    let mut past = good.clone();
    past.elements = 3..9;
    for (draw, rule, thing) in [
        (good.clone().with_buffers(&[]), Bindings, "sprites"),
        (good.clone().with_textures(&[]), Bindings, "sprite"),
        (good.clone().with_buffers(&swapped), Usage, "order"),
        (good.clone().with_indices(corners), Usage, "corners"),
        (good.clone().with_uniforms(&[1.0_f32; 3]), DataLength, "16 bytes"),
        (good.clone().with_uniforms(&[1.0, 1.0, f32::INFINITY, 1.0]), NotFinite, "tint"),
        (good.clone().with_instances(5..11), OutOfRange, "places"),
        (good.clone().with_instances(Range { start: 3, end: 2 }), OutOfRange, "3..2"),
        (unindexed, OutOfRange, "hold 4"),
        (past, OutOfRange, "order"),
    ] {
        refused(draw_to_screen(&mut list, draw), rule, thing);
    }
    draw_to_screen(&mut list, good.with_instances(5..10)).unwrap();
    list.discard();
    assert_eq!((list.stats().draws, list.stats().instances), (1, 5));
}

#[test]
fn only_the_indices_that_are_drawn_must_name_vertices() {
    let (mut list, sprites) = sprites();
    list.write_buffer(sprites.indices, 8, &[1_u16, 4]).unwrap();
    refused(draw_to_screen(&mut list, sprites.draw()), IndexOutOfRange, "vertex 4");
    let mut first_triangle = sprites.draw();
    first_triangle.elements = 0..3;
    draw_to_screen(&mut list, first_triangle).unwrap();

    list.write_buffer_with(sprites.indices, 8, 2, |slots: &mut [u16]| {
        slots.fill(3);
        2
    })
    .unwrap();
    draw_to_screen(&mut list, sprites.draw()).unwrap();
    list.write_buffer_shared(sprites.indices, 0, std::sync::Arc::new([9; 4])).unwrap();
    refused(draw_to_screen(&mut list, sprites.draw()), IndexOutOfRange, "order");
}

#[test]
fn a_draw_fits_its_pass_and_does_not_sample_it() {
    let (mut list, sprites) = sprites();
    refused(
        list.begin_pass(PassDesc::new(sprites.textures[0])).unwrap().draw(sprites.draw()),
        Feedback,
        "atlas",
    );

    let target = TextureDesc::target("other", [16, 9]);
    let [mask, depth, samples] = [
        target.clone().with_format(TextureFormat::R8),
        target.clone().with_format(TextureFormat::Depth),
        target.with_samples(4),
    ]
    .map(|desc| list.create_texture(desc).unwrap());
    for desc in [
        PassDesc::new(mask),
        PassDesc::new(Target::Screen).with_depth(depth),
        PassDesc::new(samples),
    ] {
        refused(list.begin_pass(desc).unwrap().draw(sprites.draw()), PipelineMismatch, "sprites");
    }
    refused(
        draw_to_screen(&mut list, sprites.draw().with_textures(&[depth])),
        Usage,
        "with_data_texture",
    );
    refused(
        draw_to_screen(&mut list, sprites.draw().with_textures(&[samples])),
        Usage,
        "multisampled",
    );
}

#[test]
fn only_what_has_been_submitted_is_read_back() {
    let (mut list, _) = sprites();
    let gpu = &mut Notes::default();
    refused(list.read_pixels(gpu, Target::Screen), TooEarly, "screen");
    let mask = list
        .create_texture(TextureDesc::new("mask", [1, 1]).with_format(TextureFormat::R8))
        .unwrap();
    refused(list.read_pixels(gpu, mask), TooEarly, "mask");
    list.submit(gpu).unwrap();
    refused(list.read_pixels(gpu, mask), Usage, "Rgba8");
}
