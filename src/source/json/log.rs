//! Takes the problems of one file, so that reading can go on after each.

use super::document::is_comment;
use super::{Node, Object, Read};
use crate::diag::{File, Problem, Report, hint};

pub(in crate::source) struct Log<'a> {
    pub file: &'a File,
    pub report: &'a mut Report,
}

impl Log<'_> {
    pub fn error(&mut self, problem: Problem) {
        self.report.error(self.file, problem);
    }

    pub fn warn(&mut self, problem: Problem) {
        self.report.warn(self.file, problem);
    }

    /// The same as [`Self::field`] for a key that the first release did not know. A book of that
    /// time may use it for notes of its own, and must still compile.
    pub fn added_field<'a, T>(
        &mut self,
        object: Object<'a>,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Read<T>,
    ) -> Option<T> {
        let node = object.get(key)?;
        let ignored = |problem: Problem| {
            Problem::new(
                "unknown-key",
                node.at(),
                format!("{key:?} is ignored: {}", problem.message),
            )
        };
        read(node).map_err(|problem| self.warn(ignored(problem))).ok()
    }

    pub fn ok<T>(&mut self, outcome: Read<T>) -> Option<T> {
        outcome.map_err(|problem| self.error(problem)).ok()
    }

    /// An optional field. One that is wrong is reported, and reads as absent.
    pub fn field<'a, T>(
        &mut self,
        object: Object<'a>,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Read<T>,
    ) -> Option<T> {
        self.ok(object.optional(key, read)).flatten()
    }

    /// What `read` makes of each element of an optional list.
    pub fn each<'a, T>(
        &mut self,
        object: Object<'a>,
        key: &str,
        mut read: impl FnMut(Node<'a>, &mut Self) -> Read<T>,
    ) -> Vec<T> {
        let elements = self.field(object, key, Node::list).into_iter().flatten();
        let sound = |element| {
            let outcome = read(element, self);
            self.ok(outcome)
        };
        elements.filter_map(sound).collect()
    }

    /// Warns of each key that has no effect: one that is not in `known`, or whose value is `null`.
    pub fn check_keys(&mut self, object: Object<'_>, known: &[&[&str]]) {
        let known = || known.iter().copied().flatten().copied();
        for field in object.fields().filter(|field| !is_comment(field.key)) {
            if !known().any(|key| key == field.key) {
                let message = format!(
                    "the key {:?} means nothing here{}",
                    field.key,
                    hint(field.key, known())
                );
                self.warn(Problem::new("unknown-key", field.key_at, message));
            } else if let Some(problem) = field.null_warning() {
                self.warn(problem);
            }
        }
    }
}
