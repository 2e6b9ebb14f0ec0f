//! JSON that remembers where each value is, and typed access that says what was expected there.

mod document;
mod log;
mod node;

pub(super) use self::document::{Document, Syntax, decode, is_comment};
pub(super) use self::log::Log;
pub(super) use self::node::{Field, Node, Object};
use crate::diag::Problem;

pub(super) type Read<T> = Result<T, Problem>;
