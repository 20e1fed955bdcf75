//! The image of a tileset, a tile or an image layer.

use glam::UVec2;
use warpweft_assets::{Image, LoadError};

use super::{Reader, data};
use crate::Picture;
use crate::read::Record;
use crate::read::document::Node;

impl Reader<'_> {
    pub(super) fn picture(&self, owner: &Record) -> Result<Option<Picture>, LoadError> {
        let element = if owner.is_json() { None } else { owner.child("image")? };
        let (record, [file, width, height, key]) = match &element {
            Some(element) => (element, ["source", "width", "height", "trans"]),
            None => (owner, ["image", "imagewidth", "imageheight", "transparentcolor"]),
        };
        let named = record.text(file)?;
        let inline = named.strip_prefix("data:").and_then(|uri| uri.split_once("base64,"));
        let picture = match (inline, record.get("data").filter(Node::is_element)) {
            (Some((_, letters)), _) => self.embedded(record.node, letters)?,
            (_, Some(data)) if named.is_empty() => self.embedded(data, &data.text()?)?,
            _ if named.is_empty() => return Ok(None),
            _ => {
                // Tiled writes -1 for the size of an image that it could not find.
                let side = |name| record.or(name, 0).map(|side: i32| side.max(0).cast_unsigned());
                let size = UVec2::new(side(width)?, side(height)?);
                self.session.picture(&record.resolve(&named), size)?
            }
        };
        let color_key = record.opt::<[u8; 4]>(key)?.map(|[r, g, b, _]| [r, g, b]);
        Ok(Some(Picture { color_key, ..picture }))
    }

    fn embedded(&self, node: Node, letters: &str) -> Result<Picture, LoadError> {
        let image = Image::decode(&data::base64(node, letters)?);
        self.session.embed(image.map_err(|cause| node.error(format_args!("this image: {cause}")))?)
    }
}
