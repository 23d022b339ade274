//! The sections of the upgrade report: what to do first, what it means for security, then everything else.

mod security;

use fixedbitset::FixedBitSet;

use super::{Figure, Heading, Item, Placed, Role, Section, Tone};
use crate::catalog::{Catalog, Flag};
use crate::model::{Kind, Marks, counted, sorted};
use crate::query::Matches;
use crate::upgrade::{self, Gaps, Name, NetChange, Path, Verdict};

const ONCE: &str = "A change stands only in the first section that it fits, so the filters may count more.";
const NARROWED: &str = "This report is narrowed by the rest of the query. What it leaves out may still affect you.";
const UNMARKED_MAJOR: &str = "A major version, and no note is marked as breaking: read its removals and changes.";
const NAMES_A_ROW: usize = 400;
/// A longer list of dependencies starts closed.
const FEW_DEPENDENCIES: usize = 20;

pub struct Written {
    pub sections: Vec<Section>,
    pub figures: Vec<Figure>,
    pub caveats: Vec<String>,
}

/// `dependencies` is `None` where they rest on releases that are not loaded.
pub fn write(
    catalog: &Catalog,
    matches: &Matches,
    path: &Path,
    gaps: &Gaps,
    is_partial: bool,
    verdicts: &[Verdict],
    dependencies: Option<&[NetChange]>,
) -> Written {
    let mut writer = Writer {
        catalog,
        path,
        is_partial,
        is_complete: gaps.is_complete(),
        unlisted: matches.hits.clone(),
        sections: Vec::new(),
        figures: Vec::new(),
        caveats: Vec::new(),
    };
    writer.caveats.extend(is_partial.then(|| NARROWED.into()));
    writer.tasks(gaps);
    writer.security(verdicts);
    writer.breakage();
    writer.names(upgrade::names(catalog, &matches.hits));
    writer.dependencies(dependencies);
    writer.rest();
    writer.off_path(&matches.filtered);
    writer.sections.iter_mut().for_each(|section| section.heading.at_least = !writer.is_complete);
    Written { sections: writer.sections, figures: writer.figures, caveats: writer.caveats }
}

struct Writer<'a> {
    catalog: &'a Catalog,
    path: &'a Path,
    /// Whether a filter has taken notes away, so that finding none is no all-clear.
    is_partial: bool,
    is_complete: bool,
    /// Each change is listed once, in the first section that it fits.
    unlisted: FixedBitSet,
    sections: Vec<Section>,
    figures: Vec<Figure>,
    caveats: Vec<String>,
}

