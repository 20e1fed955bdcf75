//! Whom TLS believes.

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use ureq::Agent;
use ureq::tls::{Certificate, TlsConfig};

/// Why a root certificate could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the root certificate cannot be read: {0}; give PEM text, with its BEGIN CERTIFICATE line")]
pub struct CertificateError(String);

impl CertificateError {
    fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}

#[allow(deprecated, reason = "ring has no post-quantum key exchange, but is far quicker to build")]
pub(crate) fn cryptography() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// The roots, and the clients that are made from them when first needed.
#[derive(Default)]
pub(crate) struct Trust {
    added: Vec<CertificateDer<'static>>,
    for_sockets: OnceLock<Arc<ClientConfig>>,
    for_requests: OnceLock<Agent>,
}

impl Trust {
    pub(crate) fn and(&self, pem: &str) -> Result<Self, CertificateError> {
        let mut added = self.added.clone();
        for certificate in CertificateDer::pem_slice_iter(pem.as_bytes()) {
            let certificate = certificate.map_err(CertificateError::new)?;
            RootCertStore::empty().add(certificate.clone()).map_err(CertificateError::new)?;
            added.push(certificate);
        }
        if added.len() == self.added.len() {
            return Err(CertificateError::new("the text holds none"));
        }
        Ok(Self { added, ..Self::default() })
    }

    fn roots(&self) -> impl Iterator<Item = &CertificateDer<'static>> {
        webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().chain(&self.added)
    }

    pub(crate) fn for_sockets(&self) -> Arc<ClientConfig> {
        let config = self.for_sockets.get_or_init(|| {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(self.roots().cloned());
            let builder = ClientConfig::builder_with_provider(cryptography().into())
                .with_safe_default_protocol_versions()
                .expect("ring has ciphers for the default versions of TLS");
            builder.with_root_certificates(roots).with_no_client_auth().into()
        });
        config.clone()
    }

    pub(crate) fn for_requests(&self) -> &Agent {
        self.for_requests.get_or_init(|| {
            let roots = self.roots().map(|root| Certificate::from_der(root).to_owned());
            let tls = TlsConfig::builder()
                .unversioned_rustls_crypto_provider(cryptography().into())
                .root_certs(roots.into())
                .build();
            let config = Agent::config_builder()
                .tls_config(tls)
                .proxy(None)
                .http_status_as_error(false)
                .allow_non_standard_methods(true);
            config.build().into()
        })
    }
}
