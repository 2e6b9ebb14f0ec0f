//! How strict JSON must be, and what was expected where it is not.

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast, parse_to_serde_value};
use serde::de::IgnoredAny;

use crate::define::{Code, Problem, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Strict,
    /// Trailing commas and comments.
    TrailingCommas,
    /// Comments, keys without quotes and text in single quotes, as older games allow.
    Loose,
}

pub(super) fn check(text: &str, syntax: Syntax) -> Result<(), Problem> {
    let options = ParseOptions {
        allow_comments: syntax != Syntax::Strict,
        allow_trailing_commas: syntax == Syntax::TrailingCommas,
        allow_loose_object_property_names: syntax == Syntax::Loose,
        allow_missing_commas: false,
        allow_single_quoted_strings: syntax == Syntax::Loose,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let problem = |error| problem(error, text);
    // The first parser builds nothing, but refuses a number such as 1e999, which is sound JSON and
    // no fault under a key that nothing reads.
    match parse_to_serde_value::<IgnoredAny>(text, &options) {
        Err(error) if matches!(error.kind(), ParseErrorKind::Custom(_)) => {
            parse_to_ast(text, &CollectOptions::default(), &options).map(drop).map_err(problem)
        }
        checked => checked.map(drop).map_err(problem),
    }
}

pub(super) fn problem(error: ParseError, text: &str) -> Problem {
    use ParseErrorKind::*;
    let at = error.range().start;
    let is_word = text.get(at..).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let message = match error.kind() {
        CommentsNotAllowed => "expected JSON, not a comment",
        ExpectedComma => "expected a comma, or the end of the list or object",
        ExpectedColonAfterObjectKey => "expected a colon after the key",
        ExpectedObjectValue => "expected a value after the colon",
        ExpectedStringObjectProperty => "expected a key in double quotes, not unquoted text",
        UnexpectedTokenInObject => "expected a key in double quotes, or }",
        SingleQuotedStringsNotAllowed => "expected double quotes, not single ones",
        TrailingCommasNotAllowed => "expected another entry after this comma; remove a last comma",
        UnexpectedWord | UnexpectedToken if is_word => {
            "expected a value, not unquoted text; text goes in double quotes"
        }
        UnexpectedWord | UnexpectedToken => {
            "expected a value, a comma or a bracket, not this character"
        }
        UnexpectedCloseBrace => "expected a value or ], not }",
        UnexpectedCloseBracket => "expected a value or }, not ]",
        UnexpectedColon => "expected a value or a comma, not a colon",
        UnexpectedComma => "expected a value, not a comma",
        UnterminatedArray => "expected a ] to close this list",
        UnterminatedObject => "expected a } to close this object",
        UnterminatedCommentBlock => "expected a */ to close this comment",
        MultipleRootJsonValues => "expected the end of the file, after its one value",
        String(cause) => {
            &format!("expected text that ends in a double quote on its line ({cause})")
        }
        other => &other.to_string(),
    };
    Code::Syntax.at(Spot(Some(at as u32)), message)
}
