//! Reads a note's own text for credits and labels, and stores it.

use super::{boilerplate, dependency, prefix, vocabulary, wording};
use crate::credits::trailer;
use crate::model::{
    Conventions, Detail, Former, Kind, Marks, Note, PlainConventions, Pr, Source, Statements, head,
    searchable, wording_of,
};
use crate::richtext::Plain;
use crate::{credits, richtext};

/// Words from around a note that belong with it.
#[derive(Clone, Copy, Default)]
pub struct Surroundings<'a> {
    /// Markdown that goes before the note: its topic or title.
    pub lead: &'a str,
    /// Text that finds the note without being part of it.
    pub findable: &'a str,
    /// The markdown that earlier releases took for the note, where they drew its bounds otherwise.
    pub former_whole: Option<&'a str>,
}

/// `note` comes with its markdown and the labels of its place.
pub fn store(source: &mut Source, mut note: Note, surroundings: Surroundings<'_>) {
    let former_whole = surroundings.former_whole.map(|whole| {
        let mut whole = Note {
            markdown: whole.into(),
            marks: note.marks,
            ..Note::default()
        };
        read_credits(&mut whole);
        former(&whole.markdown, &whole.prs, surroundings)
    });
    let mut plain = read_credits(&mut note);
    if !note.marks.contains(Marks::GENERATED) && note.detail.is_none() {
        let (markdown, prs) = (note.markdown.clone(), note.prs.clone());
        if credits::revise(&mut note) {
            note.former = Some(former(&markdown, &prs, surroundings));
            plain = richtext::plain(&note.markdown);
        }
    }
    note.former = former_whole.or(note.former);
    if note.detail.is_none() {
        read_opening(&plain.text, &mut note);
    }
    if !surroundings.lead.is_empty() {
        note.markdown = with_lead(surroundings.lead, &note.markdown);
        plain = richtext::plain(&note.markdown);
    }
    // A module's path or an advisory's text mentions components that the note is not about.
    let conventions: &dyn Conventions = if note.detail.is_none() {
        source.conventions
    } else {
        &PlainConventions
    };
    for component in &mut note.components {
        *component = conventions.component_name(component).into();
    }
    let text = searchable::form(&plain.text);
    wording::read(&text, conventions, &mut note);
    for (_, url) in &plain.links {
        wording::read_address(url, &mut note);
    }
    if note.statements.contains(Statements::BREAKING) || is_alert_to_act(&note.markdown, &text) {
        note.marks |= Marks::ACTION_REQUIRED;
    }
    if note.marks.contains(Marks::ACTION_REQUIRED) && boilerplate::asks_for_nothing(&text) {
        note.marks -= Marks::ACTION_REQUIRED;
    }
    note.statements |= wording::statements(&searchable::form(surroundings.findable));
    source.push(note, &text, surroundings.findable);
}

/// Stores a note whose credits and labels were read elsewhere.
pub fn store_labelled(source: &mut Source, mut note: Note, findable: &str) {
    let plain = richtext::plain(&note.markdown).text;
    if note.kinds.has(Kind::Dependency) {
        let mut reread = Note {
            kinds: note.kinds,
            marks: note.marks,
            ..Note::default()
        };
        read_opening(&plain, &mut reread);
        note.detail = reread.detail;
    }
    let text = searchable::form(&plain);
    note.statements = wording::statements(&text) | wording::statements(findable);
    source.push(note, &text, findable);
}

/// Whether a sentence such as "There are two breaking changes:" speaks for the list below it.
pub fn introduces_breaking_list(markdown: &str) -> bool {
    markdown.trim_end_matches(['*', '_']).ends_with(':')
        && wording::statements(&searchable::form(markdown)).contains(Statements::BREAKING_LIST)
}

/// Whether the note is one of GitHub's alert blocks, and tells its reader to change something. `text` is in searchable form.
fn is_alert_to_act(markdown: &str, text: &str) -> bool {
    let is_alert = ["> [!CAUTION]", "> [!WARNING]", "> [!IMPORTANT]"]
        .iter()
        .any(|opening| markdown.starts_with(opening));
    is_alert
        && [
            "upgrad",
            "renam",
            "remov",
            "no longer",
            "must ",
            "need to ",
            "migrat",
            "breaking",
        ]
        .iter()
        .any(|word| text.contains(word))
}

fn former(markdown: &str, prs: &[Pr], surroundings: Surroundings<'_>) -> Former {
    let markdown = if surroundings.lead.is_empty() {
        markdown.into()
    } else {
        with_lead(surroundings.lead, markdown)
    };
    Former {
        prs: prs.iter().map(|pr| pr.number).collect(),
        wording: wording_of(&searchable::form(&richtext::plain(&markdown).text)),
    }
}

/// Moves the credits out of the note's markdown, and returns the text that is left.
fn read_credits(note: &mut Note) -> Plain {
    if !note.marks.contains(Marks::GENERATED) {
        trailer::strip(note);
    }
    if note.marks.contains(Marks::GENERATED) || note.detail.is_some() {
        return richtext::plain(&note.markdown);
    }
    credits::strip(note);
    let plain = richtext::plain(&note.markdown);
    credits::collect(&plain, note);
    plain
}

fn with_lead(lead: &str, markdown: &str) -> String {
    // A list or a fence cannot share its line with the topic.
    let needs_own_line = markdown.starts_with(['-', '#', '>']) || markdown.starts_with("```");
    [lead, if needs_own_line { "\n" } else { "" }, markdown].concat()
}

fn read_opening(text: &str, note: &mut Note) {
    let listed = note
        .kinds
        .has(Kind::Dependency)
        .then(|| dependency::read_listed(text))
        .flatten();
    let sentence = if listed.is_some() {
        text
    } else {
        prefix::read(text, note)
    };
    let bumped =
        || dependency::read_bump(sentence).filter(|_| !note.marks.contains(Marks::GENERATED));
    if let Some(dependency) = listed.or_else(bumped) {
        note.detail = Some(Detail::Dependency(dependency));
        note.kinds.add(Kind::Dependency);
    } else if note.kinds.is_empty()
        && let Some(kind) = vocabulary::kind_of_opening(&head(sentence, 80).to_ascii_lowercase())
    {
        note.kinds = kind.into();
        note.marks |= Marks::KIND_INFERRED;
    } else if note.heading.eq_ignore_ascii_case("changes") && note.kinds == Kind::Change.into() {
        // That heading only says that notes follow.
        note.kinds = vocabulary::kind_of_opening(&head(sentence, 80).to_ascii_lowercase())
            .map_or(note.kinds, Into::into);
    }
}
