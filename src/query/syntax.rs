//! Parsing and printing. Every string is a query: what is half typed is left out, never an error.

use std::fmt;
use std::ops::Range;

use super::field::Field;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Every clause must hold; a clause holds if any of its terms does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub clauses: Vec<Vec<Term>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub negated: bool,
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Text(String),
    /// Any of the values; never empty.
    Field(Field, Vec<String>),
}

impl Query {
    pub fn parse(text: &str) -> Self {
        let (mut clauses, mut joins) = (Vec::<Vec<Term>>::new(), false);
        for token in tokens(text).map(|range| &text[range]) {
            match (Term::parse(token), clauses.last_mut()) {
                _ if token == "OR" => {}
                (Some(term), Some(clause)) if joins => clause.push(term),
                (term, _) => clauses.extend(term.map(|term| vec![term])),
            }
            joins = token == "OR";
        }
        Self { clauses }
    }
}

/// Runs of text between white space; a quoted part may hold spaces, and runs to the end if it is not closed.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    split_unquoted(text, char::is_whitespace)
}

fn split_unquoted(text: &str, separates: fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let (mut quoted, mut start) = (false, 0);
    let ends = text.char_indices().filter(move |&(_, c)| {
        quoted ^= QUOTES.contains(&c);
        !quoted && separates(c)
    });
    let ranges = ends
        .chain([(text.len(), ' ')])
        .map(move |(end, c)| std::mem::replace(&mut start, end + c.len_utf8())..end);
    ranges.filter(|range| !range.is_empty())
}

/// Inside quotes, a doubled quote stands for one.
fn unquote(text: &str) -> String {
    let (mut plain, mut quoted, mut chars) = (String::new(), false, text.chars().peekable());
    while let Some(c) = chars.next() {
        if !QUOTES.contains(&c) || (quoted && chars.next_if_eq(&c).is_some()) {
            plain.push(c);
        } else {
            quoted = !quoted;
        }
    }
    plain
}

fn quote(text: &str) -> String {
    let doubled = text
        .chars()
        .flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(QUOTES.contains(&c))));
    ['"'].into_iter().chain(doubled).chain(['"']).collect()
}

/// A field's value as it must be typed.
pub fn spell_value(value: &str) -> String {
    if value.contains(|c: char| c == ',' || c.is_whitespace() || QUOTES.contains(&c)) {
        quote(value)
    } else {
        value.into()
    }
}

impl Term {
    fn parse(token: &str) -> Option<Self> {
        // "--feature-gates" is a flag to search for, not a negation.
        let negated = token.starts_with('-') && !token.starts_with("--");
        let body = &token[usize::from(negated)..];
        let is_number = |text: &&str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
        let is_login = |text: &&str| {
            !text.is_empty()
                && text
                    .bytes()
                    .all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b))
        };
        let field = (body
            .split_once(':')
            .and_then(|(name, values)| Some((Field::named(name)?, values))))
        .or_else(|| Some((Field::Pr, body.strip_prefix('#').filter(is_number)?)))
        .or_else(|| Some((Field::Author, body.strip_prefix('@').filter(is_login)?)));
        let test = match field {
            Some((field, values)) => {
                let values =
                    split_unquoted(values, |c| c == ',').map(|range| unquote(&values[range]));
                let values: Vec<String> = values.filter(|value| !value.trim().is_empty()).collect();
                Test::Field(field, Some(values).filter(|values| !values.is_empty())?)
            }
            None => Test::Text(Some(unquote(body)).filter(|text| !text.trim().is_empty())?),
        };
        Some(Self { negated, test })
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.negated { "-" } else { "" };
        match &self.test {
            Test::Field(field, values) => {
                let values: Vec<String> = values.iter().map(|value| spell_value(value)).collect();
                write!(f, "{sign}{}:{}", field.row().name, values.join(","))
            }
            Test::Text(text) => {
                let bare = format!("{sign}{text}");
                let reads_back = bare != "OR"
                    && !bare.contains(char::is_whitespace)
                    && Self::parse(&bare).as_ref() == Some(self);
                if reads_back && !text.contains(QUOTES) {
                    f.write_str(&bare)
                } else {
                    write!(f, "{sign}{}", quote(text))
                }
            }
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |clause: &Vec<Term>| {
            clause
                .iter()
                .map(Term::to_string)
                .collect::<Vec<_>>()
                .join(" OR ")
        };
        f.write_str(&self.clauses.iter().map(spell).collect::<Vec<_>>().join(" "))
    }
}
