//! Text that is in no language yet.

use std::sync::Arc;

use warpweft_ecs::Inspect;
use warpweft_runtime::Name;

use crate::template::{COUNT, Placeholder};

/// Makes a [`Message`] that `warpweft extract-strings` finds.
///
/// A context goes before `=>`, and a plural after `|`. A plural's first argument is its `count`.
///
/// ```
/// use warpweft_i18n::{Languages, tr};
///
/// let english = Languages::default();
/// let text = |message| english.text(&message);
/// assert_eq!(text(tr!("door" => "Open")), "Open");
/// assert_eq!(text(tr!("{} beats {}", "Ada", 7)), "Ada beats 7");
/// assert_eq!(text(tr!("You find {item}", item = tr!("a key"))), "You find a key");
/// assert_eq!(text(tr!("{count} coin" | "{count} coins", count = 3)), "3 coins");
/// ```
#[macro_export]
macro_rules! tr {
    (@arguments $message:expr $(,)?) => { $message };
    (@arguments $message:expr, $name:ident = $value:expr $(, $($rest:tt)*)?) => {
        $crate::tr!(@arguments $message.with_named(stringify!($name), $value) $(, $($rest)*)?)
    };
    (@arguments $message:expr, $value:expr $(, $($rest:tt)*)?) => {
        $crate::tr!(@arguments $message.with($value) $(, $($rest)*)?)
    };
    ($context:literal => $($rest:tt)*) => { $crate::tr!($($rest)*).in_context($context) };
    ($source:literal | $plural:literal, count = $count:expr $(, $($rest:tt)*)?) => {
        $crate::tr!(
            @arguments $crate::Message::new($source).with_plural($plural, $count) $(, $($rest)*)?
        )
    };
    ($source:literal $(, $($rest:tt)*)?) => {
        $crate::tr!(@arguments $crate::Message::new($source) $(, $($rest)*)?)
    };
}

/// A source text and its arguments, for [`Languages`](crate::Languages) to write. [`tr!`] makes one.
///
/// Giving it arguments allocates. Cloning it does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Inspect)]
pub struct Message {
    pub(crate) key: Key,
    pub(crate) form: Form,
    arguments: Option<Arc<Arguments>>,
}

/// What a catalogue knows a message by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Inspect)]
pub(crate) struct Key {
    pub(crate) context: Option<Name>,
    pub(crate) source: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Inspect)]
pub(crate) enum Form {
    #[default]
    Verbatim,
    Singular,
    Plural(Name, i128),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Inspect)]
struct Arguments {
    positional: Vec<Argument>,
    named: Vec<(Name, Argument)>,
}

impl Message {
    /// A message whose source is known only at run time, such as a field of a map. It is translated,
    /// and may hold placeholders.
    pub fn new(source: impl Into<Name>) -> Self {
        Self { form: Form::Singular, ..Self::verbatim(source) }
    }

    /// Text that shows as it is, such as a player's name. It is not translated, has no placeholders,
    /// and is escaped as an argument is.
    pub fn verbatim(text: impl Into<Name>) -> Self {
        Self { key: Key { context: None, source: text.into() }, ..Self::default() }
    }

    /// Tells it apart from other messages with the same source.
    #[must_use]
    pub fn in_context(mut self, context: impl Into<Name>) -> Self {
        self.key.context = Some(context.into());
        self
    }

    /// Gives it a plural source, and the whole number that chooses the form and fills `{count}`.
    #[must_use]
    pub fn with_plural(self, plural: impl Into<Name>, count: impl TryInto<i128>) -> Self {
        Self { form: Form::Plural(plural.into(), count.try_into().unwrap_or(i128::MAX)), ..self }
    }

    /// Adds the next positional argument, for `{}` or `{0}`.
    #[must_use]
    pub fn with(mut self, value: impl Into<Argument>) -> Self {
        self.arguments_mut().positional.push(value.into());
        self
    }

    /// Sets the argument for `{name}`.
    #[must_use]
    pub fn with_named(mut self, name: impl Into<Name>, value: impl Into<Argument>) -> Self {
        let (name, named) = (name.into(), &mut self.arguments_mut().named);
        named.retain(|(other, _)| *other != name);
        named.push((name, value.into()));
        self
    }

    /// The text as the programmer wrote it.
    pub fn source(&self) -> &str {
        &self.key.source
    }

    fn arguments_mut(&mut self) -> &mut Arguments {
        Arc::make_mut(self.arguments.get_or_insert_default())
    }

    pub(crate) fn argument(&self, placeholder: Placeholder<'_>) -> Option<Value> {
        if let (COUNT, &Form::Plural(_, count)) = (placeholder, &self.form) {
            return Some(Value::Whole(count));
        }
        let Arguments { positional, named } = self.arguments.as_deref()?;
        let argument = match placeholder {
            Placeholder::Position(index) => positional.get(index)?,
            Placeholder::Name(name) => &named.iter().find(|(other, _)| *other == name)?.1,
        };
        Some(argument.0.clone())
    }
}

/// What fills a placeholder: text, a number, or another [`Message`], which is translated.
#[derive(Clone, Debug, PartialEq, Eq, Inspect)]
pub struct Argument(Value);

#[derive(Clone, Debug, PartialEq, Eq, Inspect)]
pub(crate) enum Value {
    Whole(i128),
    Message(Message),
}

macro_rules! arguments_from {
    ($($($ty:ty),* => |$value:ident| $made:expr;)*) => {$($(
        impl From<$ty> for Argument {
            fn from($value: $ty) -> Self {
                Self($made)
            }
        }
    )*)*};
}

arguments_from! {
    i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => |whole| Value::Whole(whole as i128);
    f32, f64, char => |value| Value::Message(Message::verbatim(value.to_string()));
    &str, &String => |text| Value::Message(Message::verbatim(Name::new(text)));
    String, Name, &Name => |text| Value::Message(Message::verbatim(text));
    Message => |message| Value::Message(message);
    &Message => |message| Value::Message(message.clone());
}
