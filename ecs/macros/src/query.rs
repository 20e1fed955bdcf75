//! `QueryData`, by way of the tuple of a struct's fields.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{DeriveInput, Fields, Ident, Result};

use crate::shape::{at_most_one_lifetime, bindings, bounded, braced, ecs, fresh_lifetime, nest};
use crate::shape::{struct_fields, with_lifetime};
use crate::walk::mentions;

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let fields = struct_fields(input, "QueryData")?;
    at_most_one_lifetime(input, "QueryData")?;
    let terms = fields.iter().map(term).collect::<Result<Vec<_>>>()?;
    let mut writes =
        terms.iter().any(|term| mentions(term.clone(), &|word| word == "mut" || word == "Mut"));
    for attribute in input.attrs.iter().filter(|attribute| attribute.path().is_ident("query")) {
        attribute.parse_nested_meta(|option| {
            writes = true;
            if option.path.is_ident("mutable") {
                Ok(())
            } else {
                Err(option.error("expected `mutable`"))
            }
        })?;
    }
    implement(input, &terms, writes)
}

/// The query term whose item a field holds: the field's own type, unless that is the `bool` of a
/// `Has`.
fn term(field: &syn::Field) -> Result<TokenStream> {
    if let syn::Type::Path(ty) = &field.ty
        && ty.path.segments.last().is_some_and(|last| last.ident == "Has")
    {
        let remedy = "`Has<T>` yields a `bool`; write this field as `#[query(has = T)] name: bool`";
        return Err(syn::Error::new_spanned(ty, remedy));
    }
    let (ecs, mut term) = (ecs(), field.ty.to_token_stream());
    for attribute in field.attrs.iter().filter(|attribute| attribute.path().is_ident("query")) {
        attribute.parse_nested_meta(|option| {
            if !option.path.is_ident("has") {
                return Err(option.error("expected `has = Component`"));
            }
            let component: syn::Type = option.value()?.parse()?;
            term = quote!(#ecs::Has<#component>);
            Ok(())
        })?;
    }
    Ok(term)
}

/// `terms` are the query terms whose items the struct's fields hold.
pub(crate) fn implement(
    input: &DeriveInput,
    terms: &[TokenStream],
    writes: bool,
) -> Result<TokenStream> {
    let (ecs, name, lifetime) = (ecs(), &input.ident, fresh_lifetime());
    let fields = struct_fields(input, "QueryData")?;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    // The prefix keeps it from hiding a type that a field names.
    let (view, parts) = (format_ident!("__{name}View"), nest(terms));
    let view_impls = view_of(&view, fields);
    let item = item_method(&parts, name, fields);
    let item_type = with_lifetime(name, &input.generics, &lifetime);

    let (read_only, marker) = if writes {
        (quote!(#view<#(<#terms as #ecs::QueryData>::ReadOnly),*>), quote!())
    } else {
        let marker = quote! {
            #[automatically_derived]
            unsafe impl #parameters #ecs::ReadOnlyQueryData for #name #arguments #bounds {}

            #[allow(dead_code)]
            fn every_field_only_reads #parameters (_: #name #arguments) #bounds {
                fn check<D: #ecs::ReadOnlyQueryData>() {}
                #(check::<#terms>();)*
            }
        };
        (quote!(Self), marker)
    };

    // The binder defers each bound, so that a struct with a sparse field simply has no slices.
    let mut sliceable = input.generics.clone();
    for term in terms {
        sliceable = bounded(&sliceable, quote!(for<'__any> #term: #ecs::SliceData))?;
    }
    let sliceable = sliceable.where_clause;
    let slices = slice_items(terms, &view, fields);

    Ok(quote! {
        const _: () = {
            #view_impls
            #marker

            #[automatically_derived]
            unsafe impl #parameters #ecs::QueryData for #name #arguments #bounds {
                type Item<#lifetime> = #item_type;
                type ReadOnly = #read_only;
                #ecs::__query_data_like!(#parts);
                #item
            }

            #[automatically_derived]
            unsafe impl #parameters #ecs::SliceData for #name #arguments #sliceable {
                #slices
            }
        };
    })
}

/// A struct with the same field names and a type parameter for each. Filled with read-only terms it
/// is the read-only query, and filled with slices it is the slice form.
fn view_of(view: &Ident, fields: &Fields) -> TokenStream {
    let (ecs, lifetime) = (ecs(), fresh_lifetime());
    let types: Vec<_> = (0..fields.len()).map(|index| format_ident!("__T{index}")).collect();
    let declared = fields.iter().zip(&types).map(|(field, ty)| {
        let (visibility, name, colon) = (&field.vis, &field.ident, &field.colon_token);
        quote!(#visibility #name #colon #ty)
    });
    let body = match fields {
        Fields::Named(_) => quote!({ #(#declared),* }),
        _ => quote!((#(#declared),*);),
    };
    let parts = nest(&types);
    let item = item_method(&parts, view, fields);
    quote! {
        #[allow(dead_code, missing_docs, unreachable_pub)]
        pub struct #view<#(#types),*> #body

        #[automatically_derived]
        unsafe impl<#(#types: #ecs::ReadOnlyQueryData),*> #ecs::QueryData for #view<#(#types),*> {
            type Item<#lifetime> = #view<#(#types::Item<#lifetime>),*>;
            type ReadOnly = Self;
            #ecs::__query_data_like!(#parts);
            #item
        }

        #[automatically_derived]
        unsafe impl<#(#types: #ecs::ReadOnlyQueryData),*> #ecs::ReadOnlyQueryData for #view<#(#types),*> {}
    }
}

/// The inner item's type is spelled out. Left to inference, its lifetime would fill a `&'static`
/// field too.
fn item_method(parts: &TokenStream, name: &Ident, fields: &Fields) -> TokenStream {
    let (ecs, lifetime) = (ecs(), fresh_lifetime());
    let (packed, unpacked) = (nest(bindings(fields)), braced(name, fields));
    quote! {
        #[inline(always)]
        unsafe fn item<#lifetime>(fetch: &Self::Fetch, row: #ecs::__derive::Row, now: u64) -> Self::Item<#lifetime> {
            let #packed: <#parts as #ecs::QueryData>::Item<#lifetime> =
                unsafe { <#parts as #ecs::QueryData>::item(fetch, row, now) };
            #unpacked
        }
    }
}

fn slice_items(terms: &[TokenStream], view: &Ident, fields: &Fields) -> TokenStream {
    let (ecs, lifetime) = (ecs(), fresh_lifetime());
    let (parts, packed, unpacked) = (nest(terms), nest(bindings(fields)), braced(view, fields));
    quote! {
        type Slice<#lifetime> = #view<#(<#terms as #ecs::SliceData>::Slice<#lifetime>),*>;

        #[inline(always)]
        unsafe fn slice<#lifetime>(
            fetch: &Self::Fetch,
            first: usize,
            entities: &#lifetime [u32],
        ) -> Self::Slice<#lifetime> {
            let #packed = unsafe { <#parts as #ecs::SliceData>::slice(fetch, first, entities) };
            #unpacked
        }
    }
}
