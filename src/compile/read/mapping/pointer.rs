//! The ways in which a mapping refers to a file's values.

use std::fmt;

use crate::compile::read::json::{Node, Read};
use crate::value::Value;

/// A JSON pointer, as in RFC 6901. The empty one is the value that it starts from.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Pointer(Vec<String>);

impl Pointer {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if !text.is_empty() && !text.starts_with('/') {
            return Err(format!("a pointer starts with /, as in \"/{text}\""));
        }
        let unescaped = |step: &str| step.replace("~1", "/").replace("~0", "~");
        Ok(Self(text.split('/').skip(1).map(unescaped).collect()))
    }

    pub(super) fn read(node: Node<'_>) -> Read<Self> {
        let text = node.as_text().ok_or_else(|| node.expected("a pointer such as \"/amount\""))?;
        Self::parse(text).map_err(|message| node.invalid(message))
    }

    pub(super) fn to_key(key: &str) -> Self {
        Self(vec![key.to_owned()])
    }

    pub fn find<'a>(&self, from: Node<'a>) -> Option<Node<'a>> {
        self.0.iter().try_fold(from, |node, step| match node.as_object() {
            Some(object) => object.get(step),
            None => node.as_list()?.nth(step.parse().ok()?),
        })
    }

    pub fn last_key(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| write!(f, "/{step}"))
    }
}

/// A number or a flag: the first of some fields that a file has, or else a fixed one.
#[derive(Default)]
pub(crate) struct Setting {
    pub fields: Vec<Pointer>,
    /// A flag is 0 or 1.
    pub fixed: Option<f64>,
}

impl Setting {
    pub(super) fn read(node: Node<'_>, fixed: fn(Node<'_>) -> Read<f64>) -> Read<Self> {
        let mut setting = Self::default();
        for each in node.as_list().map_or_else(|| vec![node], Iterator::collect) {
            match each.as_text() {
                _ if setting.fixed.is_some() => {
                    return Err(each.invalid("a fixed value must come last"));
                }
                Some(text) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
                    return Err(each.invalid(format!("a fixed value has no quotes: write {text}")));
                }
                Some(_) => setting.fields.push(Pointer::read(each)?),
                None => setting.fixed = Some(fixed(each)?),
            }
        }
        Ok(setting)
    }
}

/// Asks that a field has one of some values.
pub(crate) struct FieldTest {
    pub field: Pointer,
    /// `null` stands for no value, `"*"` for any, and other text that ends in `*` for all that
    /// starts alike.
    pub(super) allowed: Vec<Value>,
}

impl FieldTest {
    pub fn passes(&self, from: Node<'_>) -> bool {
        let Some(found) = self.field.find(from) else { return self.allowed.contains(&Value::Null) };
        self.allowed.iter().any(|allowed| {
            match allowed.as_text().and_then(|text| text.strip_suffix('*')) {
                Some(start) => {
                    start.is_empty() || found.as_text().is_some_and(|text| text.starts_with(start))
                }
                None => found.value().is_ok_and(|value| value == *allowed),
            }
        })
    }

    /// Whether passing it accounts for the field's value.
    pub fn reads_field(&self) -> bool {
        !self.allowed.iter().any(|allowed| allowed.as_text() == Some("*"))
    }
}
