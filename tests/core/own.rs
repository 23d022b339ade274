//! What an upgrade does to the user's own files.

use relsift::Format;
use relsift::internal::engine::{Exporting, Request, Response, Sharing};
use relsift::internal::link::{self, View};
use relsift::internal::present::{FindingRow, Row};
use relsift::internal::state::{Action, Batch, Bytes, OwnAction, SourceAction, Tour, WorkerEvent};
use serde_json::{Value, json};

use crate::links;
use crate::mock::Sandbox;
use crate::state::{Page, batch};
use crate::support::*;

const UPGRADE: &str = "from:1.24.0 to:1.26.0";

/// Made-up notes, under the one project that has programs and a table of APIs.
fn notes(list: &[&str]) -> String {
    let note = |(text, pr): (&&str, u32)| {
        format!(
            "- {text} ([#{pr}](https://github.com/kubernetes/kubernetes/pull/{pr}), @demo-a) [SIG Node]\n"
        )
    };
    let new: String = list.iter().zip(10..).map(note).collect();
    format!(
        "# v1.26.0\n{new}# v1.25.0\n{}# v1.24.0\n{}",
        note((&"Paint the hull.", 2)),
        note((&"Kubelet: removed the `--old-anchor-chain` flag.", 1))
    )
}

fn export(notes: &str, files: &[(&str, &str)], query: &str, format: Format) -> String {
    let mut changelogs = load(&[("CHANGELOG.md", notes)]);
    files
        .iter()
        .for_each(|(path, text)| changelogs.add_own(path, *text).unwrap());
    changelogs.export(query, format).unwrap().text
}

fn things_of(notes: &str, files: &[(&str, &str)], query: &str) -> Vec<String> {
    let export: Value = serde_json::from_str(&export(notes, files, query, Format::Json)).unwrap();
    let digest = |thing: &Value| {
        format!(
            "{} {} {}",
            thing["standing"].as_str().unwrap(),
            thing["name"].as_str().unwrap(),
            column(&thing["uses"], "line").join(",")
        )
    };
    export["upgrade"]["things"]
        .as_array()
        .unwrap()
        .iter()
        .map(digest)
        .collect()
}

fn things(note: &str, text: &str) -> Vec<String> {
    things_of(&notes(&[note]), &[("a.yaml", text)], UPGRADE)
}

const REMOVED_FLAG: &str = "Kubelet: the `--moor` flag was removed. Use `--berth` instead.";

#[test]
fn a_flag_is_found_however_its_program_is_given_it() {
    for (text, line) in [
        (
            "containers:\n- args:\n  - --moor=1\n  image: example.org/kubelet:v1\n  name: a",
            3,
        ),
        (
            "- name: kubelet\n  image: {{ .Values.image }}\n  args: [\"--moor\", \"1\"]",
            3,
        ),
        (
            "[Service]\nExecStart=/usr/bin/kubelet \\\n  --root /a \\\n  --moor=1",
            4,
        ),
        ("Environment=\"KUBELET_EXTRA_ARGS=--moor=1\"", 1),
        ("nodeRegistration:\n  kubeletExtraArgs:\n    moor: \"1\"", 3),
        ("kubeletExtraArgs:\n- name: moor\n  value: \"1\"", 2),
        ("kubelet-arg:\n  - \"moor=1\"", 2),
        (
            "KUBELET_ARGS=\"--v=2 \\\r\n{% if a %}\r\n--moor=1 \\\r\n{% endif %}\"",
            3,
        ),
    ] {
        assert_eq!(
            things(REMOVED_FLAG, text),
            [format!("breaks --moor {line}")],
            "{text}"
        );
    }
}

#[test]
fn another_programs_flag_a_comment_and_the_replacement_are_no_hits() {
    for text in [
        "containers:\n- name: kubelet\n  image: example.org/kubelet\n- name: proxy\n  image: example.org/proxy\n  args:\n  - --moor=1",
        "kube-apiserver --moor=1",
        "kubelet --v=1 && tow --moor",
        "kubelet --berth=1 # --moor=1",
        "# kubelet --moor",
        "kubelet --moor-fast",
        "kubelet:\n  moor: 1",
        "args:\n- --moor",
    ] {
        assert_eq!(things(REMOVED_FLAG, text), [""; 0], "{text}");
    }
}

