use crate::*;

#[test]
fn rectangles_keep_their_padding_from_each_other_and_the_edge_over_several_pages() {
    let (mut atlas, mut below, mut all) = (Atlas::new(128, 96).with_padding(2), dice(), Vec::new());
    for _ in 0..600 {
        let (width, height) = (1 + below(40), 1 + below(30));
        let packed = atlas.insert(width, height).unwrap();
        assert_eq!(packed.region().size(), vec2(width as f32, height as f32));
        all.push(packed);
        if below(3) == 0 {
            atlas.remove(all.swap_remove(below(all.len() as u32) as usize));
        }
    }
    let padded = |packed: &Packed| {
        let Region { x, y, width, height } = packed.region();
        let [x, y, width, height] = [x, y, width, height].map(f32::from);
        Rect::new(x - 2.0, y - 2.0, width + 4.0, height + 4.0)
    };
    for (at, one) in all.iter().enumerate() {
        assert_eq!(padded(one).intersection(Rect::new(0.0, 0.0, 128.0, 96.0)), padded(one));
        for other in all[..at].iter().filter(|other| other.page() == one.page()) {
            assert_eq!(padded(one).intersection(padded(other)).size().element_product(), 0.0);
        }
    }
    assert!(atlas.page_count() > 5);
}

#[test]
fn what_cannot_be_placed_is_refused_with_the_reason() {
    let mut atlas = Atlas::new(64, 64).with_max_pages(1);
    for size in [[63, 1], [0, 5], [u32::MAX, u32::MAX]] {
        assert_eq!(
            atlas.insert(size[0], size[1]),
            Err(StageError::DoesNotFit { size, page: [64, 64] })
        );
    }
    assert_eq!(atlas.insert(62, 62).unwrap().region(), Region::new(1, 1, 62, 62));
    assert_eq!(atlas.insert(1, 1), Err(StageError::AtlasFull { limit: 1 }));
}
