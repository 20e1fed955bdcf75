//! Entities, as objects.

use glam::Vec2;
use warpweft_assets::LoadError;

use super::Reader;
use super::definitions::EntityDefinition;
use crate::MapObject;
use crate::read::Record;

impl Reader<'_> {
    pub(super) fn entities(&self, layer: &Record, id: &str) -> Result<Vec<MapObject>, LoadError> {
        let (nodes, unknown) = (layer.items("entityInstances")?, EntityDefinition::default());
        self.session
            .budget
            .memory(nodes.len().saturating_mul(size_of::<MapObject>() + id.len()))?;
        let each = nodes.iter().enumerate().map(|(index, node)| {
            let record = node.record()?;
            let definition = self.definitions.entities.get(&record.or("defUid", -1)?);
            let entity = self.entity(&record, definition.unwrap_or(&unknown))?;
            // There were no `iid`s until 1.0.
            let id = record.opt("iid")?.unwrap_or_else(|| format!("{id}-{index}"));
            Ok(MapObject { id, ..entity })
        });
        each.collect()
    }

    fn entity(
        &self,
        record: &Record,
        definition: &EntityDefinition,
    ) -> Result<MapObject, LoadError> {
        let tags = definition.tags.iter().map(|tag| size_of::<String>() + tag.len());
        self.session.budget.memory(tags.sum())?;
        let class = record.need::<String>("__identifier")?;
        let pivot = record.get("__pivot").map(|pivot| pivot.array()).transpose()?;
        let tile = self.definitions.picture(record, "__tile", definition.fit)?;
        Ok(MapObject {
            name: class.clone(),
            class,
            position: Vec2::from_array(record.node("px")?.array()?),
            size: record.vec2(["width", "height"], Vec2::ZERO)?,
            pivot: pivot.map_or(Vec2::ZERO, Vec2::from_array),
            shape: definition.shape.clone(),
            tile,
            opacity: if tile.is_some() { definition.tile_opacity } else { 1.0 },
            color: record.opt("__smartColor")?.or(definition.color),
            tags: definition.tags.clone(),
            properties: self.fields(record)?,
            ..MapObject::default()
        })
    }
}
