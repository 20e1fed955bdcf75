//! The bytes under a WebSocket: TCP, perhaps with TLS.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use rustls::ClientConnection;

/// How many bytes are read in one turn.
const TURN: usize = 64 << 10;
/// How much rustls may hold, which the backlog does not show.
const TLS_BUFFER: usize = 16 << 10;

/// A stream that takes every write, so that the backlog is in one place and can be measured, and
/// that reads in turns, so that no peer can keep its reader busy.
pub(crate) struct Wire {
    tcp: TcpStream,
    tls: Option<Box<ClientConnection>>,
    unsent: VecDeque<u8>,
    read_this_turn: usize,
    /// A failed write does not stop the reading, as the peer's last words may say why it left.
    write_error: Option<io::Error>,
}

impl Wire {
    pub(crate) fn new(tcp: TcpStream, tls: Option<ClientConnection>) -> Self {
        let mut tls = tls.map(Box::new);
        tls.iter_mut().for_each(|tls| tls.set_buffer_limit(Some(TLS_BUFFER)));
        Self { tcp, tls, unsent: VecDeque::new(), read_this_turn: 0, write_error: None }
    }

    pub(crate) fn tcp(&self) -> &TcpStream {
        &self.tcp
    }

    pub(crate) fn start_turn(&mut self) {
        self.read_this_turn = 0;
    }

    pub(crate) fn read_this_turn(&self) -> usize {
        self.read_this_turn
    }

    pub(crate) fn write_error(&self) -> Option<&io::Error> {
        self.write_error.as_ref()
    }

    pub(crate) fn backlog(&self) -> usize {
        let in_tls = self.tls.as_ref().is_some_and(|tls| tls.wants_write());
        if self.write_error.is_some() { 0 } else { self.unsent.len() + usize::from(in_tls) }
    }

    /// Sends as much as the system will take.
    pub(crate) fn push(&mut self) {
        if self.write_error.is_none() {
            let written = self.write_unsent().map_err(would_block);
            self.write_error = written.err().filter(|error| error.kind() != ErrorKind::WouldBlock);
        }
        if self.write_error.is_some() {
            self.unsent.clear();
        }
    }

    /// Sends what is left, and then tells the peer that nothing follows.
    pub(crate) fn hang_up(&mut self) {
        self.push();
        if self.backlog() == 0 {
            self.tls.iter_mut().for_each(|tls| tls.send_close_notify());
            self.push();
            let _already_gone = self.tcp.shutdown(Shutdown::Write);
        }
    }

    fn write_unsent(&mut self) -> io::Result<()> {
        loop {
            if let Some(tls) = &mut self.tls {
                while tls.wants_write() && tls.write_tls(&mut self.tcp)? > 0 {}
            }
            let written = match (self.unsent.as_slices().0, &mut self.tls) {
                ([], _) => 0,
                (bytes, Some(tls)) => tls.writer().write(bytes)?,
                (bytes, None) => self.tcp.write(bytes)?,
            };
            if written == 0 {
                return Ok(());
            }
            self.unsent.drain(..written);
        }
    }
}

impl Read for Wire {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.read_this_turn < TURN {
            let Some(tls) = &mut self.tls else {
                let read = self.tcp.read(buffer).map_err(would_block)?;
                self.read_this_turn += read;
                return Ok(read);
            };
            match tls.reader().read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                plain => return plain,
            }
            self.read_this_turn += tls.read_tls(&mut self.tcp).map_err(would_block)?;
            let processed = tls.process_new_packets();
            self.push();
            processed.map_err(io::Error::other)?;
        }
        Err(ErrorKind::WouldBlock.into())
    }
}

impl Write for Wire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.push();
        Ok(())
    }
}

/// Gives one name to the errors that mean "not now". On Windows a read's own timeout is one.
fn would_block(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::Interrupted => ErrorKind::WouldBlock.into(),
        ErrorKind::TimedOut if cfg!(windows) => ErrorKind::WouldBlock.into(),
        _ => error,
    }
}
