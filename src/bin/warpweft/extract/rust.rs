//! The calls of `tr!` in Rust source.

use proc_macro2::{LexError, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Token};

use super::pot::Message;
use crate::Outcome;

/// Each call's line, in order, with its message unless a macro supplies the text.
pub(super) fn messages(source: &str) -> Outcome<Vec<(usize, Option<Message>)>> {
    // The compiler does the same, so a literal's text is alike on every system.
    let tokens: TokenStream = source.replace("\r\n", "\n").parse().map_err(|error: LexError| {
        format!(
            "line {}: this is not Rust; check its quotes and brackets",
            error.span().start().line
        )
    })?;
    let (mut found, mut unread) = (Vec::new(), vec![tokens]);
    while let Some(tokens) = unread.pop() {
        let tokens = Vec::from_iter(tokens);
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            if let [.., TokenTree::Ident(name), TokenTree::Punct(bang)] = &tokens[..index]
                && name == "tr"
                && bang.as_char() == '!'
            {
                // syn recurses into brackets, which only the arguments have.
                let head = group.stream().into_iter();
                let head = head.take_while(|token| !matches!(token, TokenTree::Group(_)));
                found.push((name.span().start(), message.parse2(head.collect()).ok()));
            }
            unread.push(group.stream());
        }
    }
    found.sort_by_key(|&(start, _)| start);
    Ok(found.into_iter().map(|(start, message)| (start.line, message)).collect())
}

fn message(input: ParseStream<'_>) -> syn::Result<Message> {
    let text = || input.parse().map(|literal: LitStr| literal.value());
    let mut message = Message::new(&text()?);
    if input.parse::<Option<Token![=>]>>()?.is_some() {
        message.context = Some(std::mem::replace(&mut message.source, text()?));
    }
    if input.parse::<Option<Token![|]>>()?.is_some() {
        message.plural = Some(text()?);
    }
    let _arguments: TokenStream = input.parse()?;
    Ok(message)
}
