//! Opening books, and asking them anything in JSON.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::path::Path;

use craftdex_bindings::OpenBook;
use craftdex_bindings::host::HostBook;

use crate::pointers::{array, given, new_handle, owned, owned_text, text};
use crate::status::status;

/// Stands for a recipe of one book, and is above 0. In a compiled book, its low 32 bits are the
/// recipe's position. Another book refuses it, so a save holds the recipe's name instead.
pub type RecipeHandle = i64;

/// A recipe book. It never changes.
pub struct BookHandle(pub(crate) HostBook);

impl BookHandle {
    pub(crate) fn boxed(book: impl Into<HostBook>) -> *mut Self {
        owned(Self(book.into()))
    }
}

/// The library's version, such as "2.0.0". The text stays the library's.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Sets how many threads a compile, a `check` query or a batch may keep busy, from now on and for
/// the whole process. With 0, as at first, it is one for each core.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_set_threads(count: u32) {
    craftdex_bindings::set_threads(count as usize);
}

/// Reads an archive into memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_book_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut BookHandle>>,
) -> i32 {
    status(|| {
        let out = new_handle(out, "out")?;
        // SAFETY: the host passes text.
        let path = unsafe { text(path, "path") }?;
        *out = BookHandle::boxed(OpenBook::open(Path::new(path))?);
        Ok(())
    })
}

/// Reads a copy of an archive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_book_from_bytes(
    bytes: *const u8,
    len: usize,
    out: Option<&mut MaybeUninit<*mut BookHandle>>,
) -> i32 {
    status(|| {
        let out = new_handle(out, "out")?;
        // SAFETY: the host passes `len` bytes.
        let bytes = unsafe { array(bytes, len, "bytes") }?;
        *out = BookHandle::boxed(OpenBook::from_bytes(bytes)?);
        Ok(())
    })
}

/// Writes the book's archive. The file is replaced whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_book_save(book: Option<&BookHandle>, path: *const c_char) -> i32 {
    status(|| {
        // SAFETY: the host passes text.
        let path = unsafe { text(path, "path") }?;
        Ok(given(book, "book")?.0.whole()?.save(Path::new(path))?)
    })
}

/// Frees a book.
#[unsafe(no_mangle)]
pub extern "C" fn craftdex_book_free(book: Option<Box<BookHandle>>) {
    drop(book);
}

/// Answers a JSON request as the command `craftdex query` does. So a request that is malformed
/// still gives CRAFTDEX_OK, and the answer `{"error": text}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_query(
    book: Option<&BookHandle>,
    request: *const c_char,
    answer: Option<&mut MaybeUninit<*mut c_char>>,
) -> i32 {
    status(|| {
        let answer = new_handle(answer, "answer")?;
        // SAFETY: the host passes text.
        let request = unsafe { text(request, "request") }?;
        *answer = owned_text(&given(book, "book")?.0.whole()?.query(request));
        Ok(())
    })
}

/// Frees text that the library handed over: an answer, a report or an item's data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn craftdex_string_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: all text that is handed over comes from `CString::into_raw`, and is freed once.
        drop(unsafe { CString::from_raw(text) });
    }
}
