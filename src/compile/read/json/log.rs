//! Takes the problems of one file, so that reading can go on after each.

use super::document::is_comment;
use super::{Node, Object, Read};
use crate::compile::report::Report;
use crate::define::{Code, File, Problem};
use crate::value::hint;

const AMOUNT_KEYS: [&str; 4] = ["count", "quantity", "amount", "qty"];

pub(crate) struct Log<'a> {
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

    /// Leaves a part of the file out. That fails `check` but not the compile, since a stored book
    /// may have notes of its own under a key that has a meaning today.
    pub fn drop_part(&mut self, problem: Problem) {
        let message = format!("{}; this is left out", problem.message);
        self.report.fault(true, self.file, Problem { message, ..problem });
    }

    /// An optional field that is [dropped](Self::drop_part) if it is wrong.
    pub fn field_or_drop<'a, T>(
        &mut self,
        object: Object<'a>,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Read<T>,
    ) -> Option<T> {
        object.optional(key, read).map_err(|problem| self.drop_part(problem)).ok()?
    }

    /// What `read` makes of each element of an optional list. An element that is wrong is
    /// [dropped](Self::drop_part), and the others stay.
    pub fn each_or_drop<'a, T>(
        &mut self,
        object: Object<'a>,
        key: &str,
        mut read: impl FnMut(Node<'a>, &mut Self) -> Read<T>,
    ) -> Vec<T> {
        let elements = self.field_or_drop(object, key, Node::list).into_iter().flatten();
        let sound = |element| {
            let in_list =
                |it: Problem| Problem { message: format!("in {key:?}, {}", it.message), ..it };
            read(element, self).map_err(|problem| self.drop_part(in_list(problem))).ok()
        };
        elements.filter_map(sound).collect()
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
                let problem = Code::UnknownKey.at(field.key_at, message);
                // An amount that is passed over changes what a recipe takes or gives.
                match AMOUNT_KEYS.iter().any(|key| key.eq_ignore_ascii_case(field.key)) {
                    true => self.drop_part(problem),
                    false => self.warn(problem),
                }
            } else if let Some(problem) = field.null_warning() {
                self.warn(problem);
            }
        }
    }
}
