//! Flags, feature gates, admission plugins, drivers and configuration versions.

use std::collections::{BTreeMap, BTreeSet};

use crate::Outcome;
use crate::history::{ACCEPTED, DEPRECATED, GONE, OLDEST, Table, minor, rows};
use crate::programs::Release;

const PROGRAMS: [&str; 5] = [
    "kube-apiserver",
    "kube-controller-manager",
    "kube-scheduler",
    "kube-proxy",
    "kubelet",
];
const FLAGS: &str = include_str!("reference/flags.tsv");
const GATES: &str = include_str!("reference/feature-gates.tsv");
const PLUGINS: &str = include_str!("reference/admission-plugins.tsv");
/// Flags that no `--help` and no page of the documentation lists.
const HIDDEN_FLAGS: &str = include_str!("hidden-flags.tsv");
/// What a program cannot be asked without starting it shows in the names of the Go packages that it holds.
const TRACES: &str = include_str!("traces.tsv");
const KUBEADM_VERSIONS: [&str; 5] = ["v1beta1", "v1beta2", "v1beta3", "v1beta4", "v1"];

pub fn ask_programs(releases: &[Release], table: &mut Table) -> Outcome<()> {
    for program in PROGRAMS {
        flags(releases, program, table)?;
    }
    gates(releases, table)?;
    plugins(releases, table)?;
    for release in releases {
        traces(release, table)?;
        kubeadm(release, table)?;
    }
    Ok(())
}

/// Each flag of a `--help`, with its description.
fn listed_flags(help: &str) -> BTreeMap<String, &str> {
    let entries = help
        .lines()
        .filter(|line| line.len() - line.trim_start().len() <= 6)
        .filter_map(|line| {
            let entry = line.trim_start();
            let entry = if entry.starts_with("--") {
                entry
            } else {
                entry.strip_prefix('-')?.get(3..)?
            };
            let name = entry
                .split([' ', '[', '='])
                .next()
                .filter(|name| name.starts_with("--"))?;
            Some((name.replace('_', "-"), line))
        });
    entries.filter(|(name, _)| name != "--help").collect()
}

/// Most of the kubelet's flags are called deprecated in favour of its configuration file, and are not going away.
fn state_of_flag(description: &str) -> &'static str {
    let is_deprecated = ["DEPRECATED", "has been deprecated"]
        .iter()
        .any(|word| description.contains(word));
    if is_deprecated && !description.contains("should be set via the config file") {
        DEPRECATED
    } else {
        ACCEPTED
    }
}

/// `--help` leaves out some flags that are still accepted, so every name that any version has is tried on each.
fn flags(releases: &[Release], program: &str, table: &mut Table) -> Outcome<()> {
    let helps = releases
        .iter()
        .map(|release| release.ask(program, &["--help"]))
        .collect::<Outcome<Vec<_>>>()?;
    let documented = rows(FLAGS)
        .filter(|row| row[0] == program)
        // Some releases take `_` for `-` and some do not, so a documented spelling with `_` is tried as well.
        .flat_map(|row| [row[1].replace('_', "-"), row[1].into()]);
    let mut names: BTreeSet<String> = helps
        .iter()
        .flat_map(|help| listed_flags(help).into_keys())
        .chain(documented)
        .collect();
    names.extend(
        rows(HIDDEN_FLAGS)
            .filter(|row| row[0] == program)
            .flat_map(|row| row[1].split(' '))
            .map(String::from),
    );
    names.remove("--help");
    for (release, help) in releases.iter().zip(&helps) {
        eprintln!("{} {program}", release.version);
        let listed = listed_flags(help);
        for name in &names {
            let state = match listed.get(name) {
                Some(description) => state_of_flag(description),
                None => try_flag(release, program, name)?,
            };
            table
                .of("flag", program, name)
                .see(release.minor, state, "program");
        }
    }
    Ok(())
}

