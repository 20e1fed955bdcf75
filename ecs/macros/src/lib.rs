//! The derive macros of `warpweft-ecs`. Use them through that crate, which documents their traits.

#![forbid(unsafe_code)]

mod bundle;
mod component;
mod fields;
mod handling;
mod inspect;
mod marker;
mod param;
mod query;
mod shape;
mod walk;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

fn expand(
    input: TokenStream,
    derive: fn(&DeriveInput) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    derive(&parse_macro_input!(input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a type a component.
///
/// | `#[component(..)]` | Does |
/// |---|---|
/// | `sparse` | keeps it in a sparse set |
/// | `immutable` | refuses `&mut` to it |
/// | `requires(A, B = value)` | inserts `A::default()` and `value` with it, where the entity lacks them |
/// | `link` | makes it an immutable `Link` to the entity in its first field |
/// | `covered` | says that checkpoints copy it and checksums hash it. That is the default, and a generic type must say so to get the bounds |
/// | `cosmetic` | leaves it out of checksums |
/// | `left_out` | leaves a sparse component out of checkpoints too |
///
/// It is copied by `Copy` or `Clone` if it has them. It is hashed by `Inspect` if it has that, and
/// otherwise by those of its fields that have it and are not marked `#[inspect(skip)]`.
#[proc_macro_derive(Component, attributes(component, inspect))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    expand(input, component::derive)
}

/// Makes a type a resource. `#[resource(..)]` takes `covered`, `cosmetic` or `left_out`, as for a
/// component.
#[proc_macro_derive(Resource, attributes(resource, inspect))]
pub fn derive_resource(input: TokenStream) -> TokenStream {
    expand(input, marker::resource)
}

/// Makes a type an event. `#[event(..)]` takes `covered`, `cosmetic` or `left_out`, as for a
/// component. Presentation knows an event by the fields marked `#[event(key)]`, or else by all.
#[proc_macro_derive(Event, attributes(event, inspect))]
pub fn derive_event(input: TokenStream) -> TokenStream {
    expand(input, marker::event)
}

/// Lets a world hash a type, and replace the handles in it, field by field. `#[inspect(skip)]`
/// leaves a field out.
#[proc_macro_derive(Inspect, attributes(inspect))]
pub fn derive_inspect(input: TokenStream) -> TokenStream {
    expand(input, inspect::derive)
}

/// Makes a struct of components and bundles a bundle. The struct itself cannot implement `Drop`.
#[proc_macro_derive(Bundle)]
pub fn derive_bundle(input: TokenStream) -> TokenStream {
    expand(input, bundle::derive)
}

/// Makes a struct of query terms a query term. It may have one lifetime, for its references.
///
/// Its read-only and slice forms are structs with the same field names. A struct counts as writing
/// if a field's type says `mut` or `Mut`; if it writes only through a nested struct or an alias,
/// add `#[query(mutable)]`.
///
/// A `Has<T>` term is a field `#[query(has = T)] name: bool`. The components that the struct names
/// must be as visible as it is.
#[proc_macro_derive(QueryData, attributes(query))]
pub fn derive_query_data(input: TokenStream) -> TokenStream {
    expand(input, query::derive)
}

/// Makes a struct of system parameters a system parameter. It has one lifetime, which its fields
/// use; references inside a field's query are written `&'static`.
#[proc_macro_derive(SystemParam)]
pub fn derive_system_param(input: TokenStream) -> TokenStream {
    expand(input, param::derive)
}

/// Stores each field of a struct of plain numbers as a component of its own, so that a walk sees
/// each field as a slice.
///
/// For `struct Position { x: f32, y: f32 }` it makes the components `PositionX` and `PositionY`,
/// makes `Position` a bundle of them, and makes the query terms `PositionRef` and `PositionMut`,
/// whose fields `x` and `y` are references to the numbers, or slices of them.
/// `#[fields(cosmetic)]` leaves them out of checksums.
#[proc_macro_derive(Fields, attributes(fields))]
pub fn derive_fields(input: TokenStream) -> TokenStream {
    expand(input, fields::derive)
}
