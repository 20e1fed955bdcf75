//! Code that visits every field of a struct, or of whichever variant an enum holds.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Data, DeriveInput, Field, Fields, Ident, Result, Type};

use crate::shape::{bindings, ecs};

/// One field, and the variable that a pattern binds it to.
pub(crate) struct Part<'a> {
    pub(crate) ty: &'a Type,
    pub(crate) binding: Ident,
    /// Its name in a message.
    pub(crate) label: String,
    member: syn::Member,
}

pub(crate) struct Walk<'a> {
    /// The path of the struct or of each variant, with the fields that are visited.
    shapes: Vec<(TokenStream, Vec<Part<'a>>)>,
}

impl<'a> Walk<'a> {
    /// A walk over the fields that `keep` accepts. `None` for a union or a packed struct, whose
    /// fields cannot be borrowed.
    pub(crate) fn new(
        input: &'a DeriveInput,
        keep: impl Fn(&Field) -> Result<bool>,
    ) -> Result<Option<Self>> {
        let parts = |prefix: String, fields: &'a Fields| -> Result<Vec<Part<'a>>> {
            let mut parts = Vec::new();
            for ((field, member), binding) in
                fields.iter().zip(fields.members()).zip(bindings(fields))
            {
                if keep(field)? {
                    let label = format!("{prefix}{}", member.to_token_stream());
                    parts.push(Part { ty: &field.ty, binding, label, member });
                }
            }
            Ok(parts)
        };
        let shapes = match &input.data {
            Data::Struct(data) if !is_packed(input) => {
                vec![(quote!(Self), parts(String::new(), &data.fields)?)]
            }
            Data::Enum(data) => {
                let variants =
                    data.variants.iter().map(|syn::Variant { ident, fields, .. }| {
                        Ok((quote!(Self::#ident), parts(format!("{ident}."), fields)?))
                    });
                variants.collect::<Result<_>>()?
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { shapes }))
    }

    /// A walk over the fields that are not marked `#[inspect(skip)]`.
    pub(crate) fn inspected(input: &'a DeriveInput) -> Result<Option<Self>> {
        Self::new(input, |field| Ok(!is_marked(&field.attrs, "inspect", "skip")?))
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &Part<'a>> {
        self.shapes.iter().flat_map(|(_, parts)| parts)
    }

    /// Hashes `value` into `sum`: which variant it is, and then each field through `hash`.
    pub(crate) fn checksum(&self, hash: impl Fn(&Part) -> TokenStream) -> TokenStream {
        let ecs = ecs();
        let variant = |index: usize| {
            let index = index as u64;
            (self.shapes.len() > 1).then(|| quote!(#ecs::Checksum::write_u64(__sum, #index);))
        };
        self.visit(quote!(ref), variant, hash)
    }

    /// Replaces the handles of `value` through `remap`, field by field.
    pub(crate) fn map_entities(&self, remap: impl Fn(&Part) -> TokenStream) -> TokenStream {
        self.visit(quote!(ref mut), |_| None, remap)
    }

    fn visit(
        &self,
        borrow: TokenStream,
        first: impl Fn(usize) -> Option<TokenStream>,
        each: impl Fn(&Part) -> TokenStream,
    ) -> TokenStream {
        let arms = self.shapes.iter().enumerate().map(|(index, (path, parts))| {
            let bound =
                parts.iter().map(|Part { member, binding, .. }| quote!(#member: #borrow #binding));
            let (first, steps) = (first(index), parts.iter().map(&each));
            quote!(#path { #(#bound,)* .. } => { #first #(#steps;)* })
        });
        quote!(match *__value { #(#arms)* })
    }
}

/// Whether there is a `#[name(word)]`. Any other word in such an attribute is an error.
pub(crate) fn is_marked(attributes: &[Attribute], name: &str, word: &str) -> Result<bool> {
    let mut marked = false;
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
        attribute.parse_nested_meta(|option| {
            marked = option.path.is_ident(word);
            if marked { Ok(()) } else { Err(option.error(format!("expected `{word}`"))) }
        })?;
    }
    Ok(marked)
}

fn is_packed(input: &DeriveInput) -> bool {
    let mut reprs = input.attrs.iter().filter(|attribute| attribute.path().is_ident("repr"));
    reprs.any(|repr| mentions(repr.to_token_stream(), &|word| word == "packed"))
}

/// Whether any word among the tokens is `wanted`.
pub(crate) fn mentions(tokens: TokenStream, wanted: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => wanted(&word),
        TokenTree::Group(group) => mentions(group.stream(), wanted),
        TokenTree::Punct(_) | TokenTree::Literal(_) => false,
    })
}
