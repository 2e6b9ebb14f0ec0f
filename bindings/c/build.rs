//! Names the shared library, so that a program which links it by path can still be moved.

fn main() {
    let flag = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "freebsd") => "-Wl,-soname,libcraftdex_c.so",
        Ok("macos") => "-Wl,-install_name,@rpath/libcraftdex_c.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg={flag}");
}
