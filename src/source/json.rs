//! JSON that remembers where each value is, and typed access that says what was expected there.

use ahash::AHashSet;
use jsonc_parser::ast::{self, ObjectProp};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::Loaded;
use crate::limits::{MAX_NESTING, MAX_QUANTITY};
use crate::model::data::{Data, Value};
use crate::model::define::ingredient::Name;
use crate::model::diagnostic::{File, Problem, Spot};
use crate::model::nearest::hint;
use crate::model::report::Report;

pub(super) type Read<T> = Result<T, Problem>;

fn spot(offset: usize) -> Spot {
    Spot(Some(offset as u32))
}

/// The text, and where it first was not text. A byte-order mark picks UTF-8 or UTF-16.
pub(super) fn decode(bytes: &[u8]) -> (String, Read<()>) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let fault = text.find('\u{FFFD}').filter(|_| malformed);
    let outcome = fault
        .map_or(Ok(()), |at| Err(Problem::new("encoding", spot(at), "this is not UTF-8 text; save the file as UTF-8")));
    (text.into_owned(), outcome)
}

/// Comments are always allowed. Repeated keys go to `warnings`.
pub(super) fn parse<'a>(text: &'a str, trailing_commas: bool, warnings: &mut Vec<Problem>) -> Read<ast::Value<'a>> {
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: trailing_commas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options);
    let parsed = parsed.map_err(|error| Problem::new("syntax", spot(error.range().start), error.kind().to_string()))?;
    let value = parsed.value.ok_or_else(|| Problem::new("syntax", spot(0), "the file is empty"))?;
    inspect(&value, 0, warnings)?;
    Ok(value)
}

