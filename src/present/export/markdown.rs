//! Markdown export: the notes by release, or an upgrade plan.

use std::io::{self, Write};

use super::markup::{self, code, escape, hang, link};
use super::options::ExportOptions;
use super::printable::printable;
use crate::present::answer::Answer;
use crate::present::assessment::Assessment;
use crate::present::card::{Anchor, Card, Emphasis};
use crate::present::finding::FindingRow;
use crate::present::numbers::{counted, grouped};
use crate::present::package::PackageRow;
use crate::present::row::Row;
use crate::present::section::Heading;
use crate::present::summary::{Figure, Summary, Tone};
use crate::present::unread;
use crate::upgrade::Role;

/// A dependency update is pasted into a pull request, which takes no more.
const PULL_REQUEST_CHARS: usize = 65_536;
const REVIEW_NOTE_BYTES: usize = 700;
const CUT: &str = "\n**Cut here, to fit a pull request.** The JSON and CSV exports hold the rest.";

pub fn write(answer: &Answer<'_>, options: &ExportOptions, out: &mut dyn Write) -> io::Result<()> {
    let is_review = answer.shown_review().is_some();
    let emphasis = Emphasis {
        most_bytes: is_review.then_some(REVIEW_NOTE_BYTES),
        ..Emphasis::default()
    };
    let opening = answer.summary().map_or_else(
        || notes_opening(answer),
        |summary| plan_opening(answer, &summary),
    );
    let sections = answer
        .plan_sections()
        .unwrap_or_else(|| answer.note_sections());
    let blocks = sections.iter().flat_map(|section| {
        let gap = if section.items.is_empty() { "" } else { "\n" };
        let rows = section.items.iter().map(|item| {
            format!(
                "- {}",
                hang(&row(&Row::of(answer.catalog, item, &emphasis), options), 2)
            )
        });
        [format!("\n{}{gap}", heading(&section.heading))]
            .into_iter()
            .chain(rows)
    });
    let mut written = 0;
    for block in [opening].into_iter().chain(blocks) {
        written += block.chars().count() + 1;
        if is_review && written + CUT.len() + 1 > PULL_REQUEST_CHARS {
            return writeln!(out, "{CUT}");
        }
        writeln!(out, "{}", printable(&block))?;
    }
    Ok(())
}

fn notes_opening(answer: &Answer<'_>) -> String {
    let total = counted(answer.catalog.listed().len(), "change");
    let mut opening = format!(
        "# Release notes\n\n{} of {total}{}.",
        grouped(answer.matches.hits.len()),
        query(answer, " match ")
    );
    answer
        .presence()
        .iter()
        .for_each(|sentence| opening += &format!("\n\n{}", escape(sentence)));
    for sentence in unread::sentences(answer.unread().filter(|unread| unread.matters())) {
        opening += &format!("\n\n> **Warning:** {}", escape(&sentence));
    }
    if answer.catalog.extract().is_some() {
        opening.push_str("\n\nThese notes are an extract from a link, not the whole files.");
    }
    opening
}

fn plan_opening(answer: &Answer<'_>, summary: &Summary) -> String {
    let mut paragraphs = vec![format!("# Upgrade plan: {}", escape(&summary.title))];
    paragraphs.extend(
        summary
            .warnings
            .iter()
            .chain(&summary.unread)
            .map(|warning| format!("> **Warning:** {}", escape(warning))),
    );
    paragraphs.push(escape(&summary.headline));
    paragraphs.push(escape(&summary.extent));
    paragraphs.push(escape(&summary.steps));
    paragraphs.push(
        summary
            .figures
            .iter()
            .map(figure)
            .collect::<Vec<_>>()
            .join(" · "),
    );
    paragraphs.extend(
        summary
            .caveats
            .iter()
            .chain(&summary.skipped)
            .map(|caveat| escape(caveat)),
    );
    paragraphs.push(format!(
        "{}{}",
        escape(&summary.coverage),
        query(answer, " Query: ")
    ));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n")
}

fn figure(figure: &Figure) -> String {
    format!(
        "{}**{}** {}",
        if figure.at_least { "at least " } else { "" },
        grouped(figure.count),
        figure.label
    )
}

fn query(answer: &Answer<'_>, lead: &str) -> String {
    let query = &answer.matches.query;
    if query.clauses.is_empty() {
        String::new()
    } else {
        format!("{lead}{}", code(&query.to_string()))
    }
}

fn heading(heading: &Heading) -> String {
    let mut text = format!(
        "{} {}",
        if heading.is_minor { "###" } else { "##" },
        escape(&heading.title)
    );
    if !heading.subtitle.is_empty() {
        text += &format!(" · {}", escape(&heading.subtitle));
    }
    if heading.count > 0 {
        text += &format!(" ({})", heading.tally());
    }
    if !heading.remark.is_empty() {
        text += &format!("\n\n{}", escape(&heading.remark));
    }
    text
}

