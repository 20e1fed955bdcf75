//! The `handling` method of a component, a resource or an event, and the options that shape it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::meta::ParseNestedMeta;
use syn::{DeriveInput, Generics, Ident, Result};

use crate::shape::{bounded, ecs};
use crate::walk::{Part, Walk, mentions};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Coverage {
    /// Covered, as far as the type is seen to allow.
    #[default]
    Unstated,
    Covered,
    Cosmetic,
    LeftOut,
}

impl Coverage {
    /// Takes the option if it states a coverage, and returns whether it did.
    pub(crate) fn parse(&mut self, option: &ParseNestedMeta) -> Result<bool> {
        let words =
            [("covered", Self::Covered), ("cosmetic", Self::Cosmetic), ("left_out", Self::LeftOut)];
        match words.into_iter().find(|(word, _)| option.path.is_ident(word)) {
            Some(_) if *self != Self::Unstated => {
                Err(option.error("choose one of `covered`, `cosmetic` and `left_out`"))
            }
            Some((_, coverage)) => {
                *self = coverage;
                Ok(true)
            }
            None => Ok(false),
        }
    }

    /// The type's generics, with the bounds that let a probe see what the coverage promises.
    pub(crate) fn bounds(self, input: &DeriveInput) -> Result<Generics> {
        let (ecs, mut generics) = (ecs(), input.generics.clone());
        if matches!(self, Self::Covered | Self::Cosmetic) {
            generics = bounded(&generics, quote!(Self: ::core::clone::Clone))?;
        }
        if let (Self::Covered, Some(walk)) = (self, Walk::inspected(input)?) {
            for parameter in parameters_in(input, &walk) {
                generics = bounded(&generics, quote!(#parameter: #ecs::Inspect))?;
            }
        }
        Ok(generics)
    }
}

/// The type parameters that the walk's fields hold values of. A `PhantomData` holds none.
pub(crate) fn parameters_in<'a>(input: &'a DeriveInput, walk: &Walk) -> Vec<&'a Ident> {
    let holds = |part: &Part, parameter: &Ident| {
        let is_phantom = matches!(part.ty, syn::Type::Path(ty)
            if ty.path.segments.last().is_some_and(|last| last.ident == "PhantomData"));
        !is_phantom && mentions(part.ty.to_token_stream(), &|word| word == parameter)
    };
    let parameters = input.generics.type_params().map(|parameter| &parameter.ident);
    parameters.filter(|parameter| walk.parts().any(|part| holds(part, parameter))).collect()
}

/// `key` walks the fields that an event is known by.
pub(crate) fn method(
    input: &DeriveInput,
    coverage: Coverage,
    key: Option<Walk>,
) -> Result<TokenStream> {
    let (ecs, tag) = (ecs(), input.ident.to_string());
    let coverage = match coverage {
        Coverage::Unstated | Coverage::Covered => quote!(Covered),
        Coverage::Cosmetic => quote!(Cosmetic),
        Coverage::LeftOut => quote!(LeftOut),
    };
    let probe = |ty: &dyn ToTokens| quote!((&&&#ecs::__derive::probe::Probe::<#ty>::NEW));
    let by_fields = Walk::inspected(input)?.map(|walk| {
        let checksum = walk.checksum(|Part { ty, binding, .. }| {
            let probe = probe(ty);
            quote!(#probe.hash_field(#binding, __sum))
        });
        let map_entities = walk.map_entities(|Part { ty, binding, .. }| {
            let probe = probe(ty);
            quote!(#probe.map_field(#binding, __map))
        });
        let (probes, labels): (Vec<_>, Vec<_>) =
            walk.parts().map(|part| (probe(part.ty), &part.label)).unzip();
        quote! {
            let __handling = #ecs::__derive::probe::with_unhashed(
                __handling
                    .with_checksum_fn(|__value, __sum| #checksum)
                    .with_entities_fn(|__value, __map| #map_entities),
                |__fields| { #(#probes.note_unhashed(#labels, __fields);)* },
            );
        }
    });
    let key = key.map(|walk| {
        let key =
            walk.checksum(|Part { binding, .. }| quote!(#ecs::Inspect::checksum(#binding, __sum)));
        quote!(.with_key_fn(|__value, __sum| #key))
    });
    let own = probe(&quote!(Self));
    Ok(quote! {
        #[allow(deprecated, clippy::needless_borrow)]
        fn handling() -> #ecs::Handling<Self> {
            use #ecs::__derive::probe::{Cloning as _, Inspecting as _};
            let __handling = #ecs::Handling::<Self>::new()
                .with_tag(#tag)
                .with_coverage(#ecs::Coverage::#coverage)
                #key;
            #by_fields
            #own.inspecting(#own.cloning(__handling))
        }
    })
}