fn inspect(value: &ast::Value<'_>, depth: usize, warnings: &mut Vec<Problem>) -> Read<()> {
    match value {
        ast::Value::Object(_) | ast::Value::Array(_) if depth == MAX_NESTING => {
            Err(Problem::new("limit", spot(value.start()), format!("values nest more than {MAX_NESTING} deep")))
        }
        ast::Value::Array(array) => array.elements.iter().try_for_each(|element| inspect(element, depth + 1, warnings)),
        ast::Value::Object(object) => {
            let (fields, mut seen) = (&object.properties, None);
            for (position, field) in fields.iter().enumerate() {
                let key = field.name.as_str();
                let repeated = match fields.len() {
                    ..=16 => fields[..position].iter().any(|earlier| earlier.name.as_str() == key),
                    _ => !seen.get_or_insert_with(AHashSet::new).insert(key),
                };
                if repeated && !is_comment(key) {
                    warnings.push(Problem::new(
                        "duplicate-key",
                        spot(field.range.start),
                        format!("{key:?} is given twice; the last one counts"),
                    ));
                }
                inspect(&field.value, depth + 1, warnings)?;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Keys that people use for notes, where JSON has no comments.
pub(super) fn is_comment(key: &str) -> bool {
    key.starts_with("//") || matches!(key, "_comment" | "__comment" | "$comment" | "$schema")
}

/// Reads one of our own files with `read`, which fails only when nothing can be made of it.
pub(super) fn read_file(
    bytes: &[u8],
    named: &File,
    report: &mut Report,
    read: fn(Node<'_>, &mut Log<'_>) -> Read<Loaded>,
) -> Loaded {
    let (text, decoded) = decode(bytes);
    let (file, mut warnings) = (File::new(named.source().clone(), None, text), Vec::new());
    let root = decoded.and_then(|()| parse(file.text(), true, &mut warnings));
    let mut log = Log { file: &file, report };
    warnings.into_iter().for_each(|problem| log.warn(problem));
    let loaded = root.and_then(|root| read(Node(&root), &mut log));
    log.ok(loaded).unwrap_or(Loaded::Failed)
}

/// Takes the problems of one file, so that reading can go on after each.
pub(super) struct Log<'a> {
    pub file: &'a File,
    report: &'a mut Report,
}

impl Log<'_> {
    pub fn ok<T>(&mut self, outcome: Read<T>) -> Option<T> {
        outcome.map_err(|problem| self.report.error(self.file, problem)).ok()
    }

    pub fn warn(&mut self, problem: Problem) {
        self.report.warn(self.file, problem);
    }

    /// An optional field. One that is wrong is reported, and reads as absent.
    pub fn field<'a, T>(&mut self, object: Object<'a>, key: &str, read: impl FnOnce(Node<'a>) -> Read<T>) -> Option<T> {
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
        elements.filter_map(|element| read(element, self).map_or_else(|problem| self.ok(Err(problem)), Some)).collect()
    }

    pub fn warn_of_other_keys(&mut self, object: Object<'_>, known: &[&str]) {
        for field in object.fields().filter(|field| !known.contains(&field.key) && !is_comment(field.key)) {
            let message =
                format!("the key {:?} means nothing here{}", field.key, hint(field.key, known.iter().copied()));
            self.warn(Problem::new("unknown-key", field.key_at, message));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a ast::Value<'a>);

#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    fields: &'a [ObjectProp<'a>],
    pub at: Spot,
}

pub(super) struct Field<'a> {
    pub key: &'a str,
    pub key_at: Spot,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    pub fn at(self) -> Spot {
        spot(self.0.start())
    }

    pub fn invalid(self, message: impl Into<String>) -> Problem {
        Problem::new("bad-value", self.at(), message)
    }

    pub fn expected(self, what: &str) -> Problem {
        let found = match self.0 {
            ast::Value::StringLit(_) => "text",
            ast::Value::NumberLit(number) if number.value.len() <= 32 => number.value,
            ast::Value::NumberLit(_) => "a long number",
            ast::Value::BooleanLit(flag) => {
                if flag.value {
                    "true"
                } else {
                    "false"
                }
            }
            ast::Value::Object(_) => "an object",
            ast::Value::Array(_) => "a list",
            ast::Value::NullKeyword(_) => "null",
        };
        self.invalid(format!("expected {what}, not {found}"))
    }

    pub fn as_text(self) -> Option<&'a str> {
        if let ast::Value::StringLit(text) = self.0 { Some(&text.value) } else { None }
    }

    pub fn as_list(self) -> Option<impl ExactSizeIterator<Item = Node<'a>> + Clone> {
        if let ast::Value::Array(array) = self.0 { Some(array.elements.iter().map(Node)) } else { None }
    }

    pub fn as_object(self) -> Option<Object<'a>> {
        if let ast::Value::Object(object) = self.0 {
            Some(Object { fields: &object.properties, at: self.at() })
        } else {
            None
        }
    }

    pub fn as_number(self) -> Option<f64> {
        if let ast::Value::NumberLit(number) = self.0 {
            number.value.parse().ok().filter(|number: &f64| number.is_finite())
        } else {
            None
        }
    }

    pub fn text(self) -> Read<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text"))
    }

    pub fn string(self) -> Read<String> {
        self.text().map(str::to_owned)
    }

    pub fn name(self) -> Read<Name> {
        Ok(Name { text: self.string()?, at: self.at() })
    }

    pub fn list(self) -> Read<impl ExactSizeIterator<Item = Node<'a>> + Clone> {
        self.as_list().ok_or_else(|| self.expected("a list"))
    }

    pub fn list_of<T, E: From<Problem>>(self, read: impl FnMut(Node<'a>) -> Result<T, E>) -> Result<Vec<T>, E> {
        self.list()?.map(read).collect()
    }

    pub fn object(self) -> Read<Object<'a>> {
        self.as_object().ok_or_else(|| self.expected("an object"))
    }

    pub fn flag(self) -> Read<bool> {
        if let ast::Value::BooleanLit(flag) = self.0 { Ok(flag.value) } else { Err(self.expected("true or false")) }
    }

    pub fn number(self) -> Read<f64> {
        self.as_number().ok_or_else(|| self.expected("a finite number"))
    }

    pub fn whole<T: Copy + Into<i64> + TryFrom<i64>>(self, low: T, high: T) -> Read<T> {
        let (low, high) = (low.into(), high.into());
        let number =
            self.as_number().filter(|number| number.fract() == 0.0 && (low as f64..=high as f64).contains(number));
        number
            .and_then(|number| T::try_from(number as i64).ok())
            .ok_or_else(|| self.expected(&format!("a whole number from {low} to {high}")))
    }

    /// From 1.
    pub fn quantity(self) -> Read<u32> {
        self.whole(1, MAX_QUANTITY)
    }

    /// From 0.
    pub fn amount(self) -> Read<u32> {
        self.whole(0, MAX_QUANTITY)
    }

    pub fn seconds(self) -> Read<std::time::Duration> {
        std::time::Duration::try_from_secs_f64(self.number()? + 0.0)
            .map_err(|_| self.expected("a number of seconds, from 0 to 1e19"))
    }

    pub fn value(self) -> Read<Value> {
        Ok(match self.0 {
            ast::Value::StringLit(text) => Value::Text(text.value.to_string()),
            ast::Value::NumberLit(number) => {
                number.value.parse().map(Value::Int).or_else(|_| self.number().map(Value::Float))?
            }
            ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
            ast::Value::Object(_) => Value::Map(self.data()?),
            ast::Value::Array(_) => Value::List(self.list_of(Node::value)?),
            ast::Value::NullKeyword(_) => Value::Null,
        })
    }

    pub fn data(self) -> Read<Data> {
        self.object()?.fields().map(|field| Ok((field.key, field.value.value()?))).collect()
    }
}

impl<'a> Object<'a> {
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.fields.iter().map(|field| Field {
            key: field.name.as_str(),
            key_at: spot(field.range.start),
            value: Node(&field.value),
        })
    }

    /// `null` reads as absent.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let value = &self.fields.iter().rfind(|field| field.name.as_str() == key)?.value;
        (!matches!(value, ast::Value::NullKeyword(_))).then_some(Node(value))
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn need(self, key: &str) -> Read<Node<'a>> {
        self.get(key).ok_or_else(|| Problem::new("missing-key", self.at, format!("{key:?} is missing")))
    }

    pub fn required<T>(self, key: &str, read: impl FnOnce(Node<'a>) -> Read<T>) -> Read<T> {
        let node = self.need(key)?;
        read(node).map_err(|mut problem| {
            if problem.at.0 == node.at().0 {
                problem.message = format!("{key:?}: {}", problem.message);
            }
            problem
        })
    }

    pub fn optional<T>(self, key: &str, read: impl FnOnce(Node<'a>) -> Read<T>) -> Read<Option<T>> {
        self.has(key).then(|| self.required(key, read)).transpose()
    }
}
