//! Opening books, and asking them anything in JSON.

use std::ffi::{CString, c_char};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::mem::MaybeUninit;
use std::path::Path;

use craftdex::plan::Planner;
use craftdex::{Book, QueryError, Recipe};
use craftdex_bindings::{OpenBook, Pool};

use crate::pointers::{array, given, new_handle, owned_text, text};
use crate::status::{Outcome, status};

/// Stands for a recipe of one book, and is above 0. Its low 32 bits are the recipe's position in
/// book order. Another book refuses it, so a save holds the recipe's name instead.
pub type RecipeHandle = i64;

/// A compiled recipe book. It never changes.
pub struct BookHandle {
    pub(crate) open: OpenBook,
    pub(crate) stamp: Stamp,
    pub(crate) planners: Pool<Planner>,
}

impl BookHandle {
    pub(crate) fn boxed(open: OpenBook) -> *mut Self {
        let stamp = Stamp::of(open.book());
        Box::into_raw(Box::new(Self { open, stamp, planners: Pool::default() }))
    }
}

/// The high half of a book's recipe handles.
#[derive(Clone, Copy)]
pub(crate) struct Stamp(i64);

impl Stamp {
    fn of(book: &Book) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(book);
        // 31 bits keep a handle positive, and it must not be 0 either.
        Self(((hash >> 33).max(1) << 32) as i64)
    }

    #[inline]
    pub(crate) fn handle(self, recipe: Recipe<'_>) -> RecipeHandle {
        self.0 | recipe.index() as i64
    }

    pub(crate) fn recipe(self, book: &Book, handle: RecipeHandle) -> Outcome<Recipe<'_>> {
        let recipe = book.recipe_at(handle as u32 as usize);
        Ok(recipe.filter(|&recipe| self.handle(recipe) == handle).ok_or(QueryError::OtherBook)?)
    }
}

/// The library's version, such as "1.1.0". The text stays the library's.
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
        Ok(given(book, "book")?.open.save(Path::new(path))?)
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
        *answer = owned_text(&given(book, "book")?.open.query(request));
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
