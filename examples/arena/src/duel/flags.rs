//! The flags of `--duel`.

use std::net::SocketAddr;

use clap::{Args, value_parser};

/// How a duel is played. A command flattens them into its own arguments.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "The duel")]
pub struct DuelFlags {
    /// Play a two-player rollback match, against a bot unless --peer is given
    #[arg(long)]
    pub duel: bool,

    /// Play the process that is at this UDP address
    #[arg(long, value_name = "IP:PORT", requires = "duel")]
    pub peer: Option<SocketAddr>,

    /// Take its datagrams here [default: 127.0.0.1:7001 for player 1, and :7002 for player 2]
    #[arg(long, value_name = "IP:PORT", requires = "peer")]
    pub bind: Option<SocketAddr>,

    /// Be player 1 or 2. The peer must be the other [default: 1]
    #[arg(long, value_name = "N", requires = "peer", value_parser = value_parser!(u8).range(1..=2))]
    pub player: Option<u8>,

    /// Use no network: replay the latest steps after each one, and check that they come out the same
    #[arg(long, requires = "duel", conflicts_with = "peer")]
    pub sync_test: bool,
}

impl DuelFlags {
    /// Whether the command line asks for a duel.
    pub fn is_chosen(&self) -> bool {
        self.duel
    }
}
