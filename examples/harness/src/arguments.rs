//! A game's arguments, from the command line or from a page's address.

use clap::Parser;
use warpweft::prelude::Miniquad;

use crate::IS_IN_BROWSER;

/// Parses the command line. In a browser, `?seed=3&json` stands for `--seed 3 --json`.
pub fn parse<A: Parser>() -> A {
    if IS_IN_BROWSER {
        // The page shows a panic's message.
        from_query(Miniquad::query()).unwrap_or_else(|error| panic!("{error}"))
    } else {
        A::parse()
    }
}

/// Sites add keys of their own to a game's address, so unknown ones are passed over.
fn from_query<A: Parser>(query: Vec<(String, String)>) -> Result<A, clap::Error> {
    let command = A::command();
    let is_known = |key: &str| command.get_arguments().any(|it| it.get_long() == Some(key));
    let flags = query.into_iter().filter(|(key, _)| is_known(key)).map(|(key, value)| {
        if value.is_empty() { format!("--{key}") } else { format!("--{key}={value}") }
    });
    A::try_parse_from([command.get_name().to_owned()].into_iter().chain(flags))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Flags;

    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        flags: Flags,
    }

    #[test]
    fn a_query_gives_known_flags_and_a_bad_value_is_named() {
        let parse = |pairs: &[(&str, &str)]| {
            from_query::<Arguments>(pairs.iter().map(|&(k, v)| (k.into(), v.into())).collect())
        };
        let flags = parse(&[("v", "17"), ("seed", "3"), ("json", "")]).unwrap().flags;
        assert_eq!((flags.seed, flags.json), (3, true));
        assert!(parse(&[("seed", "x")]).is_err_and(|error| error.to_string().contains("--seed")));
    }
}
