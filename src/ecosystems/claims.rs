//! Reads what a package's note claims about the names that code can use: its functions, types, parameters and modules.

use std::ops::Range;

use crate::classify::mentions::{self, Mention};
use crate::classify::{Part, is_altered, is_topic, part_played};
use crate::model::{Fate, NameKind, range_within};
use crate::own::{Claim, Claims, Form, NoteText};
use crate::richtext::Plain;

const SHORTEST_DISTINCTIVE: usize = 5;
const NOUNS_OF_PARAMETERS: [&str; 7] = [
    "argument",
    "arg",
    "parameter",
    "param",
    "keyword",
    "kwarg",
    "option",
];
/// Between two names, these make the first the owner of the second: "the `Winch` method `turn`".
const NOUNS_OF_MEMBERS: [&str; 5] = ["attribute", "field", "method", "property", "properties"];

const NOUNS_OF_MODULES: [&str; 3] = [" module", " submodule", " package"];

/// JavaScript has these without an import, so their members are no package's.
const GLOBALS: [&str; 9] = [
    "console", "process", "Array", "Buffer", "Date", "JSON", "Math", "Object", "Promise",
];

pub fn read(note: &NoteText<'_>, package: &str, claims: &mut Claims) {
    let prose = lower_case_prose(&note.plain);
    let mut mentions = mentions::identifiers(&note.plain, &prose);
    for at in 0..mentions.len() {
        mentions[at].fate = fate(note, &prose, &mentions, at);
    }
    let mut modules = mentions::with_fates(&note.plain, &prose, modules(&note.plain));
    modules.retain(|module| module.fate >= Fate::Deprecated || module.name.contains('/'));
    let named = mentions
        .iter()
        .map(|mention| (mention, form(mention, &mentions)));
    for (mention, form) in named.chain(modules.iter().map(|module| (module, Form::Module))) {
        if matches!(mention.fate, Fate::Replacement | Fate::Added)
            || !could_be_part_of(package, mention.name)
        {
            continue;
        }
        let word = match form {
            Form::Module => mention.name,
            _ => parts(mention.name).0,
        };
        claims.add(word, claim(note, package, mention, form));
    }
}

/// Neither the package itself nor a member of the language's own objects is a part of the package.
fn could_be_part_of(package: &str, name: &str) -> bool {
    let (_, owner) = parts(name);
    !package.replace('-', "_").eq_ignore_ascii_case(name)
        && !owner.is_some_and(|owner| GLOBALS.contains(&owner))
}

fn claim(note: &NoteText<'_>, package: &str, mention: &Mention<'_>, form: Form) -> Claim {
    let (word, _) = parts(mention.name);
    let name = match form {
        // The mark keeps a parameter apart from whatever else has its common name.
        Form::Parameter { .. } if !is_distinctive(word) => format!("{word}="),
        _ => mention.name.into(),
    };
    let fate = match form {
        // The function itself stays, and only one way to call it goes.
        Form::Call { arity: Some(_), .. } => mention.fate.min(Fate::Changed),
        _ => mention.fate,
    };
    let is_replaceable = fate >= Fate::Deprecated && !mention.name.ends_with('*');
    Claim {
        change: note.change,
        name,
        kind: NameKind::Identifier,
        fate,
        replacement: mention
            .replacement
            .filter(|_| is_replaceable)
            .map(String::from),
        owners: vec![package.into()],
        form,
    }
}

/// The note in lower case, with the letters of its code spans masked. A method that is called `remove` removes nothing.
fn lower_case_prose(plain: &Plain) -> String {
    plain
        .text
        .char_indices()
        .map(|(at, c)| {
            if c.is_ascii_alphabetic() && plain.is_code(at) {
                '_'
            } else {
                c.to_ascii_lowercase()
            }
        })
        .collect()
}

/// The sentence's verdict on a name, corrected by the part that the name plays there and by the note's labels.
fn fate(note: &NoteText<'_>, prose: &str, mentions: &[Mention<'_>], at: usize) -> Fate {
    let mention = &mentions[at];
    let changed = if note.is_breaking {
        Fate::Changed
    } else {
        Fate::Mentioned
    };
    let (sentence, name) = (
        range_within(prose, mention.sentence),
        range_within(&note.plain.text, mention.name),
    );
    let before = prose.get(sentence.start..name.start).unwrap_or_default();
    let after = prose.get(name.end..sentence.end).unwrap_or_default();
    match mention.fate {
        Fate::Replacement | Fate::Added => mention.fate,
        _ if mentions.get(at + 1).is_some_and(|next| owns(mention, next)) => Fate::Mentioned,
        Fate::Mentioned | Fate::Changed => {
            let is_labelled = std::ptr::eq(mention.sentence, mentions[0].sentence)
                && note.labelled_fate >= Fate::Deprecated
                && is_topic(before);
            if is_labelled {
                note.labelled_fate
            } else if is_altered(before, after) {
                Fate::Changed
            } else {
                changed
            }
        }
        Fate::Deprecated | Fate::Removed => match part_played(before, after) {
            Part::Patient => mention.fate,
            Part::Agent => changed,
            Part::Bystander => Fate::Mentioned,
        },
    }
}

