//! Tests of the native network, against servers that they start on loopback.

#![cfg(not(target_arch = "wasm32"))]

mod http;
mod listener;
mod rig;
mod socket;
mod tls;

use warpweft_backend_api::conformance::check_network;
use warpweft_native_network::NativeNetwork;

#[test]
fn it_passes_the_conformance_suite() {
    let report = check_network(&NativeNetwork::new(), rig::pause);
    report.assert_passed();
    assert!(report.skipped.is_empty(), "{report}");
}
