//! TOML and YAML as JSON values. Scalars stay text, so that 1.10 is not 1.1.

use granit_parser::{Event, Parser};
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::limits;

pub fn of_toml(text: &str) -> Option<Value> {
    Some(of_toml_value(&DeValue::Table(
        DeTable::parse(text).ok()?.into_inner(),
    )))
}

fn of_toml_value(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Array(items) => items
            .iter()
            .map(|item| of_toml_value(item.get_ref()))
            .collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), of_toml_value(value.get_ref())))
            .collect(),
        _ => Value::Null,
    }
}

/// The last document. No lock file has aliases, so they read as nothing.
pub fn of_yaml(text: &str) -> Option<Value> {
    let mut open: Vec<Vec<Value>> = vec![Vec::new()];
    for event in Parser::new_from_str(text) {
        let value = match event.ok()?.0 {
            Event::MappingStart { .. } | Event::SequenceStart { .. }
                if open.len() > limits::NESTING =>
            {
                return None;
            }
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd { .. } => Value::Array(open.pop()?),
            Event::MappingEnd { .. } => {
                let mut parts = open.pop()?.into_iter();
                Value::Object(
                    std::iter::from_fn(|| {
                        Some((parts.next()?.as_str()?.to_owned(), parts.next()?))
                    })
                    .collect(),
                )
            }
            Event::Scalar { value, .. } => value.as_ref().into(),
            Event::Alias { .. } => Value::Null,
            _ => continue,
        };
        open.last_mut()?.push(value);
    }
    open.pop()?.pop()
}

pub fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value
        .as_object()
        .into_iter()
        .flat_map(Map::iter)
        .map(|(key, value)| (key.as_str(), value))
}

/// What a `package.json` and its copies in lock files ask for.
pub fn dependencies(manifest: &Value) -> impl Iterator<Item = (&str, &Value)> {
    ["dependencies", "devDependencies", "optionalDependencies"]
        .into_iter()
        .flat_map(|key| entries(&manifest[key]))
}
