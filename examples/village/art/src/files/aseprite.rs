//! Aseprite's own format: one RGBA layer, with the palette, tags and slices.

use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;

use crate::palette::ALL;
use crate::sketch::Sketch;

pub(crate) struct Tag {
    name: String,
    milliseconds: usize,
    frames: Vec<Sketch>,
    /// None at all is for ever.
    repeats: usize,
}

impl Tag {
    pub(crate) fn new(
        name: impl Into<String>,
        milliseconds: usize,
        frames: impl IntoIterator<Item = Sketch>,
    ) -> Self {
        Self { name: name.into(), milliseconds, frames: Vec::from_iter(frames), repeats: 0 }
    }

    pub(crate) fn once(self) -> Self {
        Self { repeats: 1, ..self }
    }
}

pub(crate) struct Slice {
    pub(crate) name: String,
    pub(crate) area: [i32; 4],
    /// From the area's corner.
    pub(crate) pivot: [i32; 2],
}

/// Little-endian fields, one after another.
#[derive(Default)]
struct Fields(Vec<u8>);

impl Fields {
    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    fn zeros(self, count: usize) -> Self {
        self.bytes(&vec![0; count])
    }

    fn words(self, words: &[usize]) -> Self {
        words.iter().fold(self, |fields, &word| fields.bytes(&(word as u16).to_le_bytes()))
    }

    fn longs(self, longs: &[i32]) -> Self {
        longs.iter().fold(self, |fields, long| fields.bytes(&long.to_le_bytes()))
    }

    fn text(self, text: &str) -> Self {
        self.words(&[text.len()]).bytes(text.as_bytes())
    }

    /// A file, a frame and a chunk each begin with their own length and a number for their kind.
    fn framed(self, kind: usize) -> Vec<u8> {
        Self::default().longs(&[self.0.len() as i32 + 6]).words(&[kind]).bytes(&self.0).0
    }
}

pub(crate) fn file(tags: &[Tag], slices: &[Slice]) -> Vec<u8> {
    let frames = Vec::from_iter(
        tags.iter().flat_map(|tag| tag.frames.iter().map(|it| (it, tag.milliseconds))),
    );
    let size = [frames[0].0.width, frames[0].0.height].map(|side| side as usize);
    // 32 bits a pixel, layers with an opacity, square pixels and a grid of 16.
    let header =
        Fields::default().words(&[frames.len(), size[0], size[1], 32]).longs(&[1]).words(&[100]);
    let mut file =
        header.zeros(12).words(&[ALL.len()]).bytes(&[1, 1]).words(&[0, 0, 16, 16]).zeros(84);
    let mut chunks = vec![palette(), layer(), tag_list(tags)];
    chunks.extend(slices.iter().map(slice));
    for (sketch, milliseconds) in frames {
        chunks.push(cel(sketch, size));
        let frame =
            Fields::default().words(&[chunks.len(), milliseconds, 0]).longs(&[chunks.len() as i32]);
        file = file.bytes(&frame.bytes(&std::mem::take(&mut chunks).concat()).framed(0xf1fa));
    }
    file.framed(0xa5e0)
}

fn palette() -> Vec<u8> {
    let start = Fields::default().longs(&[ALL.len() as i32, 0, ALL.len() as i32 - 1]).zeros(8);
    ALL.iter()
        .fold(start, |fields, (_, it)| fields.words(&[0]).bytes(&[it.r, it.g, it.b, it.a]))
        .framed(0x2019)
}

fn layer() -> Vec<u8> {
    let visible_and_editable = 3;
    Fields::default()
        .words(&[visible_and_editable])
        .zeros(10)
        .bytes(&[255])
        .zeros(3)
        .text("Art")
        .framed(0x2004)
}

fn tag_list(tags: &[Tag]) -> Vec<u8> {
    let (mut fields, mut from) = (Fields::default().words(&[tags.len()]).zeros(8), 0);
    for Tag { name, frames, repeats, .. } in tags {
        fields = fields
            .words(&[from, from + frames.len() - 1])
            .zeros(1)
            .words(&[*repeats])
            .zeros(10)
            .text(name);
        from += frames.len();
    }
    fields.framed(0x2018)
}

fn slice(Slice { name, area, pivot }: &Slice) -> Vec<u8> {
    let (keys, has_pivot, frame) = (1, 2, 0);
    Fields::default()
        .longs(&[keys, has_pivot, 0])
        .text(name)
        .longs(&[frame])
        .longs(area)
        .longs(pivot)
        .framed(0x2022)
}

fn cel(sketch: &Sketch, size: [usize; 2]) -> Vec<u8> {
    let (mut packed, compressed_image) = (Vec::new(), 2);
    ZlibEncoder::new(sketch.bytes(), Compression::best())
        .read_to_end(&mut packed)
        .expect("it is in memory");
    Fields::default()
        .zeros(6)
        .bytes(&[255])
        .words(&[compressed_image])
        .zeros(7)
        .words(&size)
        .bytes(&packed)
        .framed(0x2005)
}