#[test]
fn each_name_has_its_own_fate() {
    let text = "kubelet --moor --berth";
    for (note, expected) in [
        (
            "Kubelet: `--moor` is deprecated in favor of `--berth` and will be removed.",
            vec!["deprecated --moor 1"],
        ),
        (
            "Kubelet: renamed `--moor` to `--berth`.",
            vec!["breaks --moor 1"],
        ),
        (
            "Kubelet: the following flags are removed:\n  - `--moor`\n  - `--berth`",
            vec!["breaks --berth 1", "breaks --moor 1"],
        ),
        (
            "Kubelet: added `--berth` to replace the deprecated `--moor`.",
            vec!["deprecated --moor 1"],
        ),
        (
            "Kubelet: removed a warning that was logged when `--moor` is set.",
            vec![],
        ),
        ("Kubelet: removed the slow mode from `--moor`.", vec![]),
        ("Kubelet: fixed a crash after `--moor` was removed.", vec![]),
    ] {
        assert_eq!(things(note, text), expected, "{note}");
    }
}

#[test]
fn gates_metrics_fields_labels_and_groups() {
    let gate = "The `FastTow` feature gate is removed.";
    let field = "Kubelet: the `towSpeed` field of the configuration is removed.";
    for (note, text, expected) in [
        (
            gate,
            "kubelet --feature-gates=A=true,FastTow=false",
            vec!["breaks FastTow 1"],
        ),
        (
            "The `FastTow` gates that went to GA a long time ago and were always on have been removed.",
            "FastTow=true",
            vec!["breaks FastTow 1"],
        ),
        (
            gate,
            "featureGates:\n  FastTow: true",
            vec!["breaks FastTow 2"],
        ),
        (
            gate,
            "kube-apiserver --enable-admission-plugins=FastTow",
            vec![],
        ),
        (
            "The metric `tow_seconds` is deprecated.",
            "expr: rate(tow_seconds_bucket[5m]) + tow_seconds_total",
            vec!["deprecated tow_seconds 1"],
        ),
        (
            field,
            "apiVersion: a/v1\nkind: KubeletConfiguration\ntowSpeed: 3",
            vec!["breaks towSpeed 3"],
        ),
        (field, "apiVersion: a/v1\nkind: Boat\ntowSpeed: 3", vec![]),
        (
            "The `tow.example.io/speed` label was removed.",
            "tow.example.io/speed: a",
            vec!["breaks tow.example.io/speed 1"],
        ),
        (
            "The old klog flags are no longer available.",
            "kubelet --logtostderr",
            vec!["breaks --logtostderr 1"],
        ),
        (
            gate,
            "kubelet --old-anchor-chain",
            vec!["already-gone --old-anchor-chain 1"],
        ),
    ] {
        assert_eq!(things(note, text), expected, "{text}");
    }
}

const BUDGET: &str = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget";

#[test]
fn apis_come_from_the_table_in_the_order_in_which_they_go() {
    let text = format!(
        "apiVersion: autoscaling/v2beta2\nkind: HorizontalPodAutoscaler\n---\n{BUDGET}\n---\napiVersion: apps/v1\nkind: Deployment\nmetadata:\n  managedFields:\n  - apiVersion: apps/v1beta1"
    );
    assert_eq!(
        things("Tow.", &text),
        [
            "breaks policy/v1beta1 PodDisruptionBudget 4",
            "breaks autoscaling/v2beta2 HorizontalPodAutoscaler 1",
            "last-written apps/v1beta1 Deployment 11"
        ]
    );
    let export: Value = serde_json::from_str(&export(
        &notes(&["Tow."]),
        &[("a.yaml", BUDGET)],
        UPGRADE,
        Format::Json,
    ))
    .unwrap();
    assert_eq!(
        export["upgrade"]["apis"],
        json!([{ "api_version": "policy/v1beta1", "kind": "PodDisruptionBudget", "removed": "1.25", "replacement": "policy/v1", "uses": [{ "file": "a.yaml", "line": 1 }] }])
    );
    let chart = "{{- if .Capabilities.APIVersions.Has \"policy/v1\" }}\napiVersion: policy/v1\n{{- else }}\napiVersion: policy/v1beta1\n{{- end }}\nkind: PodDisruptionBudget";
    assert_eq!(
        things("Tow.", chart),
        ["guarded policy/v1beta1 PodDisruptionBudget 4"]
    );
}

