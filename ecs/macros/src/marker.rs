//! `Component`, `Resource` and `Event`, which ask nothing of a type's fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Result};

use crate::shape::{bounded, ecs};

pub(crate) fn component(input: &DeriveInput) -> Result<TokenStream> {
    let (mut storage, mut mutability) = (quote!(InTable), quote!(Mutable));
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("component")) {
        attribute.parse_nested_meta(|option| {
            if option.path.is_ident("sparse") {
                storage = quote!(InSparseSet);
            } else if option.path.is_ident("immutable") {
                mutability = quote!(Immutable);
            } else {
                return Err(option.error("expected `sparse` or `immutable`"));
            }
            Ok(())
        })?;
    }
    let ecs = ecs();
    implement(
        input,
        quote!(Component),
        quote!(type Storage = #ecs::#storage; type Mutability = #ecs::#mutability;),
    )
}

pub(crate) fn resource(input: &DeriveInput) -> Result<TokenStream> {
    implement(input, quote!(Resource), quote!())
}

pub(crate) fn event(input: &DeriveInput) -> Result<TokenStream> {
    implement(input, quote!(Event), quote!())
}

fn implement(input: &DeriveInput, marker: TokenStream, items: TokenStream) -> Result<TokenStream> {
    let (ecs, name) = (ecs(), &input.ident);
    let generics = bounded(
        &input.generics,
        quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static),
    )?;
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #ecs::#marker for #name #arguments #bounds { #items }
    })
}
