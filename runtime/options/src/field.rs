//! What one field asks for, and the code that it gets.

use std::mem;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Attribute, Error, Type, Visibility, parse_quote};

pub(crate) struct Field {
    name: Ident,
    ty: Type,
    default: Option<TokenStream>,
    range: Option<TokenStream>,
    has_setter: bool,
    converts: bool,
}

impl Field {
    /// Takes our attributes off a field, and adds what they say to its documentation.
    pub(crate) fn take(source: &mut syn::Field) -> syn::Result<Self> {
        let unnamed = || Error::new_spanned(&source.ty, "an option needs a name");
        let mut field = Self {
            name: source.ident.clone().ok_or_else(unnamed)?,
            ty: source.ty.clone(),
            default: None,
            range: None,
            has_setter: matches!(source.vis, Visibility::Public(_)),
            converts: is_option(&source.ty),
        };
        for attribute in mem::take(&mut source.attrs) {
            match attribute.path().get_ident().map(Ident::to_string).as_deref() {
                Some("default") => field.default = Some(attribute.parse_args()?),
                Some("range") => field.range = Some(attribute.parse_args()?),
                Some("into") => field.converts = true,
                Some("no_setter") => field.has_setter = false,
                _ => source.attrs.push(attribute),
            }
        }
        source.attrs.extend(field.default.iter().map(|value| note("default", value)));
        source.attrs.extend(field.range.iter().map(|range| note("range", range)));
        Ok(field)
    }

    pub(crate) fn has_default(&self) -> bool {
        self.default.is_some()
    }

    pub(crate) fn initializer(&self) -> TokenStream {
        let name = &self.name;
        let value = self.default.clone().unwrap_or_else(|| quote!(Default::default()));
        quote!(#name: #value)
    }

    pub(crate) fn check(&self) -> Option<TokenStream> {
        let (name, range) = (&self.name, self.range.as_ref()?);
        Some(quote!(crate::check::within(stringify!(#name), self.#name, #range)))
    }

    pub(crate) fn setter(&self) -> Option<TokenStream> {
        let Self { name, ty, .. } = self;
        let method = format_ident!("with_{name}");
        let doc = format!("Sets [`{name}`](field@Self::{name}).");
        let (parameter, value) = match self.converts {
            true => (quote!(impl Into<#ty>), quote!(#name.into())),
            false => (quote!(#ty), quote!(#name)),
        };
        self.has_setter.then(|| {
            quote! {
                #[doc = #doc]
                #[inline]
                #[must_use]
                pub fn #method(mut self, #name: #parameter) -> Self {
                    self.#name = #value;
                    self
                }
            }
        })
    }
}

fn is_option(ty: &Type) -> bool {
    matches!(ty, Type::Path(it) if it.path.segments.last().is_some_and(|it| it.ident == "Option"))
}

fn note(what: &str, code: &TokenStream) -> Attribute {
    let text = format!("\n\n The {what} is `{code}`.");
    parse_quote!(#[doc = #text])
}
