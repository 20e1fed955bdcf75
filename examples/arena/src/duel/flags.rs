//! The flags of `--duel`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use clap::{Args, value_parser};

const FIRST_PORT: u16 = 7001;

/// How a duel is played. A command flattens them into its own arguments.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "The duel")]
pub struct DuelFlags {
    /// Play a two-player rollback match, against a bot unless --peer is given
    #[arg(long)]
    duel: bool,

    /// Play the process that is at this UDP address
    #[arg(long, value_name = "IP:PORT", requires = "duel")]
    pub(super) peer: Option<SocketAddr>,

    /// Take its datagrams here [default: loopback, at port 7001 for player 1 and 7002 for player 2]
    #[arg(long, value_name = "IP:PORT", requires = "peer")]
    bind: Option<SocketAddr>,

    /// Be player 1 or 2. The peer must be the other [default: 1]
    #[arg(long, value_name = "N", requires = "peer", value_parser = value_parser!(u8).range(1..=2))]
    player: Option<u8>,

    /// Use no network: replay the latest steps after each one, and check that they come out the same
    #[arg(long, requires = "duel", conflicts_with_all = ["peer", "latency"])]
    pub(super) sync_test: bool,
}

impl DuelFlags {
    /// Whether the command line asks for a duel.
    pub fn is_chosen(&self) -> bool {
        self.duel
    }

    pub(super) fn place(&self) -> u8 {
        self.player.map_or(0, |player| player - 1)
    }

    /// Where this player takes datagrams. UDP would never tell that they cannot reach the peer.
    pub(super) fn own_address(&self, peer: SocketAddr) -> Result<SocketAddr, String> {
        let loopback: IpAddr =
            if peer.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        let own = self.bind.unwrap_or((loopback, FIRST_PORT + u16::from(self.place())).into());
        if own == peer {
            Err(format!("{own} is this player's own address; give --peer the other's"))
        } else if own.is_ipv4() != peer.is_ipv4() {
            Err(format!("{own} cannot reach {peer}; give --bind and --peer one version of IP"))
        } else if own.ip().is_loopback() && !peer.ip().is_loopback() {
            Err(format!(
                "{own} is on loopback, and {peer} is not; give --bind an address that it can reach"
            ))
        } else {
            Ok(own)
        }
    }
}
