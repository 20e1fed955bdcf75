//! `Fields`: a component for each field, a bundle, and two query structs.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{DeriveInput, Error, Field, Fields, Ident, Result};

use crate::handling::{self, Coverage};
use crate::shape::{bindings, ecs, nest, struct_fields};
use crate::{bundle, marker, query};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let fields = struct_fields(input, "Fields")?;
    if !matches!(fields, Fields::Named(_)) || fields.is_empty() || !input.generics.params.is_empty()
    {
        return Err(Error::new_spanned(
            &input.ident,
            "`Fields` needs a struct with named fields and no generics",
        ));
    }
    let components: Vec<_> =
        fields.iter().map(|field| component_name(&input.ident, field)).collect();
    let declarations =
        fields.iter().zip(&components).map(|(field, name)| component(input, field, name));
    let declarations = declarations.collect::<Result<Vec<_>>>()?;
    let packed = components
        .iter()
        .zip(bindings(fields))
        .map(|(component, value)| quote!(#component(#value)));
    let bundle = bundle::implement(input, nest(&components), nest(packed))?;
    let reading = query_struct(input, fields, &components, false)?;
    let writing = query_struct(input, fields, &components, true)?;
    Ok(quote!(#(#declarations)* #bundle #reading #writing))
}

/// `Position` and `max_x` give `PositionMaxX`.
fn component_name(owner: &Ident, field: &Field) -> Ident {
    let field = field.ident.as_ref().map(|name| name.unraw().to_string()).unwrap_or_default();
    let capitalised = |word: &str| -> String {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    format_ident!("{owner}{}", field.split('_').map(capitalised).collect::<String>())
}

fn component(input: &DeriveInput, field: &Field, name: &Ident) -> Result<TokenStream> {
    let (ecs, visibility) = (ecs(), &input.vis);
    let Field { vis: inner_visibility, ty, ident, .. } = field;
    let doc = format!("The `{}` of a [`{}`], as a component.", quote!(#ident), input.ident);
    let declaration = quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(transparent)]
        #visibility struct #name(#inner_visibility #ty);
    };
    let single: DeriveInput = syn::parse2(declaration.clone())?;
    let coverage = marker::options(input, "fields", marker::no_other_option)?;
    if coverage == Coverage::LeftOut {
        let remedy =
            "fields are table components, which cannot be `left_out`; mark them `cosmetic`";
        return Err(Error::new_spanned(&input.ident, remedy));
    }
    let handling = handling::method(&single, coverage, None)?;
    Ok(quote! {
        #declaration

        #[automatically_derived]
        impl #ecs::Component for #name {
            type Storage = #ecs::InTable;
            type Mutability = #ecs::Mutable;
            #handling
        }

        #[automatically_derived]
        unsafe impl #ecs::__derive::FieldComponent for #name {
            type Value = #ty;
        }
    })
}

fn query_struct(
    input: &DeriveInput,
    fields: &Fields,
    components: &[Ident],
    writes: bool,
) -> Result<TokenStream> {
    let (ecs, visibility, owner) = (ecs(), &input.vis, &input.ident);
    let (suffix, verb, access) =
        if writes { ("Mut", "writes", quote!(mut)) } else { ("Ref", "reads", quote!()) };
    let (name, doc) = (
        format_ident!("{owner}{suffix}"),
        format!("The query term that {verb} every field of a [`{owner}`]."),
    );
    let references =
        fields.iter().map(|Field { vis, ident, ty, .. }| quote!(#vis #ident: &'w #access #ty));
    let declaration = quote! {
        #[doc = #doc]
        #[allow(dead_code, missing_docs)]
        #visibility struct #name<'w> { #(#references),* }
    };
    let terms: Vec<_> = components
        .iter()
        .map(|component| quote!(#ecs::__derive::Field<&'static #access #component>))
        .collect();
    let implementation = query::implement(&syn::parse2(declaration.clone())?, &terms, writes)?;
    Ok(quote!(#declaration #implementation))
}
