//! What a [`PeerDriver`] hears and says in a frame.

use std::time::Duration;

use super::PeerDriver;
use crate::rollback::peer::OtherTerms;
use crate::rollback::wire::{Message, Pulse};
use crate::rollback::{Desync, MatchStatus, PlayerInput};

/// Just under three frames at 60 a second.
const PULSE: Duration = Duration::from_millis(48);
/// A flood does not hold up a frame for longer than this many take.
const MOST_DATAGRAMS: usize = 1024;

impl<I: PlayerInput> PeerDriver<I> {
    pub(super) fn listen(&mut self) {
        let mut bytes = std::mem::take(&mut self.bytes);
        for _ in 0..MOST_DATAGRAMS {
            let Some((from, message)) = self.channel.receive(&mut bytes) else { break };
            let peer = self.peers.iter().position(|peer| peer.address == from);
            let is_taken =
                peer.zip(message).is_some_and(|(peer, message)| self.take(peer, message));
            self.state.refused_datagrams += u64::from(!is_taken);
        }
        self.bytes = bytes;
    }

    /// Returns whether an honest peer could have sent the message.
    fn take(&mut self, peer: usize, message: Message<'_>) -> bool {
        let (peer, status) = (&mut self.peers[peer], &mut self.state.status);
        match message {
            Message::Pulse(pulse) => match peer.hear(&pulse, self.now, self.timeline.step()) {
                Ok(true) if !status.is_over() => {
                    self.exchange.mail().deliver_receipt(peer.place, pulse.inputs_received);
                }
                Ok(_) => {}
                Err(OtherTerms) if *status == MatchStatus::Synchronizing => {
                    *status = MatchStatus::Mismatched { player: peer.place };
                }
                Err(OtherTerms) => return false,
            },
            // Until its terms are known, its inputs might be another match's. They will come again.
            Message::Inputs(_) if status.is_over() || peer.silence(self.now).is_none() => {}
            Message::Inputs(inputs) => return self.exchange.take_inputs(peer.place, &inputs),
            Message::Question(question) => {
                if let Some(answer) = self.inquiry.as_ref().and_then(|it| it.answer(question)) {
                    self.channel.send(peer.address, &Message::Answer(answer));
                }
            }
            Message::Answer(answer) => {
                if let MatchStatus::Desynced(Desync { player, difference: unknown @ None, .. }) =
                    status
                    && *player == Some(peer.place)
                {
                    *unknown = self.inquiry.as_mut().and_then(|inquiry| inquiry.learn(&answer));
                }
            }
        }
        true
    }

    pub(super) fn speak(&mut self) {
        // Silence tells the other peers that the match is over.
        if matches!(self.state.status, MatchStatus::Disconnected { .. } | MatchStatus::Failed) {
            return;
        }
        let is_pulse_due = self.now >= self.next_pulse;
        if is_pulse_due {
            self.next_pulse = self.now + PULSE;
        }
        let mut mail = self.exchange.mail();
        for peer in &self.peers {
            let outgoing = &mut mail.outgoing[peer.place];
            if is_pulse_due {
                let steps = peer.lacks(self.settled);
                let checksum = |step| self.timeline.checksum(step).to_le_bytes();
                self.bytes.clear();
                self.bytes.extend(steps.clone().flat_map(checksum));
                let pulse = Pulse {
                    inputs_received: outgoing.received,
                    first_checksum: steps.start,
                    checksums: &self.bytes,
                    ..peer.pulse(self.now, self.timeline.step())
                };
                self.channel.send(peer.address, &Message::Pulse(pulse));
            }
            if let Some(inputs) = outgoing.inputs(is_pulse_due) {
                self.channel.send(peer.address, &Message::Inputs(inputs));
            }
            if let MatchStatus::Desynced(Desync { player, difference: None, .. }) =
                self.state.status
                && let Some(inquiry) = &self.inquiry
                && is_pulse_due
                && player == Some(peer.place)
            {
                self.channel.send(peer.address, &Message::Question(inquiry.question()));
            }
        }
    }
}
