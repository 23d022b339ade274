//! The sections of the upgrade report: what to do first, what it means for security, then everything else.

use fixedbitset::FixedBitSet;

use super::{Figure, Heading, Item, Placed, Role, Section, Tone};
use crate::catalog::{Catalog, Flag};
use crate::model::{Kind, Marks, counted, sorted};
use crate::query::Matches;
use crate::upgrade::{self, Gaps, Name, NetChange, Outcome, Path, Verdict};

const NAMES_A_ROW: usize = 400;
/// A longer list of dependencies starts closed.
const FEW_DEPENDENCIES: usize = 20;

pub fn write(
    catalog: &Catalog,
    matches: &Matches,
    path: &Path,
    gaps: &Gaps,
    verdicts: &[Verdict],
    dependencies: &[NetChange],
) -> (Vec<Section>, Vec<Figure>) {
    let mut writer =
        Writer { catalog, path, unlisted: matches.hits.clone(), sections: Vec::new(), figures: Vec::new() };
    writer.tasks(gaps);
    writer.security(verdicts);
    writer.breakage();
    writer.names(upgrade::names(catalog, &matches.hits));
    writer.dependencies(dependencies);
    writer.rest();
    writer.off_path(&matches.filtered);
    (writer.sections, writer.figures)
}

struct Writer<'a> {
    catalog: &'a Catalog,
    path: &'a Path,
    /// Each change is listed once, in the first section that it fits.
    unlisted: FixedBitSet,
    sections: Vec<Section>,
    figures: Vec<Figure>,
}

impl Writer<'_> {
    fn tasks(&mut self, gaps: &Gaps) {
        let catalog = self.catalog;
        let tasks = self.take(&|change| catalog.has_flag(change, Flag::ActionRequired).then_some(Role::Task));
        let series = |placed: &Placed| placed.release.map(|release| catalog.release(release).version.series());
        let steps = tasks.chunk_by(|a, b| series(a) == series(b)).map(|step| {
            let name = series(&step[0]).map(|series| series.to_string()).unwrap_or_default();
            Section::new(2, format!("act {name}"), format!("Step to {name}"), items(step))
        });
        let unmarked: Vec<String> = gaps.without_json.iter().map(ToString::to_string).collect();
        let remark = [
            tasks.is_empty().then(|| "No note on this path is marked as needing action.".to_owned()),
            (!unmarked.is_empty()).then(|| format!("This list can be incomplete: Kubernetes-style markdown leaves some urgent notes unmarked, and the publisher’s JSON, which marks them all, is not loaded for {}.", unmarked.join(", "))),
        ];
        let steps = steps.collect();
        self.group("act", "Act before you upgrade", &remark.into_iter().flatten().collect::<Vec<_>>().join(" "), steps);
        self.figure(tasks.len(), "to act on", Tone::Action, "act");
    }

    fn security(&mut self, verdicts: &[Verdict]) {
        let catalog = self.catalog;
        verdicts.iter().for_each(|verdict| self.unlisted.remove(verdict.change));
        let part = |key: &str, title: &str, fits: fn(Outcome) -> bool| {
            let fitting = verdicts.iter().filter(|verdict| fits(verdict.outcome));
            Section::new(2, key, title, fitting.map(|verdict| Item::Verdict(Box::new(verdict.clone()))).collect())
        };
        let mentions = self.take(&|change| catalog.has_flag(change, Flag::Security).then_some(Role::Plain));
        let parts = vec![
            part("open", &format!("Affecting {}", self.path.to), Outcome::is_open),
            part("unknown", "Could not be assessed", |outcome| outcome == Outcome::Unknown),
            part("fixed", "Fixed by this upgrade", |outcome| outcome == Outcome::Fixed),
            Section::new(2, "mentions", "Named in ordinary notes", items(&mentions)).with_remark(
                "These notes name a CVE or a security fix, but no affected versions, so they are not assessed.",
            ),
        ];
        let cves = |count: usize, state: &str| format!("{} {state}", if count == 1 { "CVE" } else { "CVEs" });
        let [open, unknown, fixed] = [0, 1, 2].map(|at| parts[at].heading.count);
        let reopened = verdicts.iter().filter(|verdict| verdict.outcome == Outcome::Reopened).count();
        // A project without advisories has nothing to assess, and "0 open" would read as an all-clear.
        let assesses = upgrade::has_advisories(catalog, self.path);
        if assesses {
            self.figure(fixed, &cves(fixed, "fixed"), Tone::Good, "security");
        }
        if assesses && (open == 0 || open > reopened) {
            self.figure(open - reopened, &cves(open - reopened, "still open"), Tone::Danger, "security");
        }
        for (count, state) in [(reopened, "reopened"), (unknown, "unknown")].into_iter().filter(|(count, _)| *count > 0)
        {
            self.figure(count, &cves(count, state), Tone::Danger, "security");
        }
        if !assesses || !mentions.is_empty() {
            self.figure(
                mentions.len(),
                if mentions.len() == 1 { "security note" } else { "security notes" },
                Tone::Neutral,
                "security",
            );
        }
        let remark = match (assesses, verdicts.is_empty()) {
            (false, _) => "The loaded files hold no advisory with affected versions, so nothing is assessed.",
            (true, true) => "No advisory in the loaded files affects either version.",
            (true, false) => "",
        };
        self.group("security", "Security", remark, parts);
    }

    fn breakage(&mut self) {
        let catalog = self.catalog;
        let known_issues = self.take(&|change| catalog.has_flag(change, Flag::KnownIssue).then_some(Role::Plain));
        let mut worded = |kind: Kind| {
            self.take(&|change| {
                let (labels, (source, entry)) = (&catalog.changes[change], catalog.wording(change));
                if labels.kinds.has(kind) {
                    return Some(if labels.marks.contains(Marks::KIND_INFERRED) {
                        Role::Inferred
                    } else {
                        Role::Plain
                    });
                }
                (kind != Kind::ApiChange
                    && catalog.dependency(change).is_none()
                    && upgrade::implied_kind(source.searchable(entry)) == Some(kind))
                .then_some(Role::Inferred)
            })
        };
        let mut parts: Vec<Section> = [Kind::Removal, Kind::Deprecation, Kind::ApiChange]
            .into_iter()
            .map(|kind| Section::new(2, kind.name(), kind.title(), items(&worded(kind))))
            .collect();
        parts.push(Section::new(2, "known-issue", "Known issues", items(&known_issues)));
        let headings =
            parts.iter().map(|part| &part.heading).zip(["removal", "deprecation", "API change", "known issue"]);
        for (Heading { key, count, .. }, noun) in headings.filter(|(heading, _)| heading.count > 0) {
            self.figure(*count, &format!("{noun}{}", if *count == 1 { "" } else { "s" }), Tone::Neutral, key);
        }
        self.group("breakage", "Removals, deprecations, API changes and known issues", "", parts);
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

    fn dependencies(&mut self, net: &[NetChange]) {
        let catalog = self.catalog;
        let bumps = self.take(&|change| catalog.dependency(change).map(|_| Role::Plain)).len();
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
        let (catalog, path) = (self.catalog, self.path);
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
        add("lacking", "On other branches, not in the target", remark, path.left_behind(catalog), Role::Lost);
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

    fn figure(&mut self, count: usize, label: &str, tone: Tone, section: &str) {
        self.figures.push(Figure {
            count,
            label: label.into(),
            tone: if count == 0 { Tone::Neutral } else { tone },
            section: section.into(),
        });
    }
}

fn items(placed: &[Placed]) -> Vec<Item> {
    placed.iter().copied().map(Item::Change).collect()
}
