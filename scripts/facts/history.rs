//! What has been seen of each name, version by version, and the rows that sum it up.

use std::collections::BTreeMap;

pub const OLDEST: u32 = 16;
pub const ACCEPTED: &str = "accepted";
pub const DEPRECATED: &str = "deprecated";
pub const GONE: &str = "gone";

/// The kind of name, its program or object kind, and the name itself.
pub type Key = (String, String, String);

/// By minor version: the state, and how it is known.
#[derive(Default)]
pub struct History(pub BTreeMap<u32, (String, &'static str)>);

#[derive(Default)]
pub struct Table(pub BTreeMap<Key, History>);

pub fn minor(version: &str) -> Option<u32> {
    version.split('.').nth(1)?.parse().ok()
}

/// The cells of each row of a table, without its heading and comments.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}

impl History {
    /// A version that has been seen already keeps its state.
    pub fn see(&mut self, minor: u32, state: &str, source: &'static str) {
        self.0
            .entry(minor)
            .or_insert_with(|| (state.into(), source));
    }

    pub fn before(&self, minor: u32) -> Option<&str> {
        self.0
            .range(..minor)
            .next_back()
            .map(|(_, (state, _))| state.as_str())
    }

    pub fn after(&self, minor: u32) -> Option<&str> {
        self.0
            .range(minor + 1..)
            .next()
            .map(|(_, (state, _))| state.as_str())
    }

    /// Records that the state began exactly in this version.
    pub fn see_start(&mut self, minor: u32, state: &str, source: &'static str) {
        if let Some(earlier) = self
            .before(minor)
            .filter(|earlier| *earlier != state)
            .map(String::from)
        {
            self.see(minor - 1, &earlier, source);
        }
        self.see(minor, state, source);
    }

    /// A program seldom says that a name is deprecated, so this holds for every later version that accepts it.
    pub fn deprecate(&mut self, minor: u32, source: &'static str) {
        self.see(minor, ACCEPTED, source);
        for (_, seen) in self
            .0
            .range_mut(minor..)
            .filter(|(_, (state, _))| state == ACCEPTED)
        {
            *seen = (DEPRECATED.into(), source);
        }
    }

    /// One step for each change of state. Where versions between two sightings are unseen, the step has a range.
    fn steps(&self) -> Vec<String> {
        let mut steps = Vec::new();
        let mut last: Option<(u32, &str)> = None;
        for (&minor, (state, source)) in &self.0 {
            let is_before_birth = steps.is_empty() && state == GONE;
            match last {
                Some((_, earlier)) if earlier == state => {}
                _ if is_before_birth => {}
                // No program of the oldest version can be had, so what the next one has is taken to be that old.
                None if minor == OLDEST + 1 => steps.push(format!("1.{OLDEST} {state} {source}")),
                Some((seen, _))
                    if seen + 1 < minor && (state != DEPRECATED || *source == "program") =>
                {
                    steps.push(format!("1.{}-1.{minor} {state} {source}", seen + 1))
                }
                _ => steps.push(format!("1.{minor} {state} {source}")),
            }
            last = Some((minor, state));
        }
        steps
    }
}

impl Table {
    pub fn of(&mut self, kind: &str, owner: &str, name: &str) -> &mut History {
        self.0
            .entry((kind.into(), owner.into(), name.into()))
            .or_default()
    }

    pub fn names<'a>(&'a self, kind: &'a str, owner: &'a str) -> impl Iterator<Item = &'a str> {
        self.0
            .keys()
            .filter(move |key| key.0 == kind && key.1 == owner)
            .map(|key| key.2.as_str())
    }

    /// The owner `*` stands for every owner that has the name.
    pub fn add_notes(&mut self, notes: &str) {
        for row in rows(notes) {
            let [kind, owner, names, version, state, ..] = row[..] else {
                continue;
            };
            for name in names.split(' ') {
                let is_meant = |key: &&Key| key.0 == kind && key.2 == name;
                let owners: Vec<String> = match owner {
                    "*" => self
                        .0
                        .keys()
                        .filter(is_meant)
                        .map(|key| key.1.clone())
                        .collect(),
                    _ => vec![owner.into()],
                };
                for (owner, minor) in owners.iter().zip(minor(version).iter().cycle()) {
                    let history = self.of(kind, owner, name);
                    if history.0.is_empty() && *minor > OLDEST && state != ACCEPTED {
                        history.see(OLDEST, ACCEPTED, "note");
                    }
                    if state == DEPRECATED {
                        history.deprecate(*minor, "note")
                    } else {
                        history.see_start(*minor, state, "note")
                    }
                }
            }
        }
    }

    pub fn to_tsv(&self, newest: u32) -> String {
        let mut text = format!(
            "# Written by ./run facts. The programs were asked up to 1.{newest}\nkind\towner\tname\thistory\n"
        );
        for ((kind, owner, name), history) in &self.0 {
            let steps = history.steps();
            if !steps.is_empty() {
                text += &format!("{kind}\t{owner}\t{name}\t{}\n", steps.join(", "));
            }
        }
        text
    }
}
