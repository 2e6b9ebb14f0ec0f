//! NBT as text, such as `{Damage: 3, Id: [I; 1, 2]}`.

use valence_nbt::value::ValueRef;

use crate::compile::read::json::Node;
use crate::define::Refusal;
use crate::limits::MAX_NESTING;
use crate::value::{Data, Value};

/// Bounds the depth to which the parser can recurse.
const MAX_BRACKETS: usize = 8 * MAX_NESTING;

/// A problem points at `node`, which holds the text.
pub(super) fn parse(text: &str, node: Node<'_>) -> Result<Data, Refusal> {
    let refuse = |cause: &str| Refusal {
        problem: Some(node.invalid(format!("this NBT text cannot be read: {cause}"))),
        ..Refusal::unsupported("NBT text")
    };
    if text.matches(['{', '[']).count() > MAX_BRACKETS {
        return Err(refuse(&format!("it has more than {MAX_BRACKETS} brackets")));
    }
    let parsed = valence_nbt::snbt::from_snbt_str(text)
        .map_err(|cause| refuse(&format!("{} at its column {}", cause.error_type, cause.column)))?;
    match value(parsed.as_value_ref()) {
        Value::Map(data) => Ok(data),
        _ => Err(refuse("expected keys and values in braces")),
    }
}

/// Numbers lose their widths, and arrays become lists.
fn value(tag: ValueRef<'_>) -> Value {
    fn list<T: Copy + Into<i64>>(numbers: &[T]) -> Value {
        Value::List(numbers.iter().map(|&number| Value::Int(number.into())).collect())
    }
    match tag {
        ValueRef::Byte(&number) => Value::Int(number.into()),
        ValueRef::Short(&number) => Value::Int(number.into()),
        ValueRef::Int(&number) => Value::Int(number.into()),
        ValueRef::Long(&number) => Value::Int(number),
        // By way of its digits, so that 0.1f is the 0.1 that JSON has.
        ValueRef::Float(number) => Value::Float(number.to_string().parse().unwrap_or(f64::NAN)),
        ValueRef::Double(&number) => Value::Float(number),
        ValueRef::String(text) => Value::Text(text.clone()),
        ValueRef::ByteArray(numbers) => list(numbers),
        ValueRef::IntArray(numbers) => list(numbers),
        ValueRef::LongArray(numbers) => list(numbers),
        ValueRef::List(tags) => Value::List(tags.iter().map(value).collect()),
        ValueRef::Compound(tags) => {
            Value::Map(tags.iter().map(|(key, tag)| (key, value(tag.as_value_ref()))).collect())
        }
    }
}
