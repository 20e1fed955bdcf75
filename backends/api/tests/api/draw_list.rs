//! What the draw list records.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use warpweft_backend_api::*;

use crate::fixtures::*;

#[test]
fn lists_can_be_shared_between_threads() {
    fn share(list: &(impl Send + Sync + std::fmt::Debug)) -> String {
        std::thread::scope(|scope| scope.spawn(|| format!("{list:?}")).join().unwrap())
    }
    assert!(share(&DrawList::default()).starts_with("DrawList"));
    assert!(share(&SoundList::default()).starts_with("SoundList"));
}

#[test]
fn a_frame_reaches_the_backend_in_order_and_once() {
    let (mut list, sprites) = sprites();
    list.write_buffer(sprites.buffers[1], 8, &[7_u8; 8]).unwrap();
    draw_to_screen(&mut list, sprites.draw().with_instances(0..10)).unwrap();
    draw_to_screen(&mut list, sprites.draw().with_instances(3..3)).unwrap();
    let expected = [
        "WriteBuffer",
        "ResizeScreen",
        "BeginPass",
        "Draw",
        "EndPass",
        "BeginPass",
        "EndPass",
        "EndFrame",
    ];
    assert_eq!(submit(&mut list).names, expected);

    let stats = list.stats();
    assert_eq!([stats.passes, stats.draws, stats.uploads, stats.uploaded_bytes], [2, 1, 1, 8]);
    assert_eq!([stats.buffers, stats.textures, stats.shaders, stats.pipelines], [3, 1, 1, 1]);
    assert_eq!(submit(&mut list).names, ["EndFrame"]);
}

#[test]
fn drawing_to_a_screen_of_no_size_is_skipped_and_then_resumes() {
    let (mut list, sprites) = sprites();
    for (size, draws) in [([0, 0], 0), ([16, 0], 0), ([16, 9], 1)] {
        list.begin_frame(size);
        let mut pass = list.begin_pass(PassDesc::new(Target::Screen)).unwrap();
        pass.set_viewport(TexelRect::whole(size)).unwrap();
        pass.set_scissor(None);
        pass.draw(sprites.draw()).unwrap();
        drop(pass);
        assert_eq!(submit(&mut list).names.len(), 1 + 6 * draws);
        assert_eq!(list.stats().draws, draws);
    }
}

#[test]
fn each_route_to_a_buffer_uploads_the_same_bytes() {
    let (mut list, Sprites { buffers: [_, places], .. }) = sprites();
    let shared = Arc::new(vec![5_u8; 8]);
    list.write_buffer(places, 4, &shared).unwrap();
    list.write_buffer_shared(places, 4, shared.clone()).unwrap();
    list.write_buffer_with(places, 4, 10, |room: &mut [[u8; 4]]| {
        room[..2].fill([5; 4]);
        2
    })
    .unwrap();
    assert_eq!(submit(&mut list).writes, vec![(4, vec![5; 8]); 3]);
    assert_eq!(Arc::strong_count(&shared), 1);
}

#[test]
fn each_route_to_a_texture_uploads_the_same_bytes() {
    let (mut list, Sprites { textures: [atlas], .. }) = sprites();
    let rect = TexelRect::new([1, 0], [3, 2]);
    list.write_texture(atlas, rect, &[[5_u8; 4]; 6]).unwrap();
    list.write_texture_with(atlas, rect, |room| room.fill(5)).unwrap();
    assert_eq!(submit(&mut list).writes, vec![(1, vec![5; 24]); 2]);
}

#[test]
fn a_panic_leaves_no_open_pass_and_no_half_written_upload() {
    let (mut list, sprites) = sprites();
    let write = || list.write_buffer_with::<u32>(sprites.buffers[0], 0, 2, |_| panic!("midway"));
    assert!(catch_unwind(AssertUnwindSafe(write)).is_err());
    let whole = TexelRect::whole([4, 4]);
    let write = || list.write_texture_with(sprites.textures[0], whole, |_| panic!("midway"));
    assert!(catch_unwind(AssertUnwindSafe(write)).is_err());
    let draw = || list.begin_pass(PassDesc::new(Target::Screen)).map(|_pass| panic!("midway"));
    assert!(catch_unwind(AssertUnwindSafe(draw)).is_err());
    assert_eq!(submit(&mut list).names, ["ResizeScreen", "BeginPass", "EndPass", "EndFrame"]);
}

