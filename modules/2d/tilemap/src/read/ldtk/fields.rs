//! The fields of levels and entities.

use glam::IVec2;
use warpweft_assets::LoadError;

use super::Reader;
use crate::read::Record;
use crate::read::document::Node;
use crate::{ObjectRef, Properties, Value};

impl Reader<'_> {
    pub(super) fn fields(&self, owner: &Record) -> Result<Properties, LoadError> {
        let mut properties = Properties::default();
        for node in owner.items("fieldInstances")? {
            let field = node.record()?;
            let (name, kind) = (field.need::<String>("__identifier")?, field.text("__type")?);
            let item_kind = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
            let value = match (field.get("__value"), item_kind) {
                (None, _) => Value::Null,
                (Some(node), None) => self.value(&kind, node)?,
                (Some(node), Some(kind)) => {
                    let items = node.items()?;
                    let each = size_of::<Value>() + kind.len();
                    self.session.budget.memory(items.len().saturating_mul(each))?;
                    let values = items.into_iter().map(|item| self.value(kind, item));
                    Value::List(values.collect::<Result<_, _>>()?)
                }
            };
            self.session.budget.memory(properties.weight_of_next(&name))?;
            properties.set(name, value);
        }
        Ok(properties)
    }

    fn value(&self, kind: &str, node: Node) -> Result<Value, LoadError> {
        Ok(match (kind, kind.split_once('.')) {
            _ if node.is_null() => Value::Null,
            ("Int", _) => Value::Int(node.parse()?),
            ("Float", _) => Value::Float(node.parse()?),
            ("Bool", _) => Value::Bool(node.parse()?),
            ("Color", _) => Value::Color(node.parse()?),
            ("FilePath", _) => self.session.file_value(&self.resolve(&node.text()?))?,
            ("Point", _) => {
                let point = node.record()?;
                Value::Cell(IVec2::new(point.need("cx")?, point.need("cy")?))
            }
            ("Tile", _) => (self.definitions.rectangle(&node.record()?)?)
                .map_or(Value::Null, |(tile, region)| Value::Tile { tile, region }),
            ("EntityRef", _) => {
                let target = node.record()?;
                let (object, level) = (target.need("entityIid")?, target.opt("levelIid")?);
                Value::Object(ObjectRef { object, level })
            }
            (_, Some(("LocalEnum" | "ExternEnum", kind))) => {
                Value::Enum { kind: kind.into(), value: node.parse()? }
            }
            // A type from a later LDtk is kept as its JSON.
            _ => Value::Text(node.text()?.into()),
        })
    }
}
