//! Markdown export: the notes by release, or an upgrade plan.

use super::markup::{self, code, escape, hang, link};
use crate::catalog::Catalog;
use crate::listing::{self, Anchor, Card, Item, Plan, Role, Section};
use crate::model::{counted, grouped};
use crate::query::Matches;
use crate::upgrade::Verdict;

pub fn notes(catalog: &Catalog, matches: &Matches) -> String {
    let count = format!("{} of {}", grouped(matches.hits.count_ones(..)), counted(catalog.changes.len(), "change"));
    let mut out = format!("# Release notes\n\n{count}{}.\n", filter(matches, " match "));
    if catalog.extract().is_some() {
        out.push_str("\nThese notes are an extract from a link, not the whole files.\n");
    }
    write_sections(&mut out, catalog, &listing::notes(catalog, matches), &[]);
    out
}

pub fn plan(catalog: &Catalog, matches: &Matches, plan: &Plan, ticks: &[String]) -> String {
    let mut out = format!("# Upgrade plan: {}\n", escape(&plan.title));
    plan.gaps.warnings.iter().for_each(|warning| out.extend(["\n> **Warning:** ", &escape(warning), "\n"]));
    let figures = plan.figures.iter().map(|figure| {
        format!("{}**{}** {}", if figure.at_least { "at least " } else { "" }, grouped(figure.count), figure.label)
    });
    let figures = Some(figures.collect::<Vec<_>>().join(" · ")).filter(|line| !line.is_empty());
    for paragraph in figures.into_iter().chain(plan.caveats.iter().map(|caveat| escape(caveat))) {
        out.extend(["\n", &paragraph, "\n"]);
    }
    out.extend(["\n", &plan.coverage, &filter(matches, " Query: "), "\n"]);
    write_sections(&mut out, catalog, &plan.sections, ticks);
    out
}

fn filter(matches: &Matches, lead: &str) -> String {
    if matches.query.clauses.is_empty() { String::new() } else { [lead, &code(&matches.query.to_string())].concat() }
}

fn write_sections(out: &mut String, catalog: &Catalog, sections: &[Section], ticks: &[String]) {
    for Section { heading, items, .. } in sections {
        let marks = "#".repeat(usize::from(heading.level) + 1);
        let aside = if heading.aside.is_empty() { String::new() } else { format!(" · {}", escape(&heading.aside)) };
        let tally = if heading.count == 0 { String::new() } else { format!(" ({})", heading.tally()) };
        out.extend([format!("\n{marks} {}{aside}{tally}\n", escape(&heading.title))]);
        if !heading.remark.is_empty() {
            out.extend(["\n", &escape(&heading.remark), "\n"]);
        }
        out.extend((!items.is_empty()).then_some('\n'));
        for item in items {
            let line = match item {
                Item::Change(placed) => change(&Card::of(catalog, *placed, &[], usize::MAX), ticks),
                Item::Verdict(verdict) => advisory(catalog, verdict),
                Item::Names(names) => names.iter().map(|name| code(&name.text)).collect::<Vec<_>>().join(", "),
                Item::Dependency(net) => format!("{}: {}", code(&net.module), escape(&net.describe())),
            };
            out.extend(["- ", &hang(&line, 2), "\n"]);
        }
    }
}

fn change(card: &Card, ticks: &[String]) -> String {
    let lead = match card.role {
        Role::Task if card.ids.iter().any(|id| ticks.contains(id)) => "[x] ",
        Role::Task => "[ ] ",
        _ if card.action_required => "**Action required:** ",
        _ => "",
    };
    let anchors = |anchors: &[Anchor]| {
        anchors.iter().map(|anchor| link(&escape(&anchor.label), &anchor.url)).collect::<Vec<_>>().join(", ")
    };
    let elsewhere = card
        .elsewhere
        .iter()
        .map(|other| [escape(&other.release), anchors(&other.prs)].join(" ").trim_end().to_owned());
    let elsewhere = elsewhere.collect::<Vec<_>>().join(", ");
    let facts = [
        if card.role == Role::UnderRelease { card.kinds.join(", ") } else { escape(&card.release) },
        match card.role {
            Role::Inferred => "inferred from its wording".into(),
            Role::Lost => "you have this now".into(),
            _ => String::new(),
        },
        anchors(&card.prs),
        // Without the "@", pasting the list into a ticket notifies nobody.
        anchors(&card.authors),
        anchors(&card.links),
        if card.sigs.is_empty() { String::new() } else { format!("SIG {}", escape(&card.sigs.join(", "))) },
        if elsewhere.is_empty() { elsewhere } else { format!("also in {elsewhere}") },
    ];
    let facts: Vec<String> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    let body = markup::write(&card.body);
    let starts_block = body.starts_with(['>', '|']) || ["- ", "1. ", "```"].iter().any(|mark| body.starts_with(mark));
    let before = if starts_block && !lead.is_empty() { "\n" } else { "" };
    let after = if starts_block || body.contains('\n') { "\n\n" } else { " " };
    format!("{lead}{before}{body}{after}({})", facts.join(" · "))
}

fn advisory(catalog: &Catalog, verdict: &Verdict) -> String {
    let Some(advisory) = catalog.advisory(verdict.change) else { return escape(&verdict.id) };
    let facts: Vec<&str> = advisory.severity.iter().chain(&advisory.components).map(String::as_str).collect();
    let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(" · ")) };
    format!(
        "**{}: {}** {}",
        verdict.outcome.label(),
        verdict.id,
        escape(&format!("{}{facts}. {}", advisory.title, verdict.explanation))
    )
}
