//! Suggestions for the field name or value at the caret.

use std::cmp::Reverse;
use std::ops::Range;

use super::field::{FIELDS, Field};
use super::matches::Matches;
use super::syntax::{spell_value, tokens};
use crate::catalog::Catalog;
use crate::model::{Order, ValueId, head, searchable};

const MOST_SUGGESTIONS: usize = 8;

pub struct Completion {
    pub label: String,
    pub detail: Detail,
    /// The query up to the new caret.
    pub before: String,
    pub after: String,
}

pub enum Detail {
    Help(&'static str),
    Count(usize),
    Nothing,
}

/// `caret` is a byte offset.
pub fn complete(catalog: &Catalog, text: &str, caret: usize) -> Vec<Completion> {
    let caret = head(text, caret).len();
    let Some(token) = tokens(text).find(|token| token.end == caret) else {
        return Vec::new();
    };
    let typed = text[token.clone()]
        .strip_prefix('-')
        .unwrap_or(&text[token.clone()]);
    let named = typed
        .split_once(':')
        .and_then(|(name, values)| Some((Field::named(name)?, values)));
    match named.or_else(|| Some((Field::Author, typed.strip_prefix('@')?))) {
        Some((field, values)) => complete_value(catalog, text, token, field, values),
        None => complete_field(catalog, &text[..caret - typed.len()], typed, &text[caret..]),
    }
}

fn complete_field(catalog: &Catalog, before: &str, typed: &str, after: &str) -> Vec<Completion> {
    let is_useful = |field: Field| {
        field != Field::Id
            && field
                .facet(catalog)
                .is_none_or(|facet| !facet.values.is_empty())
    };
    let rows = FIELDS
        .iter()
        .filter(|row| typed.len() > 1 && row.name.starts_with(typed) && is_useful(row.field));
    rows.map(|row| Completion {
        label: format!("{}:", row.name),
        detail: Detail::Help(row.help),
        before: format!("{before}{}:", row.name),
        after: after.into(),
    })
    .collect()
}

fn complete_value(
    catalog: &Catalog,
    text: &str,
    token: Range<usize>,
    field: Field,
    values: &str,
) -> Vec<Completion> {
    let typed = values
        .rsplit(',')
        .next()
        .and_then(|last| last.rsplit("..").next())
        .unwrap_or_default();
    let start = searchable::form(typed.trim_matches('"'));
    let is_version = matches!(field, Field::Release | Field::From | Field::To | Field::In);
    let facet = match field.facet(catalog) {
        _ if field == Field::Release && start.matches('.').count() < 2 => &catalog.facets.series,
        _ if is_version => &catalog.facets.versions,
        Some(facet) => facet,
        None => return Vec::new(),
    };
    let counts = facet.counts(
        &Matches::of(
            catalog,
            &[&text[..token.start], &text[token.end..]].concat(),
        )
        .hits,
    );
    let name = |id: ValueId| facet.values[id].searchable.as_str();
    let mut fitting: Vec<ValueId> = facet.values.indices().collect();
    if is_version {
        fitting.retain(|&id| name(id).starts_with(&start));
        fitting.order_by_key(|&id| name(id).contains('-'));
    } else {
        fitting.retain(|&id| counts[id] > 0 && name(id).contains(&start));
        fitting.order_by_key(|&id| (!name(id).starts_with(&start), Reverse(counts[id])));
    }
    let is_finished = matches!(fitting[..], [only] if name(only) == start);
    fitting.truncate(if is_finished { 0 } else { MOST_SUGGESTIONS });
    let completions = fitting.into_iter().map(|id| Completion {
        label: facet.values[id].name.clone(),
        detail: if matches!(field, Field::From | Field::To | Field::In) {
            Detail::Nothing
        } else {
            Detail::Count(counts[id])
        },
        before: format!(
            "{}{} ",
            &text[..token.end - typed.len()],
            spell_value(&facet.values[id].name)
        ),
        after: text[token.end..].trim_start_matches(' ').into(),
    });
    completions.collect()
}
