//! Laying copies of a picture along one axis.

/// Along each axis. A picture that needs more is too small to be a backdrop.
const MOST: f64 = 512.0;

/// The two ends of each copy that is in view, from the view's edge and in whole `grain`s.
pub(super) fn spans(
    start: f64,
    size: f32,
    repeats: bool,
    view: f32,
    grain: f32,
) -> impl Iterator<Item = [f32; 2]> {
    let [size, view, grain] = [size, view, grain].map(f64::from);
    let (first, count) = match repeats {
        true => (start.rem_euclid(size) - size, (view / size + 2.0).min(MOST)),
        false => (start, 1.0),
    };
    let edge = move |copy: u16| ((first + f64::from(copy) * size) / grain + 0.5).floor() * grain;
    let all = (0..count.ceil() as u16).map(move |copy| [edge(copy), edge(copy + 1)]);
    all.filter(move |&[from, to]| to > 0.0 && from < view).map(|ends| ends.map(|end| end as f32))
}
