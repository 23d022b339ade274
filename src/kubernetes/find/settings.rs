//! Finds what programs are given: flags, feature gates, admission plugins and switched-on APIs.

use super::site::{Finder, Site, Spelling, part_of, range_of};
use crate::kubernetes::facts::{self, Fact, Table, apis};
use crate::kubernetes::impact::usual_spelling;
use crate::kubernetes::programs::{self, Command};
use crate::model::{Name, NameKind};
use crate::own::Node;
use crate::own::command_line::{self, Token};

/// A flag as it was found, however it is written.
struct Given<'d> {
    /// The name includes its dashes.
    name: String,
    range: std::ops::Range<usize>,
    /// The string that holds the value, and the value in it.
    value: Option<(Node<'d>, &'d str)>,
    spelling: Spelling<'d>,
}

fn ends_with(key: &str, ending: &str) -> bool {
    key.len() >= ending.len()
        && key.as_bytes()[key.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
}

/// Settings that are written as the entries or items of a collection, under a key that says what they are.
pub fn read_entry<'d>(finder: &mut Finder<'_, 'd>, collection: Node<'d>) {
    let key = collection.key();
    let has = |endings: &[&str]| endings.iter().any(|ending| ends_with(key, ending));
    let (is_gates, is_plugins) = (
        has(&["featuregates", "feature_gates", "feature-gates"]),
        has(&["admissionplugins", "admission_plugins", "admission-plugins"]),
    );
    let is_arguments = has(&["args", "arg", "flags"]) && (key != "args" || collection.is_mapping());
    if collection.is_scalar() || !(is_gates || is_plugins || is_arguments) {
        return;
    }
    let program = programs::around(collection, finder.path);
    for child in collection.children() {
        let whole = Spelling::Entry(child, None);
        match (child.key(), child.text()) {
            ("", text) if is_gates && child.is_scalar() => {
                gate(finder, child, text, program, whole)
            }
            (name, text) if is_gates => {
                add_gate(finder, name, text, child.key_range(), program, whole)
            }
            ("", text) if is_plugins && child.is_scalar() => plugin(finder, child, text, whole),
            _ if is_arguments && program.is_some() => undashed(child)
                .into_iter()
                .for_each(|given| flag(finder, given, program)),
            _ => {}
        }
    }
}

/// `name: value`, `- name=value`, or an item with a `name` and a `value`.
fn undashed(child: Node<'_>) -> Option<Given<'_>> {
    let (name, range, value) = if !child.key().is_empty() {
        (child.key(), child.key_range(), Some((child, child.text())))
    } else if let Some(name) = child.get("name") {
        (
            name.text(),
            name.range_of(0..name.text().len()),
            child.get("value").map(|value| (value, value.text())),
        )
    } else {
        let (name, value) = child
            .text()
            .split_once('=')
            .filter(|_| !child.text().starts_with('-'))?;
        (name, range_of(child, name), Some((child, value)))
    };
    Some(Given {
        name: format!("--{}", name.trim_start_matches('-')),
        range,
        value,
        spelling: Spelling::Entry(child, None),
    })
}

/// Flags that are written with their dashes, and gates wherever they are set.
pub fn read_text<'d>(finder: &mut Finder<'_, 'd>, string: Node<'d>) {
    let text = string.text();
    if !text.contains("--") && !text.contains("=true") && !text.contains("=false") {
        return;
    }
    let path = finder.path;
    let around = std::cell::LazyCell::new(|| programs::around(string, path));
    if let Some(given) = whole_item(string) {
        return flag(finder, given, *around);
    }
    let mut command = Command::default();
    let claims = finder.claims;
    let is_known = |name: &str| {
        facts::rows(Table::Flag, &usual_spelling(name))
            .next()
            .is_some()
            || !claims.about(name).is_empty()
    };
    for token in command_line::tokens(text, is_known) {
        match token {
            Token::End => command = Command::default(),
            Token::Word(word) if word.ends_with("=true") || word.ends_with("=false") => {
                let start = word.rmatch_indices('=').nth(1).map_or(0, |(at, _)| at + 1);
                gate(
                    finder,
                    string,
                    &word[start..],
                    command.program.or_else(|| *around),
                    Spelling::Fixed,
                );
            }
            Token::Word(word) => command.take_word(word),
            Token::Flag(found) => {
                command.take_flag(found.name);
                let given = Given {
                    name: found.name.into(),
                    range: range_of(string, found.name),
                    value: found.value.map(|value| (string, value)),
                    spelling: Spelling::Words(string, found.range),
                };
                flag(finder, given, command.program.or_else(|| *around));
            }
        }
    }
}