#[test]
fn the_plan_says_what_was_checked_and_where_the_table_ends() {
    let plan = export(
        &notes(&["Tow."]).replace("1.26.0", "1.39.0"),
        &[("a.yaml", "a: b")],
        "from:1.24.0",
        Format::Markdown,
    );
    assert!(
        plan.contains("Checked 1 file")
            && plan.contains("the checklist still applies")
            && plan.contains("may lack removals up to 1.39"),
        "{plan}"
    );
}

#[test]
fn code_is_checked_only_where_it_names_the_library() {
    let notes = "## [2.0.0](https://github.com/example/moor/compare/v1.0.0...v2.0.0)\n- Removed `Boat::tow_fast` and `new`; use `Boat::tow_at`.\n## 1.0.0\n- First";
    let found = |text: &str| things_of(notes, &[("main.rs", text)], "from:1.0.0");
    assert_eq!(
        found("use moor::Boat;\nBoat::new().tow_fast();\nb.tow_at();"),
        ["breaks Boat::tow_fast 2"]
    );
    assert_eq!(found("use other::Boat;\nb.tow_fast();"), [""; 0]);
}

#[test]
fn findings_leave_the_page_only_by_choice_and_text_never() {
    let mut sender = engine(&[("CHANGELOG.md", &notes(&[REMOVED_FLAG]))]);
    sender.load_own([(
        "private/unit".to_owned(),
        Some("kubelet --moor=hunter2".into()),
    )]);
    let query = format!("{UPGRADE} is:mine");
    for with_findings in [false, true] {
        let Response::Share { offers, asked } = sender.answer(Request::Share(Sharing {
            query: query.clone(),
            local: vec![1.into()],
            with_findings,
            ..Sharing::default()
        })) else {
            panic!()
        };
        let Response::Export { text, .. } = sender.answer(Request::Export(Exporting {
            query: query.clone(),
            with_findings,
            ..Exporting::default()
        })) else {
            panic!()
        };
        let links = [offers.whole.unwrap(), offers.extract.unwrap()];
        for content in links
            .iter()
            .map(|data| format!("{:?}", link::decode(data).unwrap()))
            .chain([text.unwrap()])
        {
            assert_eq!(
                (
                    content.contains("private/unit"),
                    content.contains("hunter2")
                ),
                (with_findings, false)
            );
        }
        for data in links.iter().filter(|_| with_findings) {
            let shown = ask_engine(&mut links::open(data).unwrap(), &asked.link_query());
            assert_eq!(
                shown["upgrade"]["things"],
                ask_engine(&mut sender, &query)["upgrade"]["things"]
            );
        }
    }
}

#[test]
fn the_page_saves_no_own_file_survives_its_worker_and_refuses_too_much_at_once() {
    let mut page = Page::with(&[
        ("CHANGELOG.md", &notes(&[REMOVED_FLAG])),
        ("pdb.yaml", BUDGET),
    ]);
    page.act(Action::ShowView(View::Upgrade));

    page.act(Action::Own(OwnAction::Add(batch(&[
        ("unit", "kubelet --moor"),
        ("logo", "\0"),
    ]))));
    page.act(Action::Worker(WorkerEvent::Died));
    assert_eq!(
        (page.state.overview.checked, page.stored()),
        (Some(2), vec!["CHANGELOG.md"])
    );
    let huge = Bytes {
        size: 60_000_000,
        ..crate::state::bytes("")
    };
    page.act(Action::Own(OwnAction::Add(Batch {
        files: vec![("a".into(), huge); 6],
        notices: Vec::new(),
    })));
    assert!(
        page.state
            .notices
            .iter()
            .any(|notice| notice.to_string().contains("limit of 50,000 own files"))
    );
    page.act(Action::Own(OwnAction::Clear));
    assert_eq!(page.state.overview.checked, None);
}