/// A flag says that it is deprecated only once its value has been taken.
fn try_flag(release: &Release, program: &str, name: &str) -> Outcome<&'static str> {
    for value in ["", "0", "127.0.0.1"] {
        let said = release.ask(program, &[&format!("{name}={value}"), "--help"])?;
        if said.contains("unknown flag") {
            return Ok(GONE);
        } else if !said.contains("invalid argument") {
            let warning = said
                .lines()
                .find(|line| line.starts_with(&format!("Flag {name} ")));
            return Ok(state_of_flag(warning.unwrap_or_default()));
        }
    }
    Ok(ACCEPTED)
}

/// From lines such as "kube:Name=true|false (BETA - default=true)", as "beta=true".
fn listed_gates(help: &str) -> BTreeMap<&str, String> {
    let gates = help.lines().filter_map(|line| {
        let (name, rest) = line.trim().split_once("=true|false (")?;
        let (stage, default) = rest.split(')').next()?.split_once(" - default=")?;
        let stage = if stage.is_empty() {
            "stable".into()
        } else {
            stage.to_lowercase()
        };
        Some((
            name.rsplit([' ', ':']).next()?,
            format!("{stage}={default}"),
        ))
    });
    gates
        .filter(|(name, _)| !name.starts_with("All") || name.starts_with("Allow"))
        .collect()
}

/// The programs share one set of gates, so one of them answers for all.
fn gates(releases: &[Release], table: &mut Table) -> Outcome<()> {
    const PROGRAM: &str = "kube-controller-manager";
    let helps = releases
        .iter()
        .map(|release| release.ask(PROGRAM, &["--help"]))
        .collect::<Outcome<Vec<_>>>()?;
    let names: BTreeSet<&str> = helps
        .iter()
        .flat_map(|help| listed_gates(help).into_keys())
        .chain(rows(GATES).map(|row| row[0]))
        .collect();
    let names = Vec::from_iter(names);
    for (release, help) in releases.iter().zip(&helps) {
        eprintln!("{} feature gates", release.version);
        let (listed, held) = (listed_gates(help), release.holds(PROGRAM, &names)?);
        for name in &names {
            let set_to = |value: bool| {
                release.ask(
                    PROGRAM,
                    &[&format!("--feature-gates={name}={value}"), "--version"],
                )
            };
            let state = match listed.get(name) {
                Some(state) => state.clone(),
                None if !held.contains(name)
                    || set_to(true)?.contains("unrecognized feature gate") =>
                {
                    GONE.into()
                }
                None if set_to(true)?.contains("locked to") => "locked=false".into(),
                None if set_to(false)?.contains("locked to") => "locked=true".into(),
                None => documented_gate(name, release.minor)
                    .filter(|state| state.starts_with("deprecated"))
                    .unwrap_or("stable=true".into()),
            };
            table
                .of("gate", "", name)
                .see(release.minor, &state, "program");
        }
    }
    Ok(())
}

fn documented_gate(name: &str, at: u32) -> Option<String> {
    let stages: Vec<Vec<&str>> = rows(GATES).filter(|row| row[0] == name).collect();
    let is_current =
        |row: &&Vec<&str>| minor(row[4]) <= Some(at) && minor(row[5]).is_none_or(|last| at <= last);
    match stages.iter().rfind(is_current) {
        Some(row) => Some(format!(
            "{}={}",
            if row[3] == "true" { "locked" } else { row[1] },
            row[2]
        )),
        None => stages.last().map(|_| GONE.into()),
    }
}

fn plugins(releases: &[Release], table: &mut Table) -> Outcome<()> {
    let mut lists = Vec::new();
    for release in releases {
        let help = release.ask("kube-apiserver", &["--help"])?;
        let (_, list) = help
            .split_once("Comma-delimited list of admission plugins: ")
            .ok_or("no list of plugins")?;
        lists.push(
            list.split('.')
                .next()
                .unwrap_or_default()
                .split(", ")
                .map(String::from)
                .collect::<Vec<_>>(),
        );
    }
    for (release, list) in releases.iter().zip(&lists) {
        for name in lists.iter().flatten() {
            table.of("plugin", "", name).see(
                release.minor,
                if list.contains(name) { ACCEPTED } else { GONE },
                "program",
            );
        }
    }
    Ok(())
}

