//! wss and https, with certificates from an authority that is made for each test.

use std::io::Write;
use std::net::TcpStream;
use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use warpweft_backend_api::*;
use warpweft_native_network::NativeNetwork;

use crate::rig::*;

type Stream = StreamOwned<ServerConnection, TcpStream>;

struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    fn new() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "Test authority");
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }

    fn believer(&self) -> NativeNetwork {
        NativeNetwork::new().with_root_certificate(&self.0.pem()).unwrap()
    }

    /// The port of a server of one connection, with a certificate for `name`.
    fn serve(&self, name: &str, talk: impl FnOnce(Stream) + Send + 'static) -> u16 {
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new([name.into()]).unwrap().signed_by(&key, &self.0);
        #[allow(deprecated, reason = "the client has ring too")]
        let provider = rustls::crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![certificate.unwrap().into()], key.into());
        let connection = ServerConnection::new(Arc::new(config.unwrap())).unwrap();
        serve(move |tcp| talk(StreamOwned::new(connection, tcp))).0
    }

    fn wss(&self, name: &str, network: &NativeNetwork) -> Box<dyn Socket> {
        let port = self.serve(name, |stream| {
            let Ok(mut socket) = tungstenite::accept(stream) else { return };
            while let Ok(message) = socket.read() {
                if message.is_binary() {
                    socket.send(message).unwrap();
                }
            }
        });
        network.connect(&format!("wss://127.0.0.1:{port}/"), SocketLimits::default()).unwrap()
    }

    fn https(&self, name: &str, network: &NativeNetwork) -> Result<HttpResponse, NetworkError> {
        let port = self.serve(name, |mut stream| {
            if read_head(&mut stream).starts_with("GET /motto ") {
                stream.write_all(&response("200 OK", "warp and weft")).unwrap();
            }
        });
        fetch(network, HttpRequest::new("GET", &format!("https://127.0.0.1:{port}/motto")))
    }

    fn assert_refused(&self, name: &str, network: &NativeNetwork) {
        let errors =
            [failure(&mut *self.wss(name, network)), self.https(name, network).unwrap_err()];
        for error in errors {
            assert!(matches!(error, NetworkError::Untrusted { .. }), "{error}");
        }
    }
}

#[test]
fn wss_carries_messages_of_any_size_and_closes() {
    let authority = Authority::new();
    let mut socket = authority.wss("127.0.0.1", &authority.believer());
    expect(&mut *socket, SocketEvent::Opened);
    let long: Vec<u8> = (0..900_000).map(|i| (i % 251) as u8).collect();
    let messages = [&b"short"[..], &long, &[], b"last"];
    messages.iter().for_each(|message| socket.send(message).unwrap());
    messages.iter().for_each(|message| expect(&mut *socket, SocketEvent::Message(message)));
    assert_eq!(socket.backlog(), 0);
    socket.close(Close::new(1000, "done"));
    expect(&mut *socket, SocketEvent::Closed(Close::new(1000, "done")));
}

#[test]
fn https_is_answered() {
    let authority = Authority::new();
    assert_eq!(authority.https("127.0.0.1", &authority.believer()).unwrap().body, b"warp and weft");
}

#[test]
fn https_follows_no_redirect_to_plain_http() {
    let (plain, _) = serve(|mut tcp| {
        read_head(&mut tcp);
        tcp.write_all(&response("200 OK", "anyone's words"))
    });
    let (authority, status) =
        (Authority::new(), format!("302 Found\r\nLocation: http://127.0.0.1:{plain}/?secret"));
    let port = authority.serve("127.0.0.1", move |mut stream| {
        read_head(&mut stream);
        stream.write_all(&response(&status, "")).unwrap();
    });
    let request = HttpRequest::new("GET", &format!("https://127.0.0.1:{port}/"));
    let error = fetch(&authority.believer(), request).unwrap_err().to_string();
    assert!(error.contains("plain http") && !error.contains("secret"), "{error}");
}

#[test]
fn a_certificate_from_another_authority_is_untrusted() {
    let authority = Authority::new();
    authority.assert_refused("127.0.0.1", &NativeNetwork::new());
    authority.assert_refused("127.0.0.1", &Authority::new().believer());
}

#[test]
fn a_certificate_for_another_host_is_untrusted() {
    let authority = Authority::new();
    authority.assert_refused("elsewhere.test", &authority.believer());
}

#[test]
fn a_server_without_tls_is_unreachable_by_wss() {
    let mut listener = listen(SocketLimits::default());
    let url = format!("wss://{}/", listener.address());
    let mut socket = NativeNetwork::new().connect(&url, SocketLimits::default()).unwrap();
    assert!(until(|| {
        assert!(listener.accept().is_none());
        let event = socket.receive()?;
        Some(matches!(event, SocketEvent::Failed(NetworkError::Unreachable { .. })))
    }));
}

#[test]
fn a_root_that_is_no_certificate_is_refused() {
    let wrapped =
        |text| format!("-----BEGIN CERTIFICATE-----\n{text}\n-----END CERTIFICATE-----\n");
    for pem in
        ["".into(), KeyPair::generate().unwrap().serialize_pem(), wrapped("!"), wrapped("AAAA")]
    {
        let error = NativeNetwork::new().with_root_certificate(&pem).unwrap_err();
        assert!(error.to_string().contains("give PEM text"));
    }
}
