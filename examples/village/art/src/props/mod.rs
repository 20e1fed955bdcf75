//! Everything that stands still, packed on one sheet with a slice for each.
//!
//! A prop's pivot is the middle of its bottom edge. Further slices, named `prop/part`, tell the game
//! more of it: see `docs/village.md`.

mod buildings;
mod cave;
mod furniture;
mod hud;
mod items;
mod plants;
mod yard;

use crate::files::aseprite::Slice;
use crate::sketch::Sketch;

const SHEET_WIDTH: i32 = 512;

struct Prop {
    name: &'static str,
    sketch: Sketch,
    /// Pictures of their own, each with the point of it that lies on the prop's pivot.
    parts: Vec<(&'static str, Sketch, [i32; 2])>,
    /// Rectangles of the prop's own picture.
    marks: Vec<(&'static str, [i32; 4])>,
}

impl Prop {
    fn new(name: &'static str, sketch: Sketch) -> Self {
        Self { name, sketch, parts: Vec::new(), marks: Vec::new() }
    }

    fn outlined(name: &'static str, sketch: &Sketch) -> Self {
        Self::new(name, sketch.outlined())
    }

    fn drawn(name: &'static str, rows: &str) -> Self {
        Self::outlined(name, &Sketch::drawn(rows))
    }

    fn with_mark(mut self, name: &'static str, area: [i32; 4]) -> Self {
        self.marks.push((name, area));
        self
    }

    /// Marks the whole of it.
    fn that_is(self, name: &'static str) -> Self {
        let whole = [0, 0, self.sketch.width, self.sketch.height];
        self.with_mark(name, whole)
    }

    /// The ground on which nothing else can stand.
    fn with_foot(self, width: i32, height: i32) -> Self {
        let corner = [(self.sketch.width - width) / 2, self.sketch.height - height];
        self.with_mark("foot", [corner[0], corner[1], width, height])
    }

    /// It falls a little to the right, away from the sun.
    fn with_shadow(mut self, width: i32, height: i32) -> Self {
        let pivot = [width / 2 - 1 - width / 16, height / 2 + 2];
        self.parts.push(("shadow", Sketch::shadow(width, height), pivot));
        self
    }

    /// A picture of the same size that is laid over it.
    fn with_overlay(mut self, name: &'static str, overlay: Sketch) -> Self {
        let pivot = [overlay.width / 2, overlay.height];
        self.parts.push((name, overlay, pivot));
        self
    }
}

pub(crate) struct Sheet {
    pub(crate) sketch: Sketch,
    pub(crate) slices: Vec<Slice>,
    /// How many of the slices, from the start, can be placed on a map.
    placeable: usize,
}

impl Sheet {
    pub(crate) fn new() -> Self {
        let placeable =
            [buildings::all(), plants::all(), yard::all(), furniture::all(), cave::all()];
        let mut props = Vec::from_iter(placeable.into_iter().flatten());
        let placeable = props.len();
        props.extend(hud::all().into_iter().chain(items::all()));

        let (mut pictures, mut slices, mut more) = (Vec::new(), Vec::new(), Vec::new());
        let [mut x, mut y, mut bottom] = [0; 3];
        let mut place = |sketch: Sketch| {
            if x + sketch.width > SHEET_WIDTH {
                (x, y) = (0, bottom + 1);
            }
            let area = [x, y, sketch.width, sketch.height];
            (x, bottom) = (x + sketch.width + 1, bottom.max(y + sketch.height));
            pictures.push((area, sketch));
            area
        };
        for Prop { name, sketch, parts, marks } in props {
            let area = place(sketch);
            slices.push(Slice { name: name.into(), area, pivot: [area[2] / 2, area[3]] });
            for (part, sketch, pivot) in parts {
                more.push(Slice { name: format!("{name}/{part}"), area: place(sketch), pivot });
            }
            for (mark, [x, y, width, height]) in marks {
                let area = [area[0] + x, area[1] + y, width, height];
                more.push(Slice { name: format!("{name}/{mark}"), area, pivot: [0, 0] });
            }
        }
        slices.extend(more);
        let mut sketch = Sketch::new(SHEET_WIDTH, bottom);
        pictures.iter().for_each(|([x, y, ..], picture)| sketch.paste(*x, *y, picture));
        Self { sketch, slices, placeable }
    }

    pub(crate) fn placeable(&self) -> &[Slice] {
        &self.slices[..self.placeable]
    }

    /// Its place among the placeable slices, and itself.
    pub(crate) fn find(&self, name: &str) -> (usize, &Slice) {
        let mut slices = self.placeable().iter().enumerate();
        slices.find(|(_, slice)| slice.name == name).expect("maps name known props")
    }
}
