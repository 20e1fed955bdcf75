//! Tests of the native network, against servers that they start on loopback.

#![cfg(not(target_arch = "wasm32"))]

use warpweft_backend_api::conformance::check_network;
use warpweft_native_network::NativeNetwork;

#[test]
fn it_passes_the_conformance_suite() {
    let report = check_network(&NativeNetwork::new(), || std::thread::sleep(std::time::Duration::from_millis(1)));
    report.assert_passed();
    assert!(report.skipped.is_empty());
}
