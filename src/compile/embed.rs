//! Archives that are compiled by `build.rs` and embedded in the program.

/// Keeps embedded bytes aligned, so that they are read in place. Only `include_book!` names it.
#[repr(C, align(64))]
pub struct Aligned<T: ?Sized>(pub T);

/// Opens the archive that [`Compiler::build_script`](crate::Compiler::build_script) wrote under
/// this name, as a `Result<Book, OpenError>`. The bytes are part of the program, and are not
/// copied.
///
/// ```ignore
/// // This compiles only beside a build.rs, so `examples/embedded` is what tests it. That has:
/// // craftdex::Compiler::new().source("recipes.json").build_script("recipes")
/// let book = craftdex::include_book!("recipes")?;
/// ```
#[macro_export]
macro_rules! include_book {
    ($name:literal) => {{
        static ARCHIVE: &$crate::Aligned<[u8]> = &$crate::Aligned(*::core::include_bytes!(
            ::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".cdx")
        ));
        $crate::Book::from_bytes(&ARCHIVE.0)
    }};
}
