//! Taking connections, with no thread.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use rustls::crypto::SecureRandom;
use socket2::{Domain, Type};
use warpweft_backend_api::{Socket, SocketLimits, SocketListener};

use crate::handshake::{Handshake, Progress};
use crate::socket::NativeSocket;
use crate::trust::cryptography;

/// How many connections the system holds until they are taken. It may have a lower limit.
const SYSTEM_QUEUE: i32 = 4096;
const MOST_HANDSHAKES: usize = 1024;
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// The time that a handshake is given when the process is out of file descriptors.
const SHORT_HANDSHAKE_TIME: Duration = Duration::from_millis(500);
const TAKEN_A_CALL: usize = 64;
const ADVANCED_A_CALL: usize = 128;

pub(crate) struct NativeListener {
    tcp: TcpListener,
    address: SocketAddr,
    limits: SocketLimits,
    healthy: bool,
    random: &'static dyn SecureRandom,
    /// The oldest is first.
    handshakes: VecDeque<Handshake>,
    /// The handshake whose turn is next.
    cursor: usize,
    ready: VecDeque<Box<dyn Socket>>,
}

impl NativeListener {
    pub(crate) fn open(address: SocketAddr, limits: SocketLimits) -> io::Result<Self> {
        let socket = socket2::Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // A server that restarts gets its port back at once. On Windows this would share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(SYSTEM_QUEUE)?;
        socket.set_nonblocking(true)?;
        let tcp = TcpListener::from(socket);
        Ok(Self {
            address: tcp.local_addr()?,
            tcp,
            limits,
            healthy: true,
            random: cryptography().secure_random,
            handshakes: VecDeque::new(),
            cursor: 0,
            ready: VecDeque::new(),
        })
    }

    fn take_new(&mut self, now: Instant) {
        for _ in 0..TAKEN_A_CALL {
            match self.tcp.accept() {
                Ok((tcp, _)) => {
                    let Ok(handshake) = Handshake::new(tcp, now) else { continue };
                    self.handshakes.push_back(handshake);
                    self.advance(self.handshakes.len() - 1);
                    // A real client speaks at once, so it is the silent who grow old.
                    if self.handshakes.len() > MOST_HANDSHAKES {
                        self.drop_oldest(now, Duration::ZERO);
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                // There is no descriptor or memory for it. It waits in the system's queue.
                Err(_) if self.drop_oldest(now, SHORT_HANDSHAKE_TIME) => {}
                Err(_) => return,
            }
        }
    }

    fn advance_some(&mut self) {
        for _ in 0..self.handshakes.len().min(ADVANCED_A_CALL) {
            if self.cursor >= self.handshakes.len() {
                self.cursor = 0;
            }
            if self.advance(self.cursor) {
                self.cursor += 1;
            }
        }
    }

    /// Whether the handshake is still there.
    fn advance(&mut self, index: usize) -> bool {
        match self.handshakes[index].advance(self.healthy) {
            Progress::Waiting => return true,
            Progress::Over => drop(self.handshakes.remove(index)),
            Progress::Upgrade(upgrade) => {
                let handshake = self.handshakes.remove(index);
                if let Some(socket) = handshake.and_then(|it| it.upgrade(upgrade, self.limits)) {
                    self.ready.push_back(Box::new(NativeSocket::accepted(socket, self.limits)));
                }
            }
        }
        false
    }

    /// Whether there was one of that age to drop. It is heard once more first, as the wait may have
    /// been this server's fault.
    fn drop_oldest(&mut self, now: Instant, age: Duration) -> bool {
        let found = self.handshakes.front().is_some_and(|oldest| oldest.age(now) >= age);
        if found {
            if self.advance(0) {
                self.handshakes.pop_front();
            }
            self.cursor = self.cursor.saturating_sub(1);
        }
        found
    }
}

impl SocketListener for NativeListener {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn accept(&mut self) -> Option<Box<dyn Socket>> {
        if self.ready.is_empty() {
            let now = Instant::now();
            self.advance_some();
            for _ in 0..ADVANCED_A_CALL {
                if !self.drop_oldest(now, HANDSHAKE_TIME) {
                    break;
                }
            }
            self.take_new(now);
        }
        self.ready.pop_front()
    }

    fn set_healthy(&mut self, healthy: bool) {
        self.healthy = healthy;
    }

    fn secret(&mut self) -> u128 {
        let mut bytes = [0; 16];
        self.random.fill(&mut bytes).expect("the system gives random numbers");
        u128::from_ne_bytes(bytes)
    }
}
