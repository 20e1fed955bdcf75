//! `SystemParam`, by way of the tuple of a struct's fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Result};

use crate::shape::{at_most_one_lifetime, bindings, bounded, braced, ecs, fresh_lifetime, nest};
use crate::shape::{struct_fields, with_lifetime};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let (ecs, name, lifetime) = (ecs(), &input.ident, fresh_lifetime());
    let fields = struct_fields(input, "SystemParam")?;
    at_most_one_lifetime(input, "SystemParam")?;
    let parts = nest(fields.iter().map(|field| &field.ty));
    let (packed, unpacked) = (nest(bindings(fields)), braced(name, fields));
    let item = with_lifetime(name, &input.generics, &lifetime);
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    // The binder defers the bound, so that a struct that writes is simply not read-only.
    let read_only =
        bounded(&input.generics, quote!(for<#lifetime> #parts: #ecs::ReadOnlyParam))?.where_clause;
    Ok(quote! {
        #[automatically_derived]
        unsafe impl #parameters #ecs::SystemParam for #name #arguments #bounds {
            type State = #ecs::__derive::AnyState;
            type Item<#lifetime> = #item;

            fn install(installer: &mut #ecs::__derive::Installer<'_>) -> ::core::result::Result<Self::State, #ecs::Error> {
                #ecs::__derive::AnyState::install::<#parts>(installer)
            }

            #[inline]
            unsafe fn get<#lifetime>(
                state: &#lifetime mut Self::State,
                call: #ecs::__derive::Call<#lifetime>,
            ) -> ::core::result::Result<Self::Item<#lifetime>, #ecs::Error> {
                let #packed = unsafe { state.get::<#parts>(call) }?;
                ::core::result::Result::Ok(#unpacked)
            }
        }

        #[automatically_derived]
        impl #parameters #ecs::ReadOnlyParam for #name #arguments #read_only {}
    })
}
