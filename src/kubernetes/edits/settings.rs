//! Drops or renames flags, gates, plugins and fields of configuration files.

use std::ops::Range;

use crate::kubernetes::facts::{self, Support, Table};
use crate::kubernetes::find::{Site, Spelling};
use crate::kubernetes::impact::usual_spelling;
use crate::kubernetes::{advice, equivalents, programs};
use crate::model::{NameKind, Remedy, range_within};
use crate::own::{Editor, Node, command_line};

/// A use that is to go is only added to `dropped`, since what is left of a list depends on all that go.
pub fn rename_or_drop<'s, 'd>(
    editor: &mut Editor<'d>,
    site: &'s Site<'d>,
    dropped: &mut Vec<&'s Spelling<'d>>,
) -> Remedy {
    let (name, flag) = (&site.name, usual_spelling(&site.name.text));
    if matches!(name.kind, NameKind::Flag | NameKind::Gate)
        && !name.owner.as_deref().is_some_and(programs::is_server)
    {
        return Remedy::Manual(advice::UNKNOWN_PROGRAM);
    }
    let is_accepted = |row: &&facts::Fact| {
        row.steps
            .last()
            .is_some_and(|last| last.state != Support::Gone)
    };
    let respelled = facts::row(
        Table::Flag,
        name.owner.as_deref().unwrap_or_default(),
        &flag,
    )
    .filter(|row| row.name != name.text)
    .filter(is_accepted);
    if let Some(new) = equivalents::new_name(&flag)
        .or(respelled.map(|row| row.name))
        .filter(|new| !is_given_too(&site.spelling, new))
    {
        let has_dashes = site.range.len() == name.text.len();
        editor.overwrite(site.range.clone(), if has_dashes { new } else { &new[2..] });
        return Remedy::Safe;
    }
    dropped.push(&site.spelling);
    match name.kind {
        NameKind::Flag if equivalents::is_only_behaviour(&flag, site.value) => Remedy::Safe,
        NameKind::Gate if name.value.is_some() && locked_value(&name.text) == name.value => {
            Remedy::Safe
        }
        NameKind::Plugin => Remedy::Decision(advice::DROPS_PLUGIN),
        _ => Remedy::Decision(advice::DROPS_SETTING),
    }
}

fn locked_value(gate: &str) -> Option<bool> {
    let last = facts::row(Table::Gate, "", gate)?
        .steps
        .iter()
        .rfind(|step| step.state != Support::Gone)?;
    if let Support::Locked(value) = last.state {
        Some(value)
    } else {
        None
    }
}

fn is_given_too(spelling: &Spelling<'_>, flag: &str) -> bool {
    let is_it = |node: Node<'_>| {
        [node.key(), node.text(), node.text_at("name")]
            .iter()
            .any(|text| text.trim_start_matches('-').split('=').next() == Some(&flag[2..]))
    };
    match spelling {
        Spelling::Entry(node, _) => node.parent().is_some_and(|list| list.children().any(is_it)),
        Spelling::Words(string, _) => string.text().contains(flag),
        _ => false,
    }
}

pub fn drop_all<'d>(editor: &mut Editor<'d>, dropped: &[&Spelling<'d>]) {
    let goes = |string: Node<'d>, start: usize| {
        dropped.iter().any(|other| matches!(other, Spelling::Listed { string: own, part, .. } if *own == string && part.start == start))
    };
    for spelling in dropped {
        let Spelling::Listed {
            string,
            list,
            part,
            whole,
        } = spelling
        else {
            drop_whole(editor, spelling);
            continue;
        };
        let parts = parts(string.text(), list);
        // A template may go on with the list after a condition.
        if string.document.has_action(
            string.range_of(list.start..string.text().len().min(list.end + 1)),
            false,
        ) {
            editor.give_up();
        }
        let (before, after) = (
            parts.iter().rfind(|other| other.end <= part.start),
            parts.iter().find(|other| other.start >= part.end),
        );
        match parts.iter().find(|other| !goes(*string, other.start)) {
            None if before.is_none() => drop_whole(editor, whole),
            None => {}
            Some(kept) if kept.start < part.start => editor.splice(
                *string,
                before.map_or(part.start, |other| other.end)..part.end,
                "",
            ),
            Some(_) => editor.splice(
                *string,
                part.start..after.map_or(part.end, |other| other.start),
                "",
            ),
        }
    }
}

fn parts(text: &str, list: &Range<usize>) -> Vec<Range<usize>> {
    let parts = text[list.clone()]
        .split(',')
        .map(str::trim)
        .filter(|part| !part.is_empty());
    parts.map(|part| range_within(text, part)).collect()
}

fn drop_whole<'d>(editor: &mut Editor<'d>, spelling: &Spelling<'d>) {
    match spelling {
        Spelling::Entry(node, value) => [*node]
            .into_iter()
            .chain(*value)
            .for_each(|node| editor.remove(node)),
        Spelling::Words(string, range) => {
            // A variable after a flag without `=` may be its value, or more flags.
            let is_doubtful = !string.text()[range.clone()].contains(['=', ' '])
                && string.text()[range.end..].starts_with(" $");
            match command_line::deletion(string.text(), range.clone()).filter(|_| !is_doubtful) {
                Some(deletion) => editor.splice(*string, deletion, ""),
                None => editor.give_up(),
            }
        }
        _ => editor.give_up(),
    }
}