#[test]
fn a_deleted_handle_stays_dead_when_its_index_is_reused() {
    let (mut list, sprites) = sprites();
    let [old] = sprites.textures;
    assert!(list.delete_texture(old));
    let new = list.create_texture(TextureDesc::new("new", [1, 1])).unwrap();
    assert_eq!(new.index(), old.index());
    assert!(
        !list.delete_texture(old) && list.texture(old).is_none() && list.texture(new).is_some()
    );
    refused(draw_to_screen(&mut list, sprites.draw()), Rule::DeadHandle, "texture");
}

#[test]
fn a_shader_takes_its_pipelines_with_it() {
    let (mut list, sprites) = sprites();
    assert!(list.delete_shader(sprites.shader));
    assert!(list.pipeline(sprites.pipeline).is_none());
    assert_eq!(submit(&mut list).names, ["DeletePipeline", "DeleteShader", "EndFrame"]);
}

#[test]
fn a_lost_context_kills_every_handle_and_what_was_waiting() {
    let (mut list, sprites) = sprites();
    draw_to_screen(&mut list, sprites.draw()).unwrap();
    list.lose_context();
    assert_eq!(list.context(), 1);
    assert!(list.buffer(sprites.indices).is_none() && list.texture(sprites.textures[0]).is_none());
    assert!(list.shader(sprites.shader).is_none() && list.pipeline(sprites.pipeline).is_none());
    refused(draw_to_screen(&mut list, sprites.draw()), Rule::DeadHandle, "pipeline");
    assert_eq!(
        submit(&mut list).names,
        ["DeleteAll", "ResizeScreen", "BeginPass", "EndPass", "EndFrame"]
    );
}

#[test]
fn every_broken_shader_is_reported_once_and_its_draws_are_left_out() {
    let (mut list, sprites) = sprites();
    let broken =
        ["one", "two"].map(|word| list.create_shader(sprite_shader().with_fragment(word)).unwrap());
    let mut draw = sprites.draw();
    draw.pipeline = list.create_pipeline(sprite_pipeline(broken[0])).unwrap();
    let outcome = list.submit(&mut Notes::default());
    assert!(matches!(&outcome, Err(GpuError::Several(errors)) if errors.len() == 2), "{outcome:?}");
    assert!(list.shader_failed(broken[1]) && !list.shader_failed(sprites.shader));

    draw_to_screen(&mut list, draw).unwrap();
    draw_to_screen(&mut list, sprites.draw()).unwrap();
    submit(&mut list);
    assert_eq!(list.stats().draws, 1);
}

#[test]
fn the_memory_of_a_burst_of_loading_is_given_back() {
    let mut list = DrawList::default();
    let buffer = list.create_buffer(BufferDesc::vertices("level", 20 << 20)).unwrap();
    list.write_buffer_with::<u8>(buffer, 0, 20 << 20, |room| room.len()).unwrap();
    let later = allocation_counter::measure(|| (0..700).for_each(|_| list.discard()));
    assert_eq!((later.count_total, later.bytes_current), (1, -(4 << 20)));
}

#[test]
fn a_screen_with_no_pixels_leaves_out_passes_that_have_depth_or_resolve_to_it() {
    let (mut list, _) = sprites();
    let target = TextureDesc::target("as large as the window was", [16, 9]);
    let depth = list.create_texture(target.clone().with_format(TextureFormat::Depth)).unwrap();
    let smooth = list.create_texture(target.with_samples(4)).unwrap();
    list.discard();

    let passes = [
        PassDesc::new(Target::Screen).with_depth(depth),
        PassDesc::new(smooth).with_resolve(Target::Screen),
    ];
    for (size, recorded) in [([0, 0], 0), ([16, 0], 0), ([16, 9], 2)] {
        list.begin_frame(size);
        passes.into_iter().for_each(|pass| drop(list.begin_pass(pass).unwrap()));
        list.discard();
        assert_eq!(list.stats().passes, recorded);
    }
}
