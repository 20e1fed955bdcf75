//! Custom properties.

use warpweft_assets::LoadError;

use super::Reader;
use crate::read::Record;
use crate::read::document::{Node, Scalar};
use crate::{ObjectRef, Properties, Value};

impl Reader<'_> {
    /// The properties of a map, a layer, a tile or anything else.
    pub(super) fn properties(&self, owner: &Record) -> Result<Properties, LoadError> {
        if let Some(values) = owner.get("properties").filter(Node::is_object) {
            return self.members(values, owner.get("propertytypes"));
        }
        let mut properties = Properties::default();
        for node in owner.list("properties", "property")? {
            let property = node.record()?;
            self.keep(&mut properties, property.text("name")?, self.stated(&property)?)?;
        }
        Ok(properties)
    }

    /// Values by name: the members of a class in JSON, and any properties there until Tiled 1.2, which
    /// had their `types` apart.
    pub(super) fn members(
        &self,
        values: Node,
        types: Option<Node>,
    ) -> Result<Properties, LoadError> {
        let (values, mut properties) = (values.record()?, Properties::default());
        let types = types.map(|types| types.record()).transpose()?.map(|types| types.fields);
        let types = std::collections::BTreeMap::from_iter(types.into_iter().flatten());
        for (name, node) in &values.fields {
            let value = match types.get(name) {
                Some(kind) => self.simple(&kind.text()?, *node, &values)?,
                None => self.untyped(*node)?,
            };
            self.keep(&mut properties, name.to_string(), value)?;
        }
        Ok(properties)
    }

    fn keep(
        &self,
        properties: &mut Properties,
        name: String,
        value: Value,
    ) -> Result<(), LoadError> {
        self.session.budget.memory(properties.weight_of_next(&name))?;
        properties.set(name, value);
        Ok(())
    }

    /// A property, or an item of a list.
    fn stated(&self, property: &Record) -> Result<Value, LoadError> {
        let (kind, class) = (property.text("type")?, property.text("propertytype")?);
        let (budget, node) = (&self.session.budget, property.get("value"));
        Ok(match (kind.as_str(), node) {
            ("class", _) => Value::Class {
                class,
                members: budget.nested(|| match node.filter(Node::is_object) {
                    Some(values) => self.members(values, None),
                    None => self.properties(property),
                })?,
            },
            ("list", _) => self.list(property.list("value", "item")?)?,
            (_, None) if property.is_json() => Value::Null,
            // XML has text of several lines inside the element.
            _ => match self.simple(&kind, node.unwrap_or(property.node), property)? {
                Value::Text(value) if !class.is_empty() => Value::Enum { kind: class, value },
                value => value,
            },
        })
    }

    /// A value that is not of its stated type is kept as text, since Tiled opens such maps.
    fn simple(&self, kind: &str, node: Node, document: &Record) -> Result<Value, LoadError> {
        let text = node.text()?;
        let typed = match kind {
            _ if node.is_array() || node.is_object() => return self.untyped(node),
            // LDtk's export to Tiled spells an empty field `null`.
            "int" | "float" | "bool" | "color" | "object" | "file"
                if matches!(&*text, "" | "null") =>
            {
                Some(Value::Null)
            }
            "int" => Scalar::from_text(&text).map(Value::Int),
            "float" => Scalar::from_text(&text).map(Value::Float),
            "bool" => Scalar::from_text(&text).map(Value::Bool),
            "color" => Scalar::from_text(&text).map(Value::Color),
            "object" => u32::from_text(&text).map(|id| match id {
                0 => Value::Null,
                _ => Value::Object(ObjectRef { object: id.to_string(), level: None }),
            }),
            // A URL is in no folder.
            "file" if text.contains("://") && !text.starts_with("file:") => Some((*text).into()),
            "file" => return self.session.file_value(&document.resolve(&text)),
            _ => return Ok(Value::Text(text.into())),
        };
        Ok(typed.unwrap_or_else(|| {
            let shown = &text[..text.floor_char_boundary(40)];
            self.session
                .warn(format_args!("`{shown}` in a property of type {kind} is kept as text"));
            Value::Text(text.into())
        }))
    }

    /// A JSON value whose type only the Tiled project knows.
    fn untyped(&self, node: Node) -> Result<Value, LoadError> {
        Ok(if node.is_object() {
            let members = self.session.budget.nested(|| self.members(node, None))?;
            Value::Class { class: String::new(), members }
        } else if node.is_array() {
            self.list(node.items()?)?
        } else {
            match &*node.text()? {
                text if node.is_string() => text.into(),
                "null" => Value::Null,
                "true" | "false" => Value::Bool(node.parse()?),
                number => {
                    number.parse().map(Value::Int).or_else(|_| node.parse().map(Value::Float))?
                }
            }
        })
    }

    fn list(&self, items: Vec<Node>) -> Result<Value, LoadError> {
        let item = |node: Node| match (node.is_element() || node.is_object()).then(|| node.record())
        {
            Some(Ok(item)) if node.is_element() || item.get("type").is_some() => self.stated(&item),
            Some(Err(error)) => Err(error),
            _ => self.untyped(node),
        };
        self.session.budget.memory(items.len() * size_of::<Value>())?;
        self.session.budget.nested(|| items.into_iter().map(item).collect()).map(Value::List)
    }
}
