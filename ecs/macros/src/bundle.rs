//! `Bundle`, by way of the tuple of a struct's fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Result};

use crate::shape::{bindings, bounded, braced, ecs, nest, struct_fields};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let fields = struct_fields(input, "Bundle")?;
    implement(input, nest(fields.iter().map(|field| &field.ty)), nest(bindings(fields)))
}

/// `parts` is the type of a bundle that holds the struct's fields. `packed` is a value of it made
/// from their bindings, and also a pattern that makes those bindings.
pub(crate) fn implement(
    input: &DeriveInput,
    parts: TokenStream,
    packed: TokenStream,
) -> Result<TokenStream> {
    let (ecs, name) = (ecs(), &input.ident);
    let unpacked = braced(quote!(Self), struct_fields(input, "Bundle")?);
    let own_arguments = input.generics.split_for_impl().1;
    let mut generics = bounded(
        &input.generics,
        quote!(#name #own_arguments: ::core::marker::Send + ::core::marker::Sync + 'static),
    )?;
    if !input.generics.params.is_empty() {
        for field in struct_fields(input, "Bundle")?.iter().map(|field| &field.ty) {
            generics = bounded(&generics, quote!(#field: #ecs::Bundle))?;
        }
    }
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let parts = quote!(<#parts as #ecs::Bundle>);
    Ok(quote! {
        const _: () = {
            // A destructor on the bundle itself would run while its row is half written.
            #[allow(dead_code)]
            trait BundlesCannotImplementDrop {}
            #[allow(drop_bounds)]
            impl<T: ::core::ops::Drop> BundlesCannotImplementDrop for T {}
            impl #parameters BundlesCannotImplementDrop for #name #arguments #bounds {}

            // Behind private fields, a public bundle's components can be private.
            #[allow(unreachable_pub)]
            pub struct __Slots #generics (#parts::Slots) #bounds;
            #[allow(unreachable_pub)]
            pub struct __Taken #generics (#parts::Taken) #bounds;

            #[automatically_derived]
            impl #parameters ::core::marker::Copy for __Slots #arguments #bounds {}
            #[automatically_derived]
            impl #parameters ::core::clone::Clone for __Slots #arguments #bounds {
                fn clone(&self) -> Self {
                    *self
                }
            }

            #[automatically_derived]
            unsafe impl #parameters #ecs::Bundle for #name #arguments #bounds {
                const IN_TABLE: usize = #parts::IN_TABLE;
                const IN_SPARSE: usize = #parts::IN_SPARSE;
                const ANY_RULED: bool = #parts::ANY_RULED;
                type Slots = __Slots #arguments;
                type Taken = __Taken #arguments;

                fn describe(components: &mut #ecs::__derive::Vec<#ecs::__derive::ComponentInfo>) {
                    #parts::describe(components)
                }

                #[inline(always)]
                fn slots(next: &mut impl ::core::ops::FnMut() -> #ecs::__derive::Slot) -> Self::Slots {
                    __Slots(#parts::slots(next))
                }

                #[inline(always)]
                unsafe fn put(self, slots: Self::Slots, row: usize, sparse: &mut #ecs::__derive::Sparse<'_>) -> Self::Taken {
                    let #unpacked = self;
                    __Taken(unsafe { #parts::put(#packed, slots.0, row, sparse) })
                }

                #[inline(always)]
                unsafe fn take(slots: Self::Slots, row: usize, sparse: &mut #ecs::__derive::Sparse<'_>) -> Self::Taken {
                    __Taken(unsafe { #parts::take(slots.0, row, sparse) })
                }

                #[inline(always)]
                fn assemble(taken: Self::Taken) -> ::core::option::Option<Self> {
                    #parts::assemble(taken.0).map(|#packed| #unpacked)
                }

                #[inline]
                unsafe fn pack(self, parcel: &mut #ecs::__derive::Packing<'_>) {
                    let #unpacked = self;
                    unsafe { #parts::pack(#packed, parcel) }
                }

                #[inline]
                unsafe fn unpack(parcel: &mut #ecs::__derive::Packing<'_>) -> Self {
                    let #packed = unsafe { #parts::unpack(parcel) };
                    #unpacked
                }
            }
        };
    })
}
