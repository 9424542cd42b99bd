//! Gives the module a stack that is deep enough for the engine's limits on depth.

const STACK_BYTES: usize = 2 << 20;

fn main() {
    if std::env::var_os("CARGO_CFG_TARGET_FAMILY").is_some_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
    }
}
