//! `Bundle`, by way of the tuple of a struct's fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Result};

use crate::shape::{bindings, bounded, braced, ecs, nest, struct_fields};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let fields = struct_fields(input, "Bundle")?;
    implement(input, nest(fields.iter().map(|field| &field.ty)), nest(bindings(fields)))
}

/// `parts` is the type of a bundle that holds the struct's fields. `packed` is a value of it made from
/// their bindings, and also a pattern that makes those bindings.
pub(crate) fn implement(
    input: &DeriveInput,
    parts: TokenStream,
    packed: TokenStream,
) -> Result<TokenStream> {
    let (ecs, name) = (ecs(), &input.ident);
    let unpacked = braced(quote!(Self), struct_fields(input, "Bundle")?);
    let mut generics = bounded(
        &input.generics,
        quote!(Self: ::core::marker::Send + ::core::marker::Sync + 'static),
    )?;
    if !input.generics.params.is_empty() {
        for field in struct_fields(input, "Bundle")?.iter().map(|field| &field.ty) {
            generics = bounded(&generics, quote!(#field: #ecs::Bundle))?;
        }
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let parts = quote!(<#parts as #ecs::Bundle>);
    Ok(quote! {
        #[automatically_derived]
        unsafe impl #parameters #ecs::Bundle for #name #arguments #bounds {
            const IN_TABLE: usize = #parts::IN_TABLE;
            const IN_SPARSE: usize = #parts::IN_SPARSE;
            type Slots = #parts::Slots;
            type Taken = #parts::Taken;

            fn describe(components: &mut #ecs::__derive::Vec<#ecs::__derive::ComponentInfo>) {
                #parts::describe(components)
            }

            #[inline(always)]
            fn slots(next: &mut impl ::core::ops::FnMut() -> #ecs::__derive::Slot) -> Self::Slots {
                #parts::slots(next)
            }

            #[inline(always)]
            unsafe fn put(self, slots: Self::Slots, row: usize, sparse: &mut #ecs::__derive::Sparse<'_>) -> Self::Taken {
                let #unpacked = self;
                unsafe { #parts::put(#packed, slots, row, sparse) }
            }

            #[inline(always)]
            unsafe fn take(slots: Self::Slots, row: usize, sparse: &mut #ecs::__derive::Sparse<'_>) -> Self::Taken {
                unsafe { #parts::take(slots, row, sparse) }
            }

            #[inline(always)]
            fn assemble(taken: Self::Taken) -> ::core::option::Option<Self> {
                #parts::assemble(taken).map(|#packed| #unpacked)
            }
        }
    })
}
