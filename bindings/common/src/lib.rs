//! What the bindings share: books that answer from any thread, compiling from plain values, and
//! batches over flat arrays. This crate is not published, and promises nothing.

mod batch;
mod book;
mod error;
mod pool;
mod sources;
mod threads;

pub use self::batch::find_batch;
pub use self::book::OpenBook;
pub use self::error::{Error, ErrorKind};
pub use self::pool::Pool;
pub use self::sources::{Role, Source, compiler};
pub use self::threads::set_threads;
