//! The edits, as a patch and as `--fix` makes them.

use relsift::Format;

use crate::facts::with_own;
use crate::mock::Sandbox;

pub const STEP: &str = "from:1.21 to:1.25";
const JOB: &str = "apiVersion: batch/v1beta1 # nightly\nkind: CronJob\n";
const EMPTY_BUDGET: &str =
    "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nspec:\n  selector: {}\n";

fn applied(text: &str, patch: &str) -> String {
    diffy::apply(text, &diffy::Patch::from_str(patch).unwrap()).unwrap()
}

/// After the safe edits.
pub fn edited(text: &str) -> String {
    applied(
        text,
        &with_own(&[("a.yaml", text)])
            .export(STEP, Format::Patch)
            .unwrap()
            .text,
    )
}

#[test]
fn a_safe_edit_writes_out_what_the_new_version_would_default_otherwise() {
    let old = "apiVersion: networking.k8s.io/v1beta1\nkind: Ingress\nspec:\n  rules:\n  - http:\n      paths:\n      - backend:\n          serviceName: till # the shop's\n          servicePort: http\n";
    let new = edited(old);
    for part in [
        "networking.k8s.io/v1\n",
        "pathType: ImplementationSpecific\n",
        "          service:\n            name: till # the shop's\n            port:\n              name: http\n",
    ] {
        assert!(new.contains(part), "{part} in {new}");
    }
    let workload = edited(
        "apiVersion: extensions/v1beta1\nkind: DaemonSet\nspec:\n  template:\n    metadata:\n      labels:\n        app: till\n",
    );
    assert!(
        workload.contains("  selector:\n    matchLabels:\n      app: till\n")
            && workload.contains("type: OnDelete"),
        "{workload}"
    );
}

#[test]
fn settings_go_with_their_separators_and_an_emptied_list_goes_too() {
    for (old, new) in [
        (
            "kube-apiserver --feature-gates=TTLAfterFinished=true --v=2\n",
            "kube-apiserver --v=2\n",
        ),
        (
            "kube-apiserver --feature-gates=TTLAfterFinished=true,HPAScaleToZero=true\n",
            "kube-apiserver --feature-gates=HPAScaleToZero=true\n",
        ),
        (
            "kube-apiserver \\\n  --v=2 \\\n  --insecure-port=0\n",
            "kube-apiserver \\\n  --v=2\n",
        ),
        (
            "command:\n- kube-apiserver\n- --insecure-port=0\n- --v=2\n",
            "command:\n- kube-apiserver\n- --v=2\n",
        ),
    ] {
        assert_eq!(edited(old), new);
    }
}

#[test]
fn what_changes_the_meaning_waits_for_a_decision() {
    for text in [
        EMPTY_BUDGET,
        "kube-apiserver --feature-gates=TTLAfterFinished=false --v=2\n",
    ] {
        assert_eq!(edited(text), text);
        assert_ne!(
            applied(
                text,
                &with_own(&[("a.yaml", text)]).patch_all(STEP).unwrap().text
            ),
            text
        );
    }
}

#[test]
fn fix_keeps_encoding_and_permissions_and_a_second_run_changes_nothing() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let sandbox = Sandbox::with(&[("ops/budget.yaml", EMPTY_BUDGET)]);
    let (job, budget) = (
        sandbox.0.join("ops/job.yaml"),
        sandbox.0.join("ops/budget.yaml"),
    );
    std::fs::write(&job, utf16(JOB)).unwrap();
    #[cfg(unix)]
    std::fs::set_permissions(&job, std::os::unix::fs::PermissionsExt::from_mode(0o750)).unwrap();
    let permissions = || std::fs::metadata(&job).unwrap().permissions();
    let before = permissions();
    for _ in 0..2 {
        assert_eq!(sandbox.run(&["-q", STEP, "--mine", "ops", "--fix"]).code, 0);
        assert_eq!(
            std::fs::read(&job).unwrap(),
            utf16(&JOB.replace("v1beta1", "v1"))
        );
        assert_eq!(
            (
                std::fs::read_to_string(&budget).unwrap().as_str(),
                permissions()
            ),
            (EMPTY_BUDGET, before.clone())
        );
    }
    sandbox.run(&["-q", STEP, "--mine", "ops", "--fix=all"]);
    assert!(
        std::fs::read_to_string(&budget)
            .unwrap()
            .starts_with("apiVersion: policy/v1\n")
    );
    assert_eq!(std::fs::read_dir(sandbox.0.join("ops")).unwrap().count(), 2);
}

#[test]
fn a_patch_names_the_edits_that_must_wait_for_the_upgrade() {
    let autoscaler = "apiVersion: autoscaling/v2beta1\nkind: HorizontalPodAutoscaler\n";
    let patch = with_own(&[("a.yaml", JOB), ("b.yaml", autoscaler)])
        .export(STEP, Format::Patch)
        .unwrap()
        .text;
    assert!(
        patch
            .lines()
            .next()
            .unwrap()
            .ends_with("not before it: autoscaling/v2beta1 HorizontalPodAutoscaler."),
        "{patch}"
    );
}
