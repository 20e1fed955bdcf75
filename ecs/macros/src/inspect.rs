//! `Inspect`, which asks it of every field.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Error, Result};

use crate::shape::{bounded, ecs};
use crate::walk::{Part, Walk};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let (ecs, name) = (ecs(), &input.ident);
    let remedy =
        "the fields of a union or a packed struct cannot be borrowed; implement `Inspect` by hand";
    let walk = Walk::inspected(input)?.ok_or_else(|| Error::new_spanned(name, remedy))?;
    let checksum = walk.checksum(|Part { ty, binding, .. }| {
        quote_spanned!(ty.span()=> <#ty as #ecs::Inspect>::checksum(#binding, __sum))
    });
    let map_entities = walk.map_entities(|Part { ty, binding, .. }| {
        quote_spanned!(ty.span()=> <#ty as #ecs::Inspect>::map_entities(#binding, __map))
    });
    let mut generics = input.generics.clone();
    for parameter in crate::handling::parameters_in(input, &walk) {
        generics = bounded(&generics, quote!(#parameter: #ecs::Inspect))?;
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters #ecs::Inspect for #name #arguments #bounds {
            fn checksum(&self, __sum: &mut #ecs::Checksum) {
                let __value = self;
                #checksum
            }

            fn map_entities(&mut self, __map: &mut #ecs::EntityMapper<'_>) {
                let __value = self;
                #map_entities
            }
        }
    })
}
