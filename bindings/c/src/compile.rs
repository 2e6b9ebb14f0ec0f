//! Compiling sources into a book.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::Path;

use craftdex_bindings::{Error, ErrorKind, OpenBook, Role, Source};

use crate::book::BookHandle;
use crate::pointers::{array, new_handle, optional_text, owned_text, text};
use crate::status::{CRAFTDEX_BAD_ARGUMENT, Fault, Outcome, status};

/// The source is a book file, an archive, or anything that holds packs.
pub const CRAFTDEX_SOURCE_RECIPES: u32 = 0;
/// The source is an item catalog. One that pins numbers lets a server pass its own.
pub const CRAFTDEX_SOURCE_ITEMS: u32 = 1;
/// The source is a file of machine mappings.
pub const CRAFTDEX_SOURCE_MAPPINGS: u32 = 2;
/// The source is the bundled book "console", "console-extended" or "workshop".
pub const CRAFTDEX_SOURCE_BUNDLED: u32 = 3;

/// One input of a compile.
#[repr(C)]
pub struct RawSource {
    /// One of CRAFTDEX_SOURCE_*.
    pub kind: u32,
    /// A path. With `bytes`, it is only what diagnostics call them.
    pub name: *const c_char,
    /// Optional: the file's content.
    pub bytes: *const u8,
    /// The number of `bytes`.
    pub len: usize,
}

impl RawSource {
    /// # Safety
    /// Its pointers are as its fields describe.
    unsafe fn read(&self, position: usize) -> Outcome<Source<'_>> {
        // SAFETY: the name is text.
        let name = unsafe { text(self.name, &format!("sources[{position}].name")) }?;
        let role = match self.kind {
            CRAFTDEX_SOURCE_RECIPES => Role::Recipes,
            CRAFTDEX_SOURCE_ITEMS => Role::Items,
            CRAFTDEX_SOURCE_MAPPINGS => Role::Mappings,
            CRAFTDEX_SOURCE_BUNDLED => return Ok(Source::Bundled(name)),
            kind => {
                let cause = format_args!("`sources[{position}].kind` cannot be {kind}");
                return Err(Fault::new(CRAFTDEX_BAD_ARGUMENT, cause));
            }
        };
        if self.bytes.is_null() {
            return Ok(Source::Path(role, Path::new(name)));
        }
        // SAFETY: there are `len` bytes.
        Ok(Source::Bytes(role, name, unsafe { array(self.bytes, self.len, "bytes") }?))
    }
}

/// Compiles `len` sources, of which a later one wins.
///
/// `options` is optional: a JSON object with any of `game`, `loader`, `packFormat`, `mods`,
/// `aliases` (stations by recipe type), and the flags `closedCatalog`, `bundledMappings`,
/// `strict` and `denyWarnings`.
///
/// `report` is optional too. It gets what `craftdex compile --json` prints, also with
/// CRAFTDEX_BAD_SOURCES, and otherwise null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_book_compile(
    sources: *const RawSource,
    len: usize,
    options: *const c_char,
    out: Option<&mut MaybeUninit<*mut BookHandle>>,
    report: Option<&mut MaybeUninit<*mut c_char>>,
) -> i32 {
    status(|| {
        let report = report.map(|report| report.write(std::ptr::null_mut()));
        let out = new_handle(out, "out")?;
        // SAFETY: the host passes `len` sources, and text or null.
        let (sources, options) =
            unsafe { (array(sources, len, "sources")?, optional_text(options, "options")?) };
        let mut compiler = craftdex_bindings::compiler(options.unwrap_or("{}"))?;
        for (position, source) in sources.iter().enumerate() {
            // SAFETY: the host has filled each source as its fields describe.
            compiler = unsafe { source.read(position) }?.add_to(compiler)?;
        }
        let outcome = OpenBook::compile(compiler);
        if let Some(report) = report
            && let Ok((_, json)) | Err(Error { kind: ErrorKind::Compile(json), .. }) = &outcome
        {
            *report = owned_text(json);
        }
        *out = BookHandle::boxed(outcome?.0);
        Ok(())
    })
}