fn traces(release: &Release, table: &mut Table) -> Outcome<()> {
    for row in rows(TRACES) {
        let [kind, owner, name, program, trace] = row[..] else {
            continue;
        };
        let is_held = !release.holds(program, &[trace])?.is_empty();
        table.of(kind, owner, name).see(
            release.minor,
            if is_held { ACCEPTED } else { GONE },
            "program",
        );
    }
    Ok(())
}

fn kubeadm(release: &Release, table: &mut Table) -> Outcome<()> {
    for version in KUBEADM_VERSIONS {
        let (name, file) = (
            format!("kubeadm.k8s.io/{version}"),
            release.folder.join(format!("kubeadm-{version}.yaml")),
        );
        // With the version given, kubeadm does not look the newest one up on the network.
        std::fs::write(
            &file,
            format!(
                "apiVersion: {name}\nkind: ClusterConfiguration\nkubernetesVersion: v{}\n",
                release.version
            ),
        )?;
        let said = release.ask(
            "kubeadm",
            &[
                "config",
                "images",
                "list",
                "--config",
                &file.to_string_lossy(),
            ],
        )?;
        let state = match (
            said.contains("/kube-apiserver:"),
            said.contains("deprecated API spec"),
        ) {
            (false, _) => GONE,
            (true, true) => DEPRECATED,
            (true, false) => ACCEPTED,
        };
        table
            .of("config", "", &name)
            .see(release.minor, state, "program");
    }
    Ok(())
}

pub fn add_reference(table: &mut Table) {
    // A name that the documentation lists is accepted, but its absence there proves nothing.
    for row in rows(FLAGS) {
        let history = table.of("flag", row[0], &row[1].replace('_', "-"));
        for at in row[2].split(' ').filter_map(minor) {
            match (history.before(at).map(String::from), history.after(at)) {
                (Some(earlier), _) if earlier != GONE => history.see(at, &earlier, "reference"),
                // The tool that writes the pages lists some flags of its own.
                (Some(_), Some(GONE) | None) => {}
                (_, later) => {
                    let state = later
                        .filter(|later| *later != GONE)
                        .unwrap_or(ACCEPTED)
                        .to_owned();
                    history.see(at, &state, "reference");
                }
            }
        }
    }
    let newest = rows(PLUGINS)
        .flat_map(|row| row[1].split(' ').filter_map(minor))
        .max()
        .unwrap_or(OLDEST);
    // The list of plugins is generated whole, so there absence counts.
    for row in rows(PLUGINS) {
        for at in OLDEST..=newest {
            let is_listed = row[1].split(' ').any(|version| minor(version) == Some(at));
            table.of("plugin", "", row[0]).see(
                at,
                if is_listed { ACCEPTED } else { GONE },
                "reference",
            );
        }
    }
    for name in table
        .names("gate", "")
        .map(String::from)
        .collect::<Vec<_>>()
    {
        let history = table.of("gate", "", &name);
        for at in OLDEST..=newest {
            let (before, after) = (history.before(at), history.after(at));
            let state = match documented_gate(&name, at) {
                // The documentation cannot overrule what the programs on both sides say.
                _ if before.is_some() && before == after => before.map(String::from),
                Some(state) if state.ends_with('=') => None,
                Some(_)
                    if before == Some(GONE)
                        && history.0.range(..at).any(|(_, (state, _))| state != GONE) =>
                {
                    None
                }
                Some(state)
                    if state == GONE
                        && after.is_some_and(|after| after != GONE)
                        && before.is_some_and(|before| before != GONE) =>
                {
                    None
                }

                // It rarely says that a gate is locked. A stable one is, unless a program shows otherwise.
                Some(state)
                    if state.starts_with("stable")
                        && after
                            .or(before)
                            .is_none_or(|other| !other.starts_with("stable")) =>
                {
                    Some(state.replace("stable", "locked"))
                }
                Some(state)
                    if state != GONE
                        && before.is_some_and(|before| before.starts_with("locked")) =>
                {
                    before.map(String::from)
                }
                documented => documented,
            };
            state
                .into_iter()
                .for_each(|state| history.see(at, &state, "reference"));
        }
    }
}
