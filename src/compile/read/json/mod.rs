//! JSON that remembers where each value is, and typed access that says what was expected there.

mod document;
mod log;
mod node;
mod syntax;

pub(super) use self::document::{Document, decode, is_comment};
pub(super) use self::log::Log;
pub(super) use self::node::{Field, Node, Object};
pub(super) use self::syntax::Syntax;
use crate::define::Problem;

pub(super) type Read<T> = Result<T, Problem>;
