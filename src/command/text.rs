//! The rows as a terminal shows them.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::present::{Answer, Card, Emphasis, Heading, Row, Tone, counted, printable};
use crate::richtext;
use crate::upgrade::Outcome;

const BOLD: Style = Style::new().bold();
const QUIET: Style = Style::new().dimmed();

pub fn write(answer: &Answer<'_>, out: &mut dyn Write) -> io::Result<()> {
    match answer.summary() {
        Some(summary) => {
            writeln!(out, "{}", paint(QUIET, &summary.title))?;
            writeln!(out, "{}", paint(BOLD, &summary.headline))?;
            Some(&summary.extent)
                .into_iter()
                .filter(|extent| !extent.is_empty())
                .chain(&summary.unread)
                .chain(summary.remarks())
                .chain([&summary.coverage])
                .try_for_each(|sentence| writeln!(out, "{}", printable(sentence)))?;
        }
        None => writeln!(
            out,
            "{}",
            paint(BOLD, &counted(answer.matches.hits.len(), "change"))
        )?,
    }
    answer
        .presence()
        .iter()
        .try_for_each(|sentence| writeln!(out, "{}", printable(sentence)))?;
    let emphasis = Emphasis {
        most_bytes: Some(0),
        ..Emphasis::default()
    };
    for section in answer
        .plan_sections()
        .unwrap_or_else(|| answer.note_sections())
    {
        writeln!(out, "\n{}", heading(&section.heading))?;
        for item in &section.items {
            writeln!(
                out,
                "  {}",
                row(answer, &Row::of(answer.catalog, item, &emphasis)).replace('\n', "\n    ")
            )?;
        }
    }
    Ok(())
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

fn colour(tone: Tone) -> Style {
    match tone {
        Tone::Action => AnsiColor::Yellow.on_default(),
        Tone::Danger => AnsiColor::Red.on_default(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Neutral => Style::new(),
    }
}

fn heading(heading: &Heading) -> String {
    let style = if heading.is_minor {
        BOLD
    } else {
        BOLD.underline()
    };
    let subtitle = format!(
        "{} {}\n{}",
        heading.subtitle,
        heading.tally(),
        heading.remark
    );
    format!(
        "{} {}",
        paint(style, &heading.title),
        paint(QUIET, subtitle.trim())
    )
}

fn row(answer: &Answer<'_>, row: &Row) -> String {
    match row {
        Row::Heading { heading: own, .. } => heading(own),
        Row::Change(card) => change(answer, card),
        Row::Advisory { assessment, .. } => {
            let tone = if assessment.outcome == Outcome::Fixed {
                Tone::Good
            } else {
                Tone::Danger
            };
            let title = format!(
                "{} {}\n{}",
                assessment.title,
                assessment.severity.as_deref().unwrap_or_default(),
                assessment.explanation
            );
            format!(
                "{} {}",
                paint(
                    colour(tone),
                    &format!("{}: {}", assessment.label(), assessment.id)
                ),
                printable(&title)
            )
        }
        Row::Finding(finding) => {
            let tone = if finding.breaks {
                Tone::Danger
            } else {
                Tone::Action
            };
            let places: String = finding
                .places
                .iter()
                .map(|location| {
                    format!(
                        "\n{}",
                        printable(format!("{} {}", location.place, location.remark).trim_end())
                    )
                })
                .collect();
            format!(
                "{} {} {}{places}",
                paint(colour(tone).bold(), &finding.name),
                paint(QUIET, &format!("({})", finding.what)),
                printable(&finding.sentences())
            )
        }
        Row::Package(package) => {
            let badges: String = package
                .badges
                .iter()
                .map(|(tone, label)| format!("  {}", paint(colour(*tone), label)))
                .collect();
            format!(
                "{} {}{badges}  {}",
                paint(BOLD, &package.name),
                printable(&package.movement),
                paint(
                    QUIET,
                    format!(
                        "{}  {}",
                        package.notes,
                        package.usage_with_places(str::to_owned)
                    )
                    .trim_end()
                )
            )
        }
        Row::Names(names) => printable(
            &names
                .iter()
                .map(|name| name.text.as_str())
                .collect::<Vec<_>>()
                .join(", "),
        )
        .into(),
        Row::Dependency { module, movement } => printable(&format!("{module} {movement}")).into(),
    }
}

fn change(answer: &Answer<'_>, card: &Card) -> String {
    let (source, entry) = answer.catalog.wording(card.change);
    let mark = if card.action_required {
        paint(colour(Tone::Action).bold(), "!")
    } else {
        paint(QUIET, "-")
    };
    let prs = card.prs.iter().map(|pr| pr.label.as_str());
    let facts: Vec<&str> = [card.release.as_str()]
        .into_iter()
        .chain(prs)
        .chain(card.role_note())
        .collect();
    format!(
        "{mark} {} {}",
        printable(richtext::plain(source.markdown(entry)).text.trim()),
        paint(QUIET, &facts.join(" "))
    )
}
