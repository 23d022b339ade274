//! Reads a note's own text for credits and labels, and stores it.

use super::kubernetes::{advisory, trailer};
use super::{credits, dependency, mentions, prefix, vocabulary};
use crate::model::{Detail, Kind, Marks, Note, Source, component_name, head, searchable};
use crate::richtext;

/// Words from around a note that belong with it.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// Markdown that goes before the note: its topic or title.
    pub lead: &'a str,
    /// Text that finds the note without being part of it.
    pub findable: &'a str,
}

/// `note` comes with its markdown and the labels of its place.
pub fn add(source: &mut Source, mut note: Note, context: Context<'_>) {
    if !note.marks.contains(Marks::GENERATED) {
        trailer::lift(&mut note);
    }
    let needs_credits = !note.marks.contains(Marks::GENERATED) && note.detail.is_none();
    if needs_credits {
        credits::lift(&mut note);
    }
    let mut plain = richtext::plain(&note.markdown);
    if needs_credits {
        credits::collect(&plain, &mut note);
    }
    if note.detail.is_none() {
        read_opening(&plain.text, &mut note);
    }
    if !context.lead.is_empty() {
        // A list or a fence cannot share its line with the topic.
        let on_own_line = note.markdown.starts_with(['-', '#', '>']) || note.markdown.starts_with("```");
        note.markdown = [context.lead, if on_own_line { "\n" } else { "" }, &note.markdown].concat();
        plain = richtext::plain(&note.markdown);
    }
    let folded = searchable::fold(&plain.text);
    let is_about_cluster = source.kubernetes_format && note.detail.is_none();
    if is_about_cluster {
        note.components.iter_mut().for_each(|component| *component = component_name(component).into());
    }
    mentions::read(&folded, is_about_cluster, &mut note);
    plain.links.iter().for_each(|(_, url)| mentions::read_address(url, &mut note));
    source.push(note, &folded, context.findable);
}

/// Stores a note whose labels were read elsewhere, as for a link's extract.
pub fn restore(source: &mut Source, mut note: Note, findable: &str) {
    let text = richtext::plain(&note.markdown).text;
    note.detail = advisory::read(&note.markdown).map(Detail::Advisory);
    if note.kinds.has(Kind::Dependency) {
        let mut reread = Note { kinds: note.kinds, marks: note.marks, ..Note::default() };
        read_opening(&text, &mut reread);
        note.detail = reread.detail;
    }
    source.push(note, &searchable::fold(&text), findable);
}

fn read_opening(text: &str, note: &mut Note) {
    let listed = note.kinds.has(Kind::Dependency).then(|| dependency::read_listed(text)).flatten();
    let sentence = if listed.is_some() { text } else { prefix::read(text, note) };
    if let Some(dependency) =
        listed.or_else(|| dependency::read_bump(sentence).filter(|_| !note.marks.contains(Marks::GENERATED)))
    {
        note.detail = Some(Detail::Dependency(dependency));
        note.kinds.add(Kind::Dependency);
    } else if note.kinds.is_empty()
        && let Some(kind) = vocabulary::kind_of_opening(&head(sentence, 30).to_ascii_lowercase())
    {
        note.kinds = kind.into();
        note.marks |= Marks::KIND_INFERRED;
    }
}
