//! Gives the module the stack of a native thread, which is what the limits on nesting allow for.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 4 << 20);
    }
}
