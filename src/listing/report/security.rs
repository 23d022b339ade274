//! The report's section on advisories, and on the notes that name a CVE.

use fixedbitset::FixedBitSet;

use super::{Writer, items};
use crate::catalog::Flag;
use crate::listing::{Item, Placed, Role, Section, Tone};
use crate::model::{Advisory, sorted};
use crate::upgrade::{self, Outcome, Verdict};

impl Writer<'_> {
    pub(super) fn security(&mut self, verdicts: &[Verdict]) {
        let catalog = self.catalog;
        verdicts.iter().for_each(|verdict| self.unlisted.remove(verdict.change));
        let score = |verdict: &Verdict| catalog.advisory(verdict.change).map_or(0, Advisory::score);
        let worst_first = sorted(
            verdicts
                .iter()
                .map(|verdict| (verdict.outcome as u64) << 32 | u64::from(!score(verdict)))
                .zip(0..)
                .collect(),
        );
        let part = |key: &str, title: &str, fits: fn(Outcome) -> bool| {
            let fitting =
                worst_first.iter().map(|&(_, at)| &verdicts[at as usize]).filter(|verdict| fits(verdict.outcome));
            Section::new(2, key, title, fitting.map(|verdict| Item::Verdict(Box::new(verdict.clone()))).collect())
        };
        let mentions = self.take(&|change| catalog.has_flag(change, Flag::Security).then_some(Role::Plain));
        let parts = vec![
            part("open", &format!("Affecting {}", self.path.to), Outcome::is_open),
            part("unknown", "Could not be assessed", |outcome| outcome == Outcome::Unknown),
            part("fixed", "Fixed by this upgrade", |outcome| outcome == Outcome::Fixed),
            Section::new(2, "mentions", "Named in ordinary notes", items(&mentions)).with_remark(
                "The upgrade brings these changes. They give no affected versions, so they are not assessed.",
            ),
        ];
        self.verdict_figures(verdicts);
        self.mention_figure(&mentions, verdicts);
        self.caveats.extend(self.reach(verdicts));
        let remark = match (upgrade::has_advisories(catalog, self.path), verdicts.is_empty()) {
            (false, _) => "The loaded files hold no advisory with affected versions, so nothing is assessed.",
            (true, false) => "",
            (true, true) if !self.is_complete => "Not known: the releases that are not loaded may hold advisories.",
            (true, true) if self.is_partial => "None of the advisories that match affects either version.",
            (true, true) => "No advisory in the loaded files affects either version.",
        };
        self.group("security", "Security", remark, parts);
    }

    /// A changelog holds no advisory that came after it, so it never shows that none is open.
    fn reach(&self, verdicts: &[Verdict]) -> Option<String> {
        let releases = &self.catalog.releases[self.catalog.projects[self.path.project].releases.clone()];
        let newest = &releases.iter().find(|release| !release.version.is_unreleased()).or(releases.first())?.version;
        let knows_none =
            self.is_complete && !self.is_partial && verdicts.iter().all(|verdict| verdict.outcome == Outcome::Fixed);
        Some(if knows_none {
            format!("Open CVEs: None known to these files, which end at {newest}; later advisories are not in them.")
        } else {
            format!("More CVEs may be open: these files end at {newest}, and later advisories are not in them.")
        })
    }

    fn verdict_figures(&mut self, verdicts: &[Verdict]) {
        let [reopened, open, unknown, fixed] = [Outcome::Reopened, Outcome::Open, Outcome::Unknown, Outcome::Fixed]
            .map(|outcome| verdicts.iter().filter(|verdict| verdict.outcome == outcome).count());
        self.figure(fixed, &cves(fixed, "fixed"), Tone::Good, "security");
        let first_open = self.figures.len();
        self.figure(open, &cves(open, "still open"), Tone::Danger, "security");
        self.figure(reopened, &cves(reopened, "reopened"), Tone::Danger, "security");
        self.figures[first_open..].iter_mut().for_each(|figure| figure.at_least = true);
        self.figure(unknown, &cves(unknown, "unknown"), Tone::Danger, "security");
    }

    /// Counts the ids that ordinary notes name and no verdict covers; where they name none, the notes.
    fn mention_figure(&mut self, mentions: &[Placed], verdicts: &[Verdict]) {
        let ids = &self.catalog.facets.cves;
        let mut named = FixedBitSet::with_capacity(ids.values.len());
        named.extend(mentions.iter().flat_map(|placed| ids.of(placed.change)).map(|&id| id as usize));
        verdicts
            .iter()
            .filter_map(|verdict| ids.find(&verdict.id.to_ascii_lowercase()))
            .for_each(|id| named.remove(id));
        let count = named.count_ones(..);
        let notes = if mentions.len() == 1 { "security note" } else { "security notes" };
        match (count, mentions.len()) {
            (0, count) => self.figure(count, notes, Tone::Neutral, "mentions"),
            _ => self.figure(count, &cves(count, "named in notes"), Tone::Neutral, "mentions"),
        }
    }
}

fn cves(count: usize, state: &str) -> String {
    format!("{} {state}", if count == 1 { "CVE" } else { "CVEs" })
}
