//! Components as lines of text, and text back into them, by way of their codecs.

use serde_json::Value;
use warpweft_ecs::{Codecs, Entity, SnapshotError, World};

/// The most values shown of one component.
const MOST_VALUES: usize = 64;
/// Up to this many numbers, as in a vector, are shown together.
const SHORT_LIST: usize = 4;

/// One value within a component.
#[derive(Clone)]
pub(super) struct Leaf {
    /// The name of the component's codec.
    pub(super) codec: String,
    /// Where it is in the component, as a JSON pointer.
    pointer: String,
    /// The same, as it would be written in code.
    pub(super) name: String,
    pub(super) text: String,
    /// A string is shown and typed as it is, and anything else as JSON.
    pub(super) is_string: bool,
}

/// Why a value cannot be shown or set.
#[derive(Debug, thiserror::Error)]
pub(super) enum ValueError {
    #[error(transparent)]
    Codec(#[from] SnapshotError),
    #[error("it has no form as text: {0}")]
    Unwritable(serde_json::Error),
    #[error("type a value such as 1.5, true, null or [1, 2]: {0}")]
    Unreadable(serde_json::Error),
    #[error("that number is too large")]
    TooLarge,
    #[error("the component no longer has that value")]
    Gone,
}

impl Leaf {
    /// Whether the two are of one place, whatever they hold.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.codec == other.codec && self.pointer == other.pointer
    }

    /// Sets it, or changes nothing. The component's other values are as they are now, and not as
    /// they were shown.
    pub(super) fn set(
        &self,
        text: &str,
        codecs: &Codecs,
        world: &mut World,
        entity: Entity,
    ) -> Result<(), ValueError> {
        let typed = match self.is_string {
            true => text.into(),
            false => serde_json::from_str(text).map_err(ValueError::Unreadable)?,
        };
        if !fits(&typed) {
            return Err(ValueError::TooLarge);
        }
        let mut whole = read(codecs, world, entity, &self.codec)?;
        *whole.pointer_mut(&self.pointer).ok_or(ValueError::Gone)? = typed;
        Ok(codecs.insert(world, entity, &self.codec, whole)?)
    }
}

/// The values of an entity's component. A tag has none.
pub(super) fn leaves(
    codecs: &Codecs,
    world: &World,
    entity: Entity,
    codec: &str,
) -> Result<Vec<Leaf>, ValueError> {
    let (whole, mut leaves) = (read(codecs, world, entity, codec)?, Vec::new());
    if !whole.is_null() {
        gather(&whole, String::new(), codec, &mut leaves);
    }
    Ok(leaves)
}

fn read(codecs: &Codecs, world: &World, entity: Entity, codec: &str) -> Result<Value, ValueError> {
    serde_json::to_value(codecs.get(world, entity, codec)?).map_err(ValueError::Unwritable)
}

fn gather(value: &Value, pointer: String, codec: &str, leaves: &mut Vec<Leaf>) {
    let mut descend = |key: &str, part| {
        let key = key.replace('~', "~0").replace('/', "~1");
        gather(part, format!("{pointer}/{key}"), codec, leaves);
        leaves.len() < MOST_VALUES
    };
    match value {
        Value::Object(parts) if !parts.is_empty() => {
            parts.iter().all(|(key, part)| descend(key, part));
        }
        Value::Array(parts) if parts.len() > SHORT_LIST || !parts.iter().all(Value::is_number) => {
            parts.iter().enumerate().all(|(index, part)| descend(&index.to_string(), part));
        }
        _ => {
            let (codec, is_string) = (codec.into(), value.is_string());
            let path = pointer.strip_prefix('/').unwrap_or("value");
            let name = path.replace('/', ".").replace("~1", "/").replace("~0", "~");
            leaves.push(Leaf { codec, pointer, name, text: text_of(value), is_string });
        }
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            format!("[{}]", Vec::from_iter(parts.iter().map(text_of)).join(", "))
        }
        // An `f32` arrives widened, and would show as 0.10000000149011612.
        Value::Number(number) if number.is_f64() => match number.as_f64() {
            Some(wide) if f64::from(wide as f32) == wide => format!("{:?}", wide as f32),
            _ => number.to_string(),
        },
        _ => value.to_string(),
    }
}

/// Serde would quietly make an infinity of a number that is too large for an `f32`.
fn fits(value: &Value) -> bool {
    match value {
        Value::Array(parts) => parts.iter().all(fits),
        Value::Object(parts) => parts.values().all(fits),
        _ => value.as_f64().is_none_or(|number| (number as f32).is_finite()),
    }
}