fn is_among(word: &str, nouns: &[&str]) -> bool {
    nouns.contains(&word)
        || word
            .strip_suffix('s')
            .is_some_and(|one| nouns.contains(&one))
}

/// Whether at most a noun for a part stands between two names: "the `Winch` options `speed` and `load`", "the `Winch` `speed` option".
fn owns(owner: &Mention<'_>, next: &Mention<'_>) -> bool {
    let length = owner
        .after
        .len()
        .saturating_sub(next.name.len() + next.after.len());
    let between = owner.after.get(..length).unwrap_or_default();
    let noun = match between {
        " " => next.after.split_whitespace().next().unwrap_or_default(),
        _ => between.trim_start_matches("()").trim(),
    };
    is_among(noun, &NOUNS_OF_PARAMETERS) || is_among(noun, &NOUNS_OF_MEMBERS)
}

fn form(mention: &Mention<'_>, all: &[Mention<'_>]) -> Form {
    if let Some(arguments) = mention.after.strip_prefix('(') {
        let quoted = arguments.strip_prefix(['\'', '"']);
        return Form::Call {
            first: quoted
                .and_then(|text| text.split(['\'', '"']).next())
                .filter(|first| !first.is_empty())
                .map(String::from),
            arity: signature_arity(arguments),
        };
    }
    let speaks_of_parameters = mention
        .sentence
        .split(|c: char| !c.is_alphabetic())
        .any(|word| is_among(word, &NOUNS_OF_PARAMETERS));
    if mention.fate < Fate::Deprecated || !speaks_of_parameters || !is_bare(mention.name) {
        return Form::Name;
    }
    let callees = all.iter().filter(|other| {
        std::ptr::eq(other.sentence, mention.sentence)
            && matches!(other.fate, Fate::Mentioned | Fate::Changed)
    });
    Form::Parameter {
        of: callees.map(|callee| parts(callee.name).0.into()).collect(),
    }
}

fn is_bare(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && parts(name).1.is_none()
}

/// `text` follows a call's opening bracket, as in "status, body) signature".
fn signature_arity(text: &str) -> Option<usize> {
    let (arguments, rest) = text.split_once(')')?;
    [" signature", " overload", " form"]
        .iter()
        .any(|word| rest.starts_with(word))
        .then(|| arguments.split_terminator(',').count())
}

/// The modules that code spans name: a path such as `rope/knots`, or a word that the note calls a module.
/// They count only where the package is imported by one.
fn modules(plain: &Plain) -> impl Iterator<Item = (Range<usize>, NameKind)> {
    let spans = plain
        .code
        .iter()
        .filter_map(|span| plain.text.get(span.clone()))
        .filter(|span| !span.contains('\n'));
    spans
        .flat_map(|span| span.split(['\'', '"', ' ']))
        .map(|word| range_within(&plain.text, word))
        .filter(|range| {
            let (word, after) = (&plain.text[range.clone()], &plain.text[range.end..]);
            let is_called_module = NOUNS_OF_MODULES.iter().any(|noun| after.starts_with(noun));
            word.contains('/') || (is_called_module && is_bare(word))
        })
        .map(|range| (range, NameKind::Identifier))
}

/// The last part of a name such as `Line.tie` or `rope::Line`, and the part before it.
pub fn parts(name: &str) -> (&str, Option<&str>) {
    let mut parts = name
        .trim_end_matches('!')
        .rsplit(['.', ':', '#'])
        .filter(|part| !matches!(*part, "" | "prototype"));
    (parts.next().unwrap_or(name), parts.next())
}

/// A common word would be found in any program, so it takes more than the word to count.
pub fn is_distinctive(word: &str) -> bool {
    word.len() >= SHORTEST_DISTINCTIVE && (mentions::is_compound(word) || word.starts_with("--"))
}
