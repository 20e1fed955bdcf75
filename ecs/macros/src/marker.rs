//! `Resource` and `Event`, and what they share with `Component`. None asks anything of a type's
//! fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::{Data, DeriveInput, Error, Field, Generics, Result};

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
    let is_key = |field: &Field| is_marked(&field.attrs, "event", "key");
    let key = Walk::new(input, is_key)?;
    if key.is_none() {
        refuse_keys(input, is_key)?;
    }
    let items = handling::method(input, coverage, key.filter(|key| key.parts().next().is_some()))?;
    Ok(implement(input, &generics(input, coverage)?, quote!(Event), items))
}

/// For a type that cannot be walked, where a key would do nothing.
fn refuse_keys(input: &DeriveInput, is_key: impl Fn(&Field) -> Result<bool>) -> Result<()> {
    let remedy = "a field of a union or a packed struct cannot be borrowed, and so cannot be a \
                  key; give the world a `Handling` with `with_key_fn`";
    let refuse = |field| match is_key(field)? {
        true => Err(Error::new_spanned(&input.ident, remedy)),
        false => Ok(()),
    };
    match &input.data {
        Data::Struct(data) => data.fields.iter().try_for_each(refuse),
        Data::Union(data) => data.fields.named.iter().try_for_each(refuse),
        Data::Enum(_) => Ok(()),
    }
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