impl Writer<'_> {
    fn tasks(&mut self, gaps: &Gaps) {
        let catalog = self.catalog;
        let marked = self.take(&|change| catalog.has_flag(change, Flag::ActionRequired).then_some(Role::Task));
        let worded = self.take(&|change| {
            let is_step = catalog.advisory(change).is_none() && upgrade::names_step(catalog.searchable(change));
            is_step.then_some(Role::Task)
        });
        let series = |placed: &Placed| placed.release.map(|release| catalog.release(release).version.series());
        let steps = marked.chunk_by(|a, b| series(a) == series(b)).map(|step| {
            let name = series(&step[0]).map(|series| series.to_string()).unwrap_or_default();
            let (harmless, real): (Vec<Placed>, Vec<Placed>) =
                step.iter().partition(|placed| upgrade::denies_action(catalog.searchable(placed.change)));
            Section::new(2, format!("act {name}"), format!("Step to {name}"), items(&[real, harmless].concat()))
        });
        let mut parts: Vec<Section> = steps.collect();
        parts.push(Section::new(2, "act worded", "Not marked, but they name a step before upgrading", items(&worded)));

        let is_major = self.path.from.is_major_step_to(&self.path.to);
        let is_unmarked_major = is_major && self.is_complete && !self.is_partial && marked.is_empty();
        let could_break =
            !worded.is_empty() || self.unlisted.ones().any(|change| self.role_as(Kind::Removal, change).is_some());
        if is_unmarked_major {
            self.caveats.push(UNMARKED_MAJOR.into());
            for (kind, noun) in [(Kind::Removal, "removal"), (Kind::ApiChange, "API change"), (Kind::Change, "change")]
            {
                parts.push(self.of_kind(kind));
                let count = parts[parts.len() - 1].items.len();
                let label = format!("{noun}{} to read", if count == 1 { "" } else { "s" });
                self.figure(count, &label, Tone::Action, kind.name());
            }
        }

        let found = match marked.is_empty() {
            false => "Unmarked notes can break an upgrade too, so read the removals as well.",
            true if !self.is_complete => "Not known: the releases that are not loaded may need action.",
            true if self.is_partial => "None of the notes that match is marked as needing action.",
            true if is_major => "Nothing is marked, but a major version may break anything.",
            true => "No note on this path is marked as needing action.",
        };
        let without_json: Vec<String> = gaps.without_json.iter().map(ToString::to_string).collect();
        let remark = if without_json.is_empty() {
            found.into()
        } else {
            format!(
                "{found} This list can be incomplete: the publisher’s JSON marks more, and is not loaded for {}.",
                without_json.join(", ")
            )
        };
        self.group("act", "Act before you upgrade", &remark, parts);
        let at_least = !self.is_complete || !gaps.without_json.is_empty();
        let promises_nothing = is_major || self.path.to.is_calendar();
        let knows_none = !(at_least || self.is_partial || promises_nothing || could_break || gaps.has_unplaced_notes);
        if !marked.is_empty() || knows_none {
            let tone = if marked.is_empty() { Tone::Neutral } else { Tone::Action };
            let (count, label, section) = (marked.len(), "to act on".into(), "act".into());
            self.figures.insert(0, Figure { count, at_least, label, tone, section });
        }
        self.figure(
            worded.len(),
            if worded.len() == 1 { "unmarked step" } else { "unmarked steps" },
            Tone::Action,
            "act worded",
        );
    }

    /// How a change counts as one of this kind, if it does.
    fn role_as(&self, kind: Kind, change: usize) -> Option<Role> {
        role_as(self.catalog, kind, change)
    }

    fn of_kind(&mut self, kind: Kind) -> Section {
        let catalog = self.catalog;
        let placed = self.take(&|change| role_as(catalog, kind, change));
        let inferred = placed.iter().filter(|placed| placed.role == Role::Inferred).count();
        let remark = match (placed.len() - inferred, inferred) {
            (_, 0) => String::new(),
            (0, _) => "Inferred from the wording; no note is labelled so.".into(),
            (labelled, _) => format!("{labelled} labelled so, and {inferred} inferred from the wording."),
        };
        Section::new(2, kind.name(), kind.title(), items(&placed)).with_remark(remark)
    }

    fn breakage(&mut self) {
        let catalog = self.catalog;
        let known_issues = self.take(&|change| catalog.has_flag(change, Flag::KnownIssue).then_some(Role::Plain));
        let mut parts: Vec<Section> =
            [Kind::Removal, Kind::Deprecation, Kind::ApiChange].into_iter().map(|kind| self.of_kind(kind)).collect();
        parts.push(
            Section::new(2, "known-issue", "Known issues", items(&known_issues))
                .with_remark("As announced at the time. A later release on the path may have fixed them."),
        );
        let headings =
            parts.iter().map(|part| &part.heading).zip(["removal", "deprecation", "API change", "known issue"]);
        for (Heading { key, count, .. }, noun) in headings {
            self.figure(*count, &format!("{noun}{}", if *count == 1 { "" } else { "s" }), Tone::Neutral, key);
        }
        self.group(
            "breakage",
            "Removals, deprecations, API changes and known issues",
            if parts.iter().all(|part| part.items.is_empty()) { "" } else { ONCE },
            parts,
        );
    }

    fn names(&mut self, names: Vec<Name>) {
        let (flags, gates): (Vec<Name>, Vec<Name>) = names.into_iter().partition(|name| name.text.starts_with('-'));
        let part = |key: &str, title: &str, names: &[Name]| {
            Section::new(2, key, title, names.chunks(NAMES_A_ROW).map(|row| Item::Names(row.to_vec())).collect())
                .with_count(names.len())
        };
        self.group(
            "names",
            "Feature gates and flags",
            "",
            vec![part("gates", "Feature gates", &gates), part("flags", "Flags", &flags)],
        );
    }

    fn dependencies(&mut self, net: Option<&[NetChange]>) {
        let catalog = self.catalog;
        let bumps = self.take(&|change| catalog.dependency(change).map(|_| Role::Plain));
        let Some(net) = net else {
            let section = Section::new(1, "dependencies", "Dependencies", items(&bumps))
                .with_remark("Their net effect rests on notes that are not loaded, so these are the single bumps.");
            return self.sections.extend((!bumps.is_empty()).then_some(section.closed_if(true)));
        };
        let bumps = bumps.len();
        if !net.is_empty() || bumps > 0 {
            let rows = net.iter().map(|change| Item::Dependency(Box::new(change.net.clone()))).collect();
            let remark = format!("The net effect of {}.", counted(bumps, "bump"));
            self.sections.push(
                Section::new(1, "dependencies", "Dependencies", rows)
                    .with_remark(remark)
                    .closed_if(net.len() > FEW_DEPENDENCIES),
            );
        }
    }

    fn rest(&mut self) {
        let catalog = self.catalog;
        let parts = Kind::all().map(|kind| {
            let placed = self.take(&|change| catalog.changes[change].kinds.has(kind).then_some(Role::Plain));
            Section::new(2, format!("rest {}", kind.name()), kind.title(), items(&placed))
        });
        let parts = parts.collect();
        self.group("rest", "Everything else", "", parts);
    }

    fn off_path(&mut self, filtered: &FixedBitSet) {
        let (catalog, path, is_complete) = (self.catalog, self.path, self.is_complete);
        let is_note = |change: usize| {
            filtered.contains(change) && catalog.dependency(change).is_none() && catalog.advisory(change).is_none()
        };
        let had_in = |change: usize| {
            catalog.facets.releases.of(change).iter().copied().find(|&release| path.had.contains(release as usize))
        };
        let mut add = |key: &str, title: &str, remark: String, changes: FixedBitSet, role_if_had: Role| {
            let place = |change: usize| match had_in(change) {
                Some(release) => Placed { change, release: Some(release), role: role_if_had },
                None => Placed { change, release: catalog.members(change)[0].release, role: Role::Plain },
            };
            let (first, others): (Vec<Placed>, Vec<Placed>) = changes
                .ones()
                .filter(|&change| is_note(change))
                .map(place)
                .partition(|placed| placed.role == Role::Lost);
            let section =
                Section::new(1, key, title, items(&[first, others].concat())).with_remark(remark).closed_if(true);
            self.sections.extend((!section.items.is_empty()).then_some(section));
        };
        let (from, to) = (&path.from, &path.to);
        add(
            "had",
            "Already yours through a backport",
            format!("Releases on the path list these, but {from} has them."),
            path.already_had(catalog),
            Role::Plain,
        );
        let remark = format!("These are on branches that you leave or pass, and no note says that {to} has them.");
        if is_complete {
            add("lacking", "Noted on other branches, not in the target", remark, path.left_behind(catalog), Role::Lost);
        }
    }

    /// Removes the changes that `role` accepts from those unlisted, and returns them oldest first.
    fn take(&mut self, role: &dyn Fn(usize) -> Option<Role>) -> Vec<Placed> {
        let place = |change: usize| {
            Some(Placed { change, role: role(change)?, release: self.path.arrival(self.catalog, change) })
        };
        let taken: Vec<Placed> = self.unlisted.ones().filter_map(place).collect();
        taken.iter().for_each(|placed| self.unlisted.remove(placed.change));
        let ages = taken.iter().map(|placed| placed.release.map_or(0, |release| u64::from(!release)));
        sorted(ages.zip(0..).collect()).into_iter().map(|(_, at)| taken[at as usize]).collect()
    }

    /// Adds a section with its parts; one with neither parts nor a remark is left out.
    fn group(&mut self, key: &str, title: &str, remark: &str, mut parts: Vec<Section>) {
        parts.retain(|part| part.heading.count > 0);
        if !parts.is_empty() || !remark.is_empty() {
            let count = parts.iter().map(|part| part.heading.count).sum();
            self.sections.push(Section::new(1, key, title, Vec::new()).with_remark(remark).with_count(count));
            self.sections.append(&mut parts);
        }
    }

    /// Adds a figure unless it is zero.
    fn figure(&mut self, count: usize, label: &str, tone: Tone, section: &str) {
        let at_least = !self.is_complete;
        self.figures.extend((count > 0).then(|| Figure {
            count,
            at_least,
            label: label.into(),
            tone,
            section: section.into(),
        }));
    }
}

fn role_as(catalog: &Catalog, kind: Kind, change: usize) -> Option<Role> {
    let labels = &catalog.changes[change];
    if labels.kinds.has(kind) {
        return Some(if labels.marks.contains(Marks::KIND_INFERRED) { Role::Inferred } else { Role::Plain });
    }
    (catalog.dependency(change).is_none() && upgrade::implied_kind(catalog.searchable(change)) == Some(kind))
        .then_some(Role::Inferred)
}

fn items(placed: &[Placed]) -> Vec<Item> {
    placed.iter().copied().map(Item::Change).collect()
}