fn row(row: &Row, options: &ExportOptions) -> String {
    match row {
        Row::Heading { heading: own, .. } => heading(own),
        Row::Change(card) => change(card, options),
        Row::Advisory { assessment, .. } => advisory(assessment),
        Row::Finding(own) => finding(own, options),
        Row::Package(own) => package(own),
        Row::Names(names) => names
            .iter()
            .map(|name| code(&name.text))
            .collect::<Vec<_>>()
            .join(", "),
        Row::Dependency { module, movement } => format!("{}: {}", code(module), escape(movement)),
    }
}

fn change(card: &Card, options: &ExportOptions) -> String {
    let lead = match card.role {
        Role::Task if card.is_done(&options.ticks) => "[x] ",
        Role::Task => "[ ] ",
        _ if card.action_required => "**Action required:** ",
        _ => "",
    };
    let mut body = markup::write(&card.body);
    if card.is_cut {
        body += " …";
    }
    if let Some(other) = &card.other_wording {
        body += &format!(
            "\n\nIts wording in {}: {}",
            escape(&other.place),
            markup::write(&other.body)
        );
    }
    let starts_block = [">", "|", "- ", "1. ", "```"]
        .iter()
        .any(|mark| body.starts_with(mark));
    let before = if starts_block && !lead.is_empty() {
        "\n"
    } else {
        ""
    };
    let after = if starts_block || body.contains('\n') {
        "\n\n"
    } else {
        " "
    };
    format!("{lead}{before}{body}{after}({})", facts(card))
}

fn facts(card: &Card) -> String {
    let elsewhere: Vec<String> = card
        .elsewhere
        .iter()
        .map(|other| {
            format!("{} {}", escape(&other.release), anchors(&other.prs))
                .trim_end()
                .into()
        })
        .collect();
    let facts = [
        if card.role == Role::UnderRelease {
            card.kinds.join(", ")
        } else {
            escape(&card.release)
        },
        card.role_note().unwrap_or_default().into(),
        anchors(&card.prs),
        // Without the "@", pasting the list into a ticket notifies nobody.
        anchors(&card.authors),
        anchors(&card.citations),
        introduced("SIG", &escape(&card.sigs.join(", "))),
        introduced("also in", &elsewhere.join(", ")),
    ];
    facts
        .into_iter()
        .filter(|fact| !fact.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

fn introduced(lead: &str, list: &str) -> String {
    if list.is_empty() {
        String::new()
    } else {
        format!("{lead} {list}")
    }
}

fn anchors(anchors: &[Anchor]) -> String {
    anchors
        .iter()
        .map(|anchor| link(&escape(&anchor.label), &anchor.url))
        .collect::<Vec<_>>()
        .join(", ")
}

fn finding(finding: &FindingRow, options: &ExportOptions) -> String {
    let tick = if finding.is_done(&options.ticks) {
        'x'
    } else {
        ' '
    };
    let places = finding.places.iter().map(|location| {
        format!("\n- {} {}", code(&location.place), escape(&location.remark))
            .trim_end()
            .to_owned()
    });
    let has_pr = |release: &str| {
        finding
            .notes
            .iter()
            .any(|note| note.release == release && !note.prs.is_empty())
    };
    let notes = finding
        .notes
        .iter()
        .filter(|note| !note.prs.is_empty() || !has_pr(&note.release));
    let notes = notes.map(|note| {
        format!("{} {}", escape(&note.release), anchors(&note.prs))
            .trim_end()
            .to_owned()
    });
    let mut notes: Vec<String> = notes.collect();
    notes.dedup();
    let notes = introduced(" Noted in", &notes.join(", "));
    format!(
        "[{tick}] {} ({}). {}{notes}{}",
        code(&finding.name),
        escape(&finding.what),
        escape(&finding.sentences()),
        places.collect::<String>()
    )
}

fn package(package: &PackageRow) -> String {
    let badges = package.badges.iter().map(|(tone, label)| {
        if matches!(tone, Tone::Danger | Tone::Action) {
            format!("**{label}**")
        } else {
            label.clone()
        }
    });
    let facts = [format!(
        "{} {}",
        code(&package.name),
        escape(&package.movement)
    )]
    .into_iter()
    .chain(badges)
    .chain([package.usage_with_places(code), escape(&package.notes)]);
    facts
        .filter(|fact| !fact.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

fn advisory(assessment: &Assessment) -> String {
    let Assessment {
        id,
        title,
        severity,
        components,
        explanation,
        ..
    } = assessment;
    let facts: Vec<&str> = severity
        .iter()
        .chain(components)
        .map(String::as_str)
        .collect();
    let facts = if facts.is_empty() {
        String::new()
    } else {
        format!(" ({})", facts.join(" · "))
    };
    format!(
        "**{}: {}** {} ({})",
        assessment.label(),
        escape(id),
        escape(&format!("{title}{facts}. {explanation}")),
        link("details", &assessment.url)
    )
}
