//! How Warpweft's own crates declare a struct of options, so that all of them are used alike.
//!
//! It is not for games, and any release may change it.

#![forbid(unsafe_code)]

mod field;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, parse_macro_input, parse_quote};

use crate::field::Field;

/// Makes a struct `#[non_exhaustive]`, and gives it a `with_*` method for each public field. That of
/// an `Option` takes a bare value too.
///
/// | On a field | Effect |
/// |---|---|
/// | `#[default(value)]` | the struct gets `Default`, and the field's documentation gives the value. Fields without it take their type's default |
/// | `#[into]` | the method takes whatever converts to the field's type |
/// | `#[no_setter]` | there is no method, or one written by hand |
/// | `#[range(min..=max)]` | the documentation gives the range, and a private `check_ranges` passes the field's name, value and range to the crate's `check::within` |
///
/// ```
/// #[warpweft_options::options]
/// #[derive(Debug, PartialEq)]
/// pub struct Rain {
///     #[default(0.5)]
///     pub density: f32,
///     pub limit: Option<u32>,
///     #[into]
///     pub name: String,
/// }
///
/// assert_eq!(Rain::default(), Rain { density: 0.5, limit: None, name: String::new() });
/// let rain = Rain::default().with_density(1.0).with_limit(3).with_name("drizzle");
/// assert_eq!(rain, Rain { density: 1.0, limit: Some(3), name: "drizzle".into() });
/// assert_eq!(rain.with_limit(None).limit, None);
/// ```
#[proc_macro_attribute]
pub fn options(
    _: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    expand(parse_macro_input!(item)).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(mut item: DeriveInput) -> syn::Result<TokenStream> {
    let Data::Struct(data) = &mut item.data else {
        return Err(Error::new_spanned(item.ident, "options are a struct"));
    };
    let fields: Vec<_> = data.fields.iter_mut().map(Field::take).collect::<syn::Result<_>>()?;
    item.attrs.push(parse_quote!(#[non_exhaustive]));
    let name = &item.ident;
    let (generics, arguments, bounds) = item.generics.split_for_impl();

    let default = fields.iter().any(Field::has_default).then(|| {
        let values = fields.iter().map(Field::initializer);
        quote! {
            impl #generics Default for #name #arguments #bounds {
                fn default() -> Self {
                    Self { #(#values,)* }
                }
            }
        }
    });
    let checks: Vec<_> = fields.iter().filter_map(Field::check).collect();
    let check = (!checks.is_empty()).then(|| {
        quote! {
            pub(crate) fn check_ranges(&self) -> crate::check::Checked {
                #(#checks?;)*
                Ok(())
            }
        }
    });
    let setters = fields.iter().filter_map(Field::setter);
    Ok(quote! {
        #item
        #default
        impl #generics #name #arguments #bounds {
            #(#setters)*
            #check
        }
    })
}
