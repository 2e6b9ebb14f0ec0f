//! A JSON file as a flat list of tokens. At 8 bytes a value it is about as large as the text, where
//! a tree would be fifteen times that.

use std::borrow::Cow;

use ahash::AHashSet;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token as Scanned;
use jsonc_parser::{
    CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast, parse_to_serde_value,
};
use serde::de::IgnoredAny;

use crate::diag::{File, Problem, Spot};
use crate::limits::MAX_NESTING;

/// Comments are allowed in both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::source) enum Syntax {
    Strict,
    TrailingCommas,
}

/// A key or a value. Its first byte tells its type.
#[derive(Clone, Copy, Debug)]
struct Token {
    start: u32,
    /// For a list or an object, the token after all that it holds. For text with escapes,
    /// `ESCAPED` plus its place in `unescaped`. For anything else, the byte after it.
    end: u32,
}

/// The limit on a file's size keeps offsets below this.
const ESCAPED: u32 = 1 << 31;

#[derive(Debug)]
pub(in crate::source) struct Document {
    pub file: File,
    /// In the order of the text. The first is the root.
    tokens: Vec<Token>,
    unescaped: Vec<Box<str>>,
}

/// The text, and where it first was not text. A byte-order mark picks UTF-8 or UTF-16.
pub(in crate::source) fn decode(bytes: &[u8]) -> (String, Result<(), Problem>) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let message = "this is not UTF-8 text; save the file as UTF-8";
    let fault = is_malformed.then(|| text.find('\u{FFFD}')).flatten();
    let outcome = fault.map_or(Ok(()), |at| Err(Problem::new("encoding", spot(at), message)));
    (text.into_owned(), outcome)
}

/// Keys that people use for notes, where JSON has no comments.
pub(in crate::source) fn is_comment(key: &str) -> bool {
    key.starts_with("//") || matches!(key, "_comment" | "__comment" | "$comment" | "$schema")
}

fn spot(offset: usize) -> Spot {
    Spot(Some(offset as u32))
}

fn syntax_error(error: ParseError) -> Problem {
    Problem::new("syntax", spot(error.range().start), error.kind().to_string())
}

fn check_syntax(text: &str, syntax: Syntax) -> Result<(), Problem> {
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: syntax == Syntax::TrailingCommas,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    match parse_to_serde_value::<IgnoredAny>(text, &options) {
        // That parser builds nothing, but refuses a number such as 1e999. It is sound JSON, and no
        // fault under a key that nothing reads.
        Err(error) if matches!(error.kind(), ParseErrorKind::Custom(_)) => {
            parse_to_ast(text, &CollectOptions::default(), &options).map(drop).map_err(syntax_error)
        }
        checked => checked.map(drop).map_err(syntax_error),
    }
}

impl Document {
    /// Repeated keys go to `warnings`.
    pub fn parse(
        file: &File,
        syntax: Syntax,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self, Problem> {
        // Once the parser has passed the text, brackets pair up and keys alternate with values.
        check_syntax(file.text(), syntax)?;
        let tokens = Vec::with_capacity(file.text().len().min(1 << 12) / 8);
        let mut document = Self { file: file.clone(), tokens, unescaped: Vec::new() };
        let mut scanner = Scanner::new(file.text(), &ScannerOptions::default());
        let mut open = smallvec::SmallVec::<[u32; MAX_NESTING]>::new();
        while let Some(scanned) = scanner.scan().map_err(syntax_error)? {
            let (start, mut end) = (scanner.token_start(), scanner.token_end() as u32);
            let next = document.tokens.len() as u32;
            match scanned {
                Scanned::Comma
                | Scanned::Colon
                | Scanned::CommentLine(_)
                | Scanned::CommentBlock(_) => continue,
                Scanned::OpenBrace | Scanned::OpenBracket if open.len() == MAX_NESTING => {
                    let message = format!("values nest more than {MAX_NESTING} deep");
                    return Err(Problem::new("limit", spot(start), message));
                }
                Scanned::OpenBrace | Scanned::OpenBracket => open.push(next),
                Scanned::CloseBrace | Scanned::CloseBracket => {
                    let opener = open.pop().unwrap_or_default();
                    document.tokens[opener as usize].end = next;
                    if scanned == Scanned::CloseBrace {
                        document.warn_of_repeated_keys(opener, warnings);
                    }
                    continue;
                }
                Scanned::String(Cow::Owned(text)) => {
                    end = ESCAPED + document.unescaped.len() as u32;
                    document.unescaped.push(text.into());
                }
                _ => {}
            }
            document.tokens.push(Token { start: start as u32, end });
        }
        if document.tokens.is_empty() {
            return Err(Problem::new("syntax", spot(0), "the file is empty"));
        }
        Ok(document)
    }

    fn warn_of_repeated_keys(&self, object: u32, warnings: &mut Vec<Problem>) {
        // Most objects are so small that a search is faster than a set.
        let (mut few, mut rest) = (smallvec::SmallVec::<[&str; 16]>::new(), None);
        for token in self.children(object).step_by(2) {
            let key = self.text(token);
            let mut is_repeated = few.contains(&key);
            if few.len() < few.inline_size() {
                few.push(key);
            } else {
                is_repeated |= !rest.get_or_insert_with(AHashSet::new).insert(key);
            }
            if is_repeated && !is_comment(key) {
                let message = format!("{key:?} is given twice; the last one counts");
                warnings.push(Problem::new("duplicate-key", self.spot(token), message));
            }
        }
    }

    pub(super) fn spot(&self, token: u32) -> Spot {
        Spot(Some(self.tokens[token as usize].start))
    }

    pub(super) fn first_byte(&self, token: u32) -> u8 {
        self.file.text().as_bytes()[self.tokens[token as usize].start as usize]
    }

    /// A number, a flag or `null`, as it is written.
    pub(super) fn literal(&self, token: u32) -> &str {
        let Token { start, end } = self.tokens[token as usize];
        &self.file.text()[start as usize..end as usize]
    }

    /// What a text or a key says.
    pub(super) fn text(&self, token: u32) -> &str {
        let Token { start, end } = self.tokens[token as usize];
        match end.checked_sub(ESCAPED) {
            Some(position) => &self.unescaped[position as usize],
            None => &self.file.text()[start as usize + 1..end as usize - 1],
        }
    }

    /// The token of an object's last key that says `wanted`. Readers ask this for every key that
    /// they know, so it is a plain loop, and most keys are passed over by their length.
    pub(super) fn last_key(&self, object: u32, wanted: &str) -> Option<u32> {
        let (mut key, mut found) = (object + 1, None);
        while key < self.tokens[object as usize].end {
            let Token { start, end } = self.tokens[key as usize];
            if (end >= ESCAPED || (end - start) as usize == wanted.len() + 2)
                && self.text(key) == wanted
            {
                found = Some(key);
            }
            key = self.after(key + 1);
        }
        found
    }

    /// The token after a value and all that it holds.
    fn after(&self, value: u32) -> u32 {
        match self.first_byte(value) {
            b'{' | b'[' => self.tokens[value as usize].end,
            _ => value + 1,
        }
    }

    /// The elements of a list, or the keys and values of an object in turn.
    pub(super) fn children(&self, parent: u32) -> impl Iterator<Item = u32> + Clone {
        let end = self.tokens[parent as usize].end;
        let within = move |token: u32| (token < end).then_some(token);
        std::iter::successors(within(parent + 1), move |&child| within(self.after(child)))
    }
}
