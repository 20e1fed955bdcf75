//! What the derives have in common: a struct's fields, as nested pairs that the tuple
//! implementations can take, however many there are.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput, Error, Fields, GenericParam, Generics, Ident, Lifetime, Result};

/// The path of the ECS crate.
pub(crate) fn ecs() -> TokenStream {
    #[cfg(feature = "facade")]
    if proc_macro_crate::crate_name("warpweft-ecs").is_err()
        && let Ok(proc_macro_crate::FoundCrate::Name(facade)) =
            proc_macro_crate::crate_name("warpweft")
    {
        let facade = format_ident!("{facade}");
        return quote!(::#facade::ecs);
    }
    quote!(::warpweft_ecs)
}

pub(crate) fn struct_fields<'a>(input: &'a DeriveInput, derive: &str) -> Result<&'a Fields> {
    match &input.data {
        Data::Struct(data) => Ok(&data.fields),
        _ => Err(Error::new_spanned(
            &input.ident,
            format!("`{derive}` can be derived only for a struct"),
        )),
    }
}

/// `(a, (b, (c, ())))`, which serves as a type, a value or a pattern.
pub(crate) fn nest(items: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    let items: Vec<_> = items.into_iter().collect();
    items.iter().rev().fold(quote!(()), |rest, item| quote!((#item, #rest)))
}

/// A variable for each field.
pub(crate) fn bindings(fields: &Fields) -> Vec<Ident> {
    (0..fields.len())
        .map(|index| format_ident!("field_{index}", span = Span::mixed_site()))
        .collect()
}

/// `path { a: field_0, b: field_1 }`, which serves as a value or a pattern, for a tuple struct too.
pub(crate) fn braced(path: impl ToTokens, fields: &Fields) -> TokenStream {
    let (members, bindings) = (fields.members(), bindings(fields));
    quote!(#path { #(#members: #bindings),* })
}

/// Refuses a second lifetime.
pub(crate) fn at_most_one_lifetime(input: &DeriveInput, derive: &str) -> Result<()> {
    match input.generics.lifetimes().nth(1) {
        Some(second) => {
            Err(Error::new_spanned(second, format!("a `{derive}` struct has one lifetime at most")))
        }
        None => Ok(()),
    }
}

/// The struct's type, with `lifetime` in place of its own.
pub(crate) fn with_lifetime(name: &Ident, generics: &Generics, lifetime: &Lifetime) -> TokenStream {
    let arguments = generics.params.iter().map(|param| match param {
        GenericParam::Lifetime(_) => lifetime.to_token_stream(),
        GenericParam::Type(param) => param.ident.to_token_stream(),
        GenericParam::Const(param) => param.ident.to_token_stream(),
    });
    quote!(#name<#(#arguments),*>)
}

/// The lifetime that generated items use, which no struct is likely to have.
pub(crate) fn fresh_lifetime() -> Lifetime {
    Lifetime::new("'__item", Span::call_site())
}

/// The generics, with one more `where` clause.
pub(crate) fn bounded(generics: &Generics, predicate: TokenStream) -> Result<Generics> {
    let mut generics = generics.clone();
    generics.make_where_clause().predicates.push(syn::parse2(predicate)?);
    Ok(generics)
}
