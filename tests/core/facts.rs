//! What the built-in facts say about manifests, with no release notes loaded.

use relsift::{Changelogs, Format};
use serde_json::Value;

use crate::support::*;

pub fn with_own(files: &[(&str, &str)]) -> Changelogs {
    let mut changelogs = Changelogs::new();
    for (path, text) in files {
        changelogs.add_own(path, *text).unwrap();
    }
    changelogs
}

fn upgrade(text: &str, query: &str) -> Value {
    let export = with_own(&[("a.yaml", text)])
        .export(query, Format::Json)
        .unwrap();
    serde_json::from_str::<Value>(&export.text).unwrap()["upgrade"].take()
}

/// "standing name" for each finding, in order.
pub fn findings(text: &str, query: &str) -> Vec<String> {
    let things = &upgrade(text, query)["things"];
    column(things, "standing")
        .iter()
        .zip(column(things, "name"))
        .map(|(standing, name)| format!("{standing} {name}"))
        .collect()
}

#[test]
fn the_tables_decide_flags_gates_plugins_and_fields() {
    for (text, query, expected) in [
        (
            "kubelet --network-plugin=cni",
            "from:1.23 to:1.24",
            vec!["breaks --network-plugin"],
        ),
        ("kubelet --network-plugin=cni", "from:1.22 to:1.23", vec![]),
        ("ferry --network-plugin=cni", "from:1.23 to:1.24", vec![]),
        (
            "kubelet --feature-gates=EphemeralContainers=false",
            "from:1.24 to:1.25",
            vec!["breaks EphemeralContainers"],
        ),
        (
            "kubelet --feature-gates=EphemeralContainers=true",
            "from:1.24 to:1.25",
            vec!["deprecated EphemeralContainers"],
        ),
        (
            "kubelet --feature-gates=EphemeralContainers=false",
            "from:1.22 to:1.23",
            vec!["changes EphemeralContainers"],
        ),
        (
            "kube-apiserver --enable-admission-plugins=PodSecurityPolicy",
            "from:1.24 to:1.25",
            vec!["breaks PodSecurityPolicy"],
        ),
        (
            "kind: KubeProxyConfiguration\nudpIdleTimeout: 1s",
            "from:1.25 to:1.26",
            vec!["breaks udpIdleTimeout"],
        ),
        (
            "kube-controller-manager --concurrent_rc_syncs=2",
            "from:1.20 to:1.21",
            vec!["breaks --concurrent_rc_syncs"],
        ),
        (
            "kube-controller-manager --concurrent_rc_syncs=2",
            "from:1.23 to:1.24",
            vec![],
        ),
    ] {
        assert_eq!(findings(text, query), expected, "{text} {query}");
    }
}

#[test]
fn a_replacement_is_one_that_the_target_serves() {
    let replacement = |to: &str| {
        let text = "apiVersion: flowcontrol.apiserver.k8s.io/v1beta1\nkind: FlowSchema";
        upgrade(text, &format!("from:1.25 to:{to}"))["things"][0]["replacement"].take()
    };
    assert_eq!(replacement("1.26"), "flowcontrol.apiserver.k8s.io/v1beta3");
    assert_eq!(replacement("1.32"), "flowcontrol.apiserver.k8s.io/v1");
}

#[test]
fn a_guard_excuses_only_what_the_target_does_not_render() {
    let standing = |condition: &str| {
        let text = format!(
            "{{{{- if {condition} }}}}\napiVersion: batch/v1beta1\nkind: CronJob\n{{{{- end }}}}"
        );
        findings(&text, "from:1.24 to:1.25").concat()
    };
    for condition in [
        r#"semverCompare "<1.21-0" .Capabilities.KubeVersion.Version"#,
        r#".Capabilities.APIVersions.Has "batch/v1beta1/CronJob""#,
    ] {
        assert_eq!(
            standing(condition),
            "guarded batch/v1beta1 CronJob",
            "{condition}"
        );
    }
    for condition in [
        r#"semverCompare ">=1.8-0" .Capabilities.KubeVersion.Version"#,
        ".Values.enabled",
        r#".Capabilities.APIVersions.Has "apps/v1""#,
    ] {
        assert_eq!(
            standing(condition),
            "breaks batch/v1beta1 CronJob",
            "{condition}"
        );
    }
}

#[test]
fn a_live_dump_says_how_it_was_last_written_and_is_never_edited() {
    let dump = "apiVersion: batch/v1\nkind: CronJob\nmetadata:\n  uid: a\n  resourceVersion: \"1\"\n  managedFields:\n  - manager: demo-deployer\n    apiVersion: batch/v1beta1\n";
    let thing = &upgrade(dump, "from:1.24 to:1.25")["things"][0];
    assert_eq!(
        [&thing["standing"], &thing["uses"][0]["writer"]],
        ["last-written", "demo-deployer"]
    );
    assert_eq!(
        with_own(&[("a.yaml", dump)])
            .patch_all("from:1.24 to:1.25")
            .unwrap()
            .text,
        ""
    );
}

#[test]
fn a_chart_that_is_only_pointed_at_is_named_with_its_command() {
    let chart = "apiVersion: v2\nname: shop\ndependencies:\n- name: till\n  version: 1.2.3\n  repository: https://charts.example.org\n";
    let export = with_own(&[("Chart.yaml", chart)])
        .export("from:1.24 to:1.25", Format::Markdown)
        .unwrap();
    assert!(
        export.text.contains("helm template") && export.text.contains("till"),
        "{}",
        export.text
    );
}

#[test]
fn the_answer_says_where_the_facts_end_and_that_steps_are_skipped() {
    let text = with_own(&[("a.yaml", "kubelet --v=1")])
        .export("from:1.33 to:1.39", Format::Markdown)
        .unwrap()
        .text;
    assert!(
        text.contains("may lack removals up to 1.39") && text.contains("This skips 1.34 to 1.38"),
        "{text}"
    );
}
