//! Misuse that the type system refuses. `TRYBUILD=overwrite` rewrites the expected messages.

#[test]
#[cfg_attr(miri, ignore = "it runs the compiler")]
fn misuse_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
