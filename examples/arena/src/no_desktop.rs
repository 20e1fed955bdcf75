//! A browser can neither listen nor send datagrams, so there the server and the duel are refused.

use std::process::ExitCode;

use clap::Args;

use crate::Arguments;

#[derive(Args)]
pub(crate) struct Modes {
    #[arg(long, num_args = 0..=1, default_missing_value = "", value_parser = refuse, hide = true)]
    server: Option<String>,

    #[arg(long, num_args = 0..=1, default_missing_value = "", value_parser = refuse, hide = true)]
    duel: Option<String>,
}

fn refuse(_: &str) -> Result<String, &'static str> {
    Err("a browser cannot run the server or the duel; start arena on a desktop for those")
}

pub(crate) fn run(_: &Arguments) -> Option<ExitCode> {
    None
}