#[test]
fn the_command_honours_gitignore_and_fails_a_pipeline() {
    let notes = notes(&[REMOVED_FLAG]);
    let sandbox = Sandbox::with(&[
        ("CHANGELOG.md", &notes),
        ("ops/a b.yaml", BUDGET),
        ("ops/old/unit", "kubelet --moor"),
        ("ops/.gitignore", "old"),
        ("clean/a.yaml", "a: b"),
    ]);
    let run = |arguments: &[&str]| sandbox.run(&[arguments, &["CHANGELOG.md"]].concat());
    let plan = run(&["-q", UPGRADE, "--mine", "ops"]).output;
    assert!(plan.contains("`ops/a b.yaml:1`") && !plan.contains("old/unit"));
    for (arguments, code) in [
        (
            &["-q", UPGRADE, "--mine", "ops", "--fail-on", "action,mine"][..],
            1,
        ),
        (
            &["-q", UPGRADE, "--mine", "clean", "--fail-on", "action,mine"],
            0,
        ),
        (&["-q", UPGRADE, "--fail-on", "cve"], 1),
        (&["-q", "from:1.24.0 to:1.27.0", "--fail-on", "action"], 1),
        (&["--fail-on", "action"], 2),
        (&["-q", "from:1.24.0 sig:none", "--fail-on", "action"], 2),
        (&["-q", UPGRADE, "--fail-on", "mine"], 2),
        (&["-q", UPGRADE, "--mine", "absent"], 2),
    ] {
        assert_eq!(run(arguments).code, code, "{arguments:?}");
    }
    let result =
        &run(&["-q", UPGRADE, "--mine", "ops", "-f", "sarif"]).json()["runs"][0]["results"][0];
    assert_eq!(result["level"], "error");
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "ops/a%20b.yaml" }, "region": { "startLine": 1, "startColumn": 13, "endLine": 1, "endColumn": 27 } })
    );
}

#[test]
fn what_is_removed_from_something_else_leaves_a_later_name_in_place() {
    let file = "kubelet --moor=1";
    let elsewhere = "Addresses have spaces removed from them, and go to the kubelet `--moor` flag.";
    assert_eq!(things(elsewhere, file), [""; 0]);
    assert_eq!(
        things("This flag was removed from the kubelet: `--moor`.", file),
        ["breaks --moor 1"]
    );
}

#[test]
fn what_can_no_longer_be_given_stops_working() {
    let gate = "featureGates:\n  TidalDrift: true";
    for (verb, standing) in [("can", "breaks"), ("may", "breaks"), ("will", "deprecated")] {
        let note = format!(
            "The `TidalDrift` feature gate is always on, and {verb} no longer be specified."
        );
        assert_eq!(things(&note, gate), [format!("{standing} TidalDrift 2")]);
    }
}

#[test]
fn a_switched_on_resource_is_a_use_of_its_kind() {
    let found = |value: &str| {
        things(
            "Oil the winch.",
            &format!("kube-apiserver --runtime-config={value}"),
        )
    };
    assert_eq!(
        found("policy/v1beta1/podsecuritypolicies=true"),
        ["breaks policy/v1beta1 PodSecurityPolicy 1"]
    );
    assert_eq!(
        found("batch/v1beta1/cronjobs"),
        ["breaks batch/v1beta1 CronJob 1"]
    );
    assert!(found("batch/v1beta1/cronjobs=false").is_empty());
}

#[test]
fn a_version_that_returns_for_new_kinds_has_gone_for_the_old() {
    let script = [(
        "a.sh",
        "kube-apiserver --runtime-config=admissionregistration.k8s.io/v1beta1=true",
    )];
    let found = |from: u32| {
        let [start, target] = [from, from + 1].map(|minor| format!("1.{minor}.0"));
        let notes = notes(&["Oil the winch."])
            .replace("1.24.0", "0.1.0")
            .replace("1.25.0", &start)
            .replace("1.26.0", &target);
        things_of(&notes, &script, &format!("from:{start} to:{target}"))
    };
    assert_eq!(found(21), ["breaks admissionregistration.k8s.io/v1beta1 1"]);
    assert!(found(29).is_empty());
}

#[test]
fn a_port_that_gives_way_to_a_secure_one_names_it() {
    let files = crate::facts::with_own(&[("a.yaml", "port: 10252")]);
    let text = files
        .export("from:1.21 to:1.22", Format::Markdown)
        .unwrap()
        .text;
    assert!(
        text.contains("Removed in 1.22.") && text.contains("10257"),
        "{text}"
    );
}

fn page_with_own(note: &str, files: &[(&str, &str)]) -> Page {
    let mut page = Page::with(&[("CHANGELOG.md", &notes(&[note]))]);
    page.act(Action::Search(UPGRADE.into()));
    page.act(Action::ShowView(View::Upgrade));
    page.act(Action::Own(OwnAction::Add(batch(files))));
    page
}