/// An item of a list that is one flag. Its value may be the next item.
fn whole_item(item: Node<'_>) -> Option<Given<'_>> {
    let text = item.text().trim_end();
    let is_item = item.key().is_empty() && item.parent().is_some_and(|list| !list.is_mapping());
    let (name, value) = text
        .split_once('=')
        .map_or((text, None), |(name, value)| (name, Some((item, value))));
    if !is_item
        || !name.starts_with("--")
        || name.contains(' ')
        || text.contains('\n')
        || text.contains(" --")
    {
        return None;
    }
    let next = item
        .neighbours()
        .1
        .next()
        .filter(|next| value.is_none() && next.is_scalar() && !next.text().starts_with('-'));
    Some(Given {
        name: name.into(),
        range: range_of(item, name),
        value: value.or(next.map(|next| (next, next.text()))),
        spelling: Spelling::Entry(item, next),
    })
}

fn flag<'d>(finder: &mut Finder<'_, 'd>, given: Given<'d>, program: Option<&str>) {
    let usual = usual_spelling(&given.name);
    if let Some((string, value)) = given.value {
        let parts = value
            .trim_matches(['"', '\''])
            .split(',')
            .map(str::trim)
            .filter(|part| !part.is_empty());
        let listed = |part: &str| Spelling::Listed {
            string,
            list: part_of(string, value.trim_matches(['"', '\''])),
            part: part_of(string, part),
            whole: Box::new(given.spelling.clone()),
        };
        let is_cluster = program.is_none_or(programs::is_known);
        match usual.as_str() {
            "--feature-gates" => {
                parts.for_each(|part| gate(finder, string, part, program, listed(part)))
            }
            "--runtime-config" if is_cluster => {
                parts.for_each(|part| switched_on_api(finder, string, part, listed(part)))
            }
            "--enable-admission-plugins"
            | "--disable-admission-plugins"
            | "--admission-control"
                if is_cluster =>
            {
                parts.for_each(|part| plugin(finder, string, part, listed(part)));
            }
            "--cloud-provider"
                if program.is_some_and(programs::is_server)
                    && facts::row(Table::Provider, "", value).is_some() =>
            {
                let name = Name::new(&format!("{usual}={value}"), NameKind::Flag, program);
                finder
                    .sites
                    .push(Site::new(name, given.range.clone(), Spelling::Fixed));
            }
            _ => {}
        }
    }
    let is_eventful = facts::rows(Table::Flag, &usual)
        .chain(facts::rows(Table::Flag, &given.name))
        .any(|row| row.is_eventful() && program.is_none_or(|program| program == row.owner));
    if is_eventful || !finder.claims.about(&given.name).is_empty() {
        let site = Site::new(
            Name::new(&given.name, NameKind::Flag, program),
            given.range,
            given.spelling,
        );
        finder.sites.push(Site {
            value: given.value.map(|(_, value)| value),
            ..site
        });
    }
}

/// `setting` is `Name=value`, in the text of `string`.
fn gate<'d>(
    finder: &mut Finder<'_, 'd>,
    string: Node<'d>,
    setting: &'d str,
    program: Option<&str>,
    spelling: Spelling<'d>,
) {
    let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
    let name = name.trim().trim_start_matches("kube:");
    add_gate(
        finder,
        name,
        value,
        range_of(string, name),
        program,
        spelling,
    );
}

fn add_gate<'d>(
    finder: &mut Finder<'_, 'd>,
    name: &str,
    value: &str,
    range: std::ops::Range<usize>,
    program: Option<&str>,
    spelling: Spelling<'d>,
) {
    if facts::row(Table::Gate, "", name).is_some()
        || finder
            .claims
            .about(name)
            .iter()
            .any(|claim| claim.kind == NameKind::Gate)
    {
        let name = Name {
            value: value.trim().to_ascii_lowercase().parse().ok(),
            ..Name::new(name, NameKind::Gate, program)
        };
        finder.sites.push(Site::new(name, range, spelling));
    }
}

fn plugin<'d>(
    finder: &mut Finder<'_, 'd>,
    string: Node<'d>,
    name: &'d str,
    spelling: Spelling<'d>,
) {
    if facts::row(Table::Plugin, "", name).is_some_and(Fact::is_eventful)
        || finder
            .claims
            .about(name)
            .iter()
            .any(|claim| claim.kind == NameKind::Plugin)
    {
        finder.sites.push(Site::new(
            Name::new(name, NameKind::Plugin, None),
            range_of(string, name),
            spelling,
        ));
    }
}

/// A whole version or one resource of it, as in `batch/v1beta1/cronjobs=true`.
fn switched_on_api<'d>(
    finder: &mut Finder<'_, 'd>,
    string: Node<'d>,
    setting: &'d str,
    spelling: Spelling<'d>,
) {
    let api = setting.strip_suffix("=true").unwrap_or(setting);
    let (api_version, kind) = match api
        .rsplit_once('/')
        .filter(|(start, _)| start.contains('/'))
    {
        Some((api_version, resource)) => (
            api_version,
            apis::of_resource(api_version, resource).map(|row| row.owner),
        ),
        None => (api, None),
    };
    let is_wanted = apis::is_eventful(api_version) || !finder.claims.about(api_version).is_empty();
    if is_wanted && (kind.is_some() || api == api_version) {
        finder.sites.push(Site::new(
            Name::new(api_version, NameKind::Api, kind),
            range_of(string, api_version),
            spelling,
        ));
    }
}
