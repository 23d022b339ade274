//! Reads what a note claims about the names in it, and decides which uses a claim is about.

use super::facts::{self, Table, apis};
use super::impact::{WORDS_OF_A_UNIQUE_FLAG, usual_spelling};
use super::{mentions, programs};
use crate::classify::mentions::Mention;
use crate::classify::vocabulary;
use crate::model::{Fate, Name, NameKind};
use crate::own::{Claim, Claims, Form, NoteText};

const METRIC_ENDINGS: [&str; 3] = ["_bucket", "_sum", "_count"];
/// A note that names no program speaks only for a flag that is longer than a common word.
const LONGEST_COMMON_FLAG: usize = 9;
/// The groups that notes leave out before a version, each with the words that such a note has.
const IMPLIED_GROUPS: [(&str, &[&str]); 4] = [
    ("audit.k8s.io", &["audit"]),
    ("client.authentication.k8s.io", &["execcredential"]),
    ("kubescheduler.config.k8s.io", &["scheduler", "config"]),
    ("kubeadm.k8s.io", &["kubeadm", "api"]),
];

pub fn read(note: &NoteText<'_>, claims: &mut Claims) {
    let lower = note.plain.text.to_ascii_lowercase();
    for mention in mentions::of(&note.plain, &lower) {
        for claim in of_mention(note, &mention, &lower) {
            let word = if claim.kind == NameKind::Field {
                claim.name.rsplit('.').next().unwrap_or_default()
            } else {
                &claim.name
            }
            .to_owned();
            claims.add(&word, claim);
        }
    }
}

fn of_mention(note: &NoteText<'_>, mention: &Mention<'_>, lower: &str) -> Vec<Claim> {
    // What goes on one platform stays on the others.
    let fate = if mention.sentence.contains("windows") {
        mention.fate.min(Fate::Changed)
    } else {
        mention.fate
    };
    let claim = |name: &str, kind: NameKind, owners: Vec<String>| Claim {
        change: note.change,
        name: name.into(),
        kind,
        fate,
        replacement: mention.replacement.map(String::from),
        owners,
        form: Form::Name,
    };
    let (name, sentence) = (mention.name, mention.sentence);
    match mention.kind {
        NameKind::Gate if fate >= Fate::Changed => {
            let is_plugin = fate >= Fate::Deprecated
                && sentence.contains("admission")
                && !sentence.contains("gate");
            let is_gate = !is_plugin || lower.contains("feature") || lower.contains("gate");
            let kinds = [(is_gate, NameKind::Gate), (is_plugin, NameKind::Plugin)]
                .into_iter()
                .filter(|(fits, _)| *fits);
            // A kind that has no successor goes in all its versions.
            let is_subject = fate >= Fate::Deprecated && !sentence.contains("/v");
            let versions = facts::all(Table::Api).filter(|row| {
                is_subject && row.owner == name && apis::successor(row, apis::REACH).is_none()
            });
            let of_kind = versions.map(|row| claim(row.name, NameKind::Api, vec![name.into()]));
            kinds
                .map(|(_, kind)| {
                    claim(
                        name,
                        kind,
                        note.components.iter().map(ToString::to_string).collect(),
                    )
                })
                .chain(of_kind)
                .collect()
        }
        _ if fate < Fate::Deprecated => Vec::new(),
        NameKind::Flag => vec![claim(name, NameKind::Flag, programs_of(note, sentence))],
        NameKind::Api => Vec::from_iter(api_version(name, lower).map(|api_version| {
            let kinds = facts::rows(Table::Api, &api_version)
                .filter(|row| sentence.contains(&row.owner.to_ascii_lowercase()));
            claim(
                &api_version,
                NameKind::Api,
                kinds.map(|row| row.owner.into()).collect(),
            )
        })),
        NameKind::Field => {
            let configured = programs_of(note, sentence)
                .into_iter()
                .filter(|_| lower.contains("config"));
            let files =
                configured.map(|program| format!("{}configuration", program.replace('-', "")));
            let kinds = note
                .plain
                .text
                .split(|c: char| !c.is_ascii_alphanumeric())
                .filter(|word| word.starts_with(char::is_uppercase));
            vec![claim(
                name,
                NameKind::Field,
                files.chain(kinds.map(String::from)).collect(),
            )]
        }
        NameKind::Metric
            if !lower.contains("metric")
                && (name.matches('_').count() < 2 || name.contains(char::is_uppercase)) =>
        {
            Vec::new()
        }
        NameKind::Metric => vec![claim(metric_family(name), NameKind::Metric, Vec::new())],
        kind => vec![claim(name, kind, Vec::new())],
    }
}

/// Returns the programs that the sentence names; failing that, the note's labels; failing that, the "Name:" that opens it.
fn programs_of(note: &NoteText<'_>, sentence: &str) -> Vec<String> {
    let prose = sentence.split(' ').filter(|word| !word.contains("--"));
    let named: Vec<&str> = prose
        .filter_map(|word| programs::named_by(word, true))
        .collect();
    let labelled: Vec<&str> = note
        .components
        .iter()
        .copied()
        .filter(|name| programs::is_known(name))
        .collect();
    let opening = note
        .plain
        .text
        .split(' ')
        .next()
        .and_then(|word| word.strip_suffix(':'));
    let addressed = Vec::from_iter(opening.filter(|word| !vocabulary::read(word).is_pure));
    let found = [named, labelled, addressed]
        .into_iter()
        .find(|programs| !programs.is_empty());
    found.into_iter().flatten().map(String::from).collect()
}

/// A histogram's series have its name and an ending.
pub fn metric_family(name: &str) -> &str {
    METRIC_ENDINGS
        .iter()
        .find_map(|ending| name.strip_suffix(ending))
        .unwrap_or(name)
}

/// `None` for a stable version, which is never taken away.
fn api_version(written: &str, lower: &str) -> Option<String> {
    match written.split_once('/') {
        Some((_, version)) => {
            mentions::is_unstable_version(version).then(|| written.to_ascii_lowercase())
        }
        None => {
            let (group, _) = IMPLIED_GROUPS
                .iter()
                .find(|(_, words)| words.iter().all(|word| lower.contains(word)))?;
            Some(format!("{group}/{written}"))
        }
    }
}

/// Whether a claim about a name is about this use of it, and not about another program's or kind's.
/// `is_program` knows the components of the claim's project.
pub fn concerns(claim: &Claim, name: &Name, is_program: impl Fn(&str) -> bool) -> bool {
    let is_named = |owner: &str| {
        claim
            .owners
            .iter()
            .any(|own| own.eq_ignore_ascii_case(owner))
    };
    let is_of_project = |owner: &str| programs::is_known(owner) || is_program(owner);
    match (name.kind, name.owner.as_deref()) {
        (NameKind::Flag, Some(program)) => {
            is_named(program)
                || (claim.owners.is_empty()
                    && is_of_project(program)
                    && name.text.len() > LONGEST_COMMON_FLAG)
        }
        (NameKind::Flag, None) => {
            usual_spelling(&name.text)
                .trim_start_matches('-')
                .split('-')
                .count()
                >= WORDS_OF_A_UNIQUE_FLAG
        }
        // kubeadm has a set of gates of its own.
        (NameKind::Gate, Some("kubeadm")) => is_named("kubeadm"),
        (NameKind::Gate, Some(program)) => is_of_project(program),
        (NameKind::Api, kind) => claim.owners.is_empty() || kind.is_some_and(is_named),
        (NameKind::Field, kind) => kind.is_some_and(is_named),
        _ => true,
    }
}