fn first_finding(page: &Page) -> &FindingRow {
    let finding = page.state.window.rows.iter().find_map(|row| match &**row {
        Row::Finding(finding) => Some(finding),
        _ => None,
    });
    finding.unwrap()
}

#[test]
fn files_that_share_only_a_name_are_all_checked() {
    let moored = "kubelet --moor";
    let page = page_with_own(
        REMOVED_FLAG,
        &[
            ("a.sh", "ls"),
            ("a.sh", moored),
            ("a.sh", moored),
            ("a.sh", "pwd"),
        ],
    );
    assert_eq!(page.state.overview.checked, Some(3));
    assert_eq!(first_finding(&page).places[0].place, "a (2).sh:1");
    assert!(page.state.notices[0].to_string().contains("a (3).sh"));
}

#[test]
fn a_path_that_is_given_again_replaces_its_file_and_says_so() {
    let page = page_with_own(
        REMOVED_FLAG,
        &[("x/a.sh", "kubelet --moor"), ("x/a.sh", "kubelet")],
    );
    assert_eq!(page.state.overview.checked, Some(1));
    assert!(
        page.state.notices[0]
            .to_string()
            .ends_with("earlier copy: x/a.sh.")
    );
}

#[test]
fn a_row_quotes_whole_values_and_says_what_changes() {
    let note = "The `TidalDrift` feature gate is now on by default.";
    let line = format!(
        "--feature-gates={0}TidalDrift=false,{0}",
        "SpringTides=true,".repeat(9)
    );
    let page = page_with_own(note, &[("a.sh", &line)]);
    let finding = first_finding(&page);
    let quote = &finding.places[0].quote;
    assert_eq!(
        [&quote.before, &quote.name],
        ["…,SpringTides=true,", "TidalDrift"]
    );
    assert!(quote.after.ends_with("=true,…"), "{}", quote.after);
    assert_eq!(finding.warning, note.replace('`', ""));
}

#[test]
fn manifests_alone_lead_to_the_next_step_and_are_never_checked_against_the_sample() {
    let mut page = Page::with(&[]);
    page.act(Action::Tour(Tour::Update));
    let cluster = format!(
        "kind: ClusterConfiguration\napiVersion: kubeadm.k8s.io/v1beta3\nkubernetesVersion: v1.24.9\n---\n{BUDGET}"
    );
    page.act(SourceAction::AddFiles(batch(&[("cluster.yaml", &cluster)])));
    assert_eq!(
        (page.state.link.query.as_str(), page.state.link.view),
        ("from:1.24.9 to:1.25", View::Upgrade)
    );
    assert_eq!(
        first_finding(&page).name,
        "policy/v1beta1 PodDisruptionBudget"
    );
    assert!(
        page.state.sources.is_empty() && page.state.notices.is_empty() && page.stored().is_empty()
    );
}

#[test]
fn a_repository_keeps_its_readme_out_of_the_notes_and_loose_notes_are_read_as_notes() {
    let notes = notes(&["Tow."]);
    let mut page = Page::with(&[
        ("ops/a.yaml", BUDGET),
        ("ops/b.sh", "ls"),
        ("ops/README.md", &notes),
    ]);
    assert_eq!(
        (page.state.overview.checked, page.state.overview.total),
        (Some(2), 0)
    );
    page.act(Action::Own(OwnAction::Add(batch(&[(
        "CHANGELOG.md",
        &notes,
    )]))));
    assert_eq!((page.state.overview.total, page.stored().len()), (3, 0));
}

#[test]
fn a_finding_names_each_release_of_its_notes_once() {
    let removal = "Kubelet: removed the `--old-anchor-chain` flag.";
    let notes = notes(&[removal]).replace(
        "# v1.25.0",
        "- The `--old-anchor-chain` flag of the kubelet is removed, so check your units.\n# v1.25.0",
    );
    let files = [("kubelet.sh", "kubelet --old-anchor-chain")];
    let plan = export(&notes, &files, UPGRADE, Format::Markdown);
    let line = plan.lines().find(|line| line.contains("Noted in")).unwrap();
    let (_, noted) = line.split_once("Noted in").unwrap();
    assert_eq!(noted.matches("1.26.0").count(), 1, "{noted}");
    assert!(noted.contains("#10"), "{noted}");
}
