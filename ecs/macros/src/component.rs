//! `Component`, with its storage, what it requires, and the link that it may be.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::meta::ParseNestedMeta;
use syn::parse::ParseStream;
use syn::{AngleBracketedGenericArguments, DeriveInput, Error, Result, Token, Type};

use crate::handling::{self, Coverage};
use crate::marker::{generics, implement, options};
use crate::shape::{ecs, struct_fields};

#[derive(Default)]
struct Options {
    sparse: bool,
    immutable: bool,
    link: bool,
    /// Each required type, and the expression that makes one.
    required: Vec<(Type, TokenStream)>,
}

impl Options {
    fn parse(&mut self, option: ParseNestedMeta) -> Result<()> {
        match option.path.get_ident().map(ToString::to_string).as_deref() {
            Some("sparse") => self.sparse = true,
            Some("immutable") => self.immutable = true,
            Some("link") => self.link = true,
            Some("requires") => {
                let list;
                syn::parenthesized!(list in option.input);
                self.required.extend(list.parse_terminated(requirement, Token![,])?);
            }
            _ => {
                return Err(option.error(
                    "expected `sparse`, `immutable`, `link`, `requires(..)`, `covered`, `cosmetic` \
                     or `left_out`",
                ));
            }
        }
        Ok(())
    }
}

/// `Type`, or `Type = expression`.
fn requirement(input: ParseStream) -> Result<(Type, TokenStream)> {
    let ty: Type = input.parse()?;
    if input.parse::<Option<Token![=]>>()?.is_none() {
        let default = quote!(<#ty as ::core::default::Default>::default());
        return Ok((ty, default));
    }
    let mut value = TokenStream::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        // The commas of a turbofish are in no group.
        match input.peek(Token![::]) && input.peek3(Token![<]) {
            true => input.parse::<AngleBracketedGenericArguments>()?.to_tokens(&mut value),
            false => input.parse::<TokenTree>()?.to_tokens(&mut value),
        }
    }
    Ok((ty, value))
}

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let (ecs, mut chosen) = (ecs(), Options::default());
    let coverage = options(input, "component", |option| chosen.parse(option))?;
    let Options { sparse, immutable, link, required } = chosen;
    if coverage == Coverage::LeftOut && (!sparse || link) {
        let remedy = "a component that is `left_out` must be `sparse`, and cannot be a `link`; \
                      or mark it `cosmetic`";
        return Err(Error::new_spanned(&input.ident, remedy));
    }
    let storage = if sparse { quote!(InSparseSet) } else { quote!(InTable) };
    let mutability = if immutable || link { quote!(Immutable) } else { quote!(Mutable) };
    let handling = handling::method(input, coverage, None)?;
    let rules = (link || !required.is_empty()).then(|| {
        let link = link.then(|| quote!(__rules.link();));
        let required =
            required.iter().map(|(ty, value)| quote!(__rules.require::<#ty>(|| #value);));
        quote! {
            const RULED: bool = true;

            fn rules(__rules: &mut #ecs::__derive::Rules<Self>) {
                #link
                #(#required)*
            }
        }
    });
    let generics = generics(input, coverage)?;
    let items = quote! {
        type Storage = #ecs::#storage;
        type Mutability = #ecs::#mutability;
        #handling
        #rules
    };
    let mut output = implement(input, &generics, quote!(Component), items);
    if link {
        output.extend(implement(input, &generics, quote!(Link), target(input)?));
    }
    Ok(output)
}

fn target(input: &DeriveInput) -> Result<TokenStream> {
    let (ecs, fields) = (ecs(), struct_fields(input, "Component` with `link")?);
    let remedy = "the first field of a `link` is its target, an `Entity`";
    let first = fields.members().next().ok_or_else(|| Error::new_spanned(&input.ident, remedy))?;
    Ok(quote! {
        fn target(&self) -> #ecs::Entity {
            self.#first
        }
    })
}
