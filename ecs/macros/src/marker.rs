//! `Resource` and `Event`, and what they share with `Component`. None asks anything of a type's
//! fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{DeriveInput, Generics, Result};

use crate::handling::{self, Coverage};
use crate::shape::{bounded, ecs};
use crate::walk::{Walk, is_marked};

pub(crate) fn resource(input: &DeriveInput) -> Result<TokenStream> {
    let coverage = options(input, "resource", no_other_option)?;
    let items = handling::method(input, coverage, None)?;
    Ok(implement(input, &generics(input, coverage)?, quote!(Resource), items))
}

pub(crate) fn event(input: &DeriveInput) -> Result<TokenStream> {
    let coverage = options(input, "event", no_other_option)?;
    let key = Walk::new(input, |field| is_marked(&field.attrs, "event", "key"))?;
    let items = handling::method(input, coverage, key.filter(|key| key.parts().next().is_some()))?;
    Ok(implement(input, &generics(input, coverage)?, quote!(Event), items))
}

pub(crate) fn no_other_option(option: ParseNestedMeta) -> Result<()> {
    Err(option.error("expected `covered`, `cosmetic` or `left_out`"))
}

/// Reads each `#[name(..)]`. Options that state no coverage go to `other`.
pub(crate) fn options(
    input: &DeriveInput,
    name: &str,
    mut other: impl FnMut(ParseNestedMeta) -> Result<()>,
) -> Result<Coverage> {
    let mut coverage = Coverage::Unstated;
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident(name)) {
        attribute.parse_nested_meta(|option| match coverage.parse(&option)? {
            true => Ok(()),
            false => other(option),
        })?;
    }
    Ok(coverage)
}

pub(crate) fn generics(input: &DeriveInput, coverage: Coverage) -> Result<Generics> {
    let threadsafe = quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static);
    bounded(&coverage.bounds(input)?, threadsafe)
}

pub(crate) fn implement(
    input: &DeriveInput,
    generics: &Generics,
    marker: TokenStream,
    items: TokenStream,
) -> TokenStream {
    let (ecs, name) = (ecs(), &input.ident);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #parameters #ecs::#marker for #name #arguments #bounds { #items }
    }
}
