//! The derive macros of `warpweft-ecs`. Use them through that crate, which documents their traits.

#![forbid(unsafe_code)]

mod bundle;
mod fields;
mod marker;
mod param;
mod query;
mod shape;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

fn expand(
    input: TokenStream,
    derive: fn(&DeriveInput) -> syn::Result<proc_macro2::TokenStream>,
) -> TokenStream {
    derive(&parse_macro_input!(input)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Makes a type a component. `#[component(sparse)]` keeps it in a sparse set, and
/// `#[component(immutable)]` refuses `&mut` to it.
#[proc_macro_derive(Component, attributes(component))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    expand(input, marker::component)
}

/// Makes a type a resource.
#[proc_macro_derive(Resource)]
pub fn derive_resource(input: TokenStream) -> TokenStream {
    expand(input, marker::resource)
}

/// Makes a type an event.
#[proc_macro_derive(Event)]
pub fn derive_event(input: TokenStream) -> TokenStream {
    expand(input, marker::event)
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
#[proc_macro_derive(Fields)]
pub fn derive_fields(input: TokenStream) -> TokenStream {
    expand(input, fields::derive)
}
