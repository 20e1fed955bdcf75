//! JSON values that exporters write in more than one way.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};

use crate::{Name, Properties, Property};

/// A finite number, which may be in quotes.
#[derive(Clone, Copy, Default)]
pub(in crate::atlas) struct Number(pub(in crate::atlas) f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = match Value::deserialize(deserializer)?.0 {
            Property::Integer(number) => number as f64,
            Property::Unsigned(number) => number as f64,
            Property::Number(number) => number,
            Property::Text(text) => (text.trim().parse().ok().filter(|it: &f64| it.is_finite()))
                .ok_or_else(|| de::Error::invalid_value(Unexpected::Str(&text), &"a number"))?,
            _ => return Err(de::Error::custom("expected a number")),
        };
        Ok(Self(number.clamp(f32::MIN.into(), f32::MAX.into())))
    }
}

/// A whole number that `T` can hold. A fraction is rounded.
#[derive(Clone, Copy, Default)]
pub(in crate::atlas) struct Whole<T>(pub(in crate::atlas) T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Number(number) = Number::deserialize(deserializer)?;
        let fault = if number < 0.0 { "too far below 0" } else { "too large" };
        let whole = T::try_from(number.round() as i64).map(Self);
        whole.map_err(|_| de::Error::custom(format_args!("{number} is {fault} for this field")))
    }
}

/// True or false, which may be in quotes, or be 1 or 0.
#[derive(Clone, Copy)]
pub(in crate::atlas) struct Flag(pub(in crate::atlas) bool);

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let flag = match Value::deserialize(deserializer)?.0 {
            Property::Bool(flag) => Some(flag),
            Property::Integer(number @ (0 | 1)) => Some(number == 1),
            Property::Text(text) => text.to_ascii_lowercase().parse().ok(),
            _ => None,
        };
        flag.map(Self).ok_or_else(|| de::Error::custom("expected true or false"))
    }
}

/// A frame's name, which has no quotes where a script has numbered the frames.
pub(in crate::atlas) struct Label(pub(in crate::atlas) Name);

impl Label {
    pub(in crate::atlas) fn of(value: Property) -> Option<Name> {
        match value {
            Property::Text(text) => Some(text.into()),
            Property::Integer(number) => Some(number.to_string().into()),
            _ => None,
        }
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = Self::of(Value::deserialize(deserializer)?.0);
        name.map(Self).ok_or_else(|| de::Error::custom("expected a name"))
    }
}

/// An object's entries or an array's items, in the file's order, even if two have one key.
pub(in crate::atlas) struct Entries<T>(pub(in crate::atlas) Vec<(Option<Name>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Entries<T>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.map(|item| Ok((None, item?))).collect::<Result<_, _>>().map(Entries)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Entries<T>, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        let named = entries.map(|entry| entry.map(|(name, item)| (Some(name), item)));
        named.collect::<Result<_, _>>().map(Entries)
    }
}

/// Any value, as a property.
pub(in crate::atlas) struct Value(pub(in crate::atlas) Property);

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(Self)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Property;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Property, E> {
        Ok(Property::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Property, E> {
        Ok(Property::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Property, E> {
        Ok(Property::Integer(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Property, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Property, E> {
        Ok(Property::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Property, E> {
        Ok(Property::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Property, A::Error> {
        let items = std::iter::from_fn(|| items.next_element::<Value>().transpose());
        items.map(|item| Ok(item?.0)).collect::<Result<_, _>>().map(Property::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Property, A::Error> {
        let mut properties = Properties::new();
        while let Some((name, Value(value))) = entries.next_entry()? {
            properties.insert(name, value);
        }
        Ok(Property::Map(properties))
    }
}
