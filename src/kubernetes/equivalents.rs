//! Flags whose going changes nothing for some of their users. The notes that removed each flag say so.

use crate::model::Series;

/// A flag, the value that is now the only behaviour, and the minor version from which leaving the flag out means that.
const ONLY_BEHAVIOURS: [(&str, &str, u32); 18] = [
    ("--container-runtime", "remote", 24),
    ("--insecure-port", "0", 20),
    ("--port", "0", 22),
    ("--kubelet-https", "true", 0),
    ("--horizontal-pod-autoscaler-use-rest-clients", "true", 0),
    ("--enable-taint-manager", "true", 0),
    ("--enable-swagger-ui", "false", 0),
    ("--allow-privileged", "true", 0),
    ("--redirect-container-streaming", "false", 0),
    ("--enable-cadvisor-json-endpoints", "false", 18),
    ("--keep-terminated-pod-volumes", "false", 0),
    ("--experimental-logging-sanitization", "false", 0),
    ("--logtostderr", "true", 0),
    ("--alsologtostderr", "false", 0),
    ("--add-dir-header", "false", 0),
    ("--one-output", "false", 0),
    ("--skip-headers", "false", 0),
    ("--skip-log-headers", "false", 0),
];

/// Each old name with the new one, which takes the same values.
const RENAMED: [(&str, &str); 6] = [
    (
        "--experimental-cluster-signing-duration",
        "--cluster-signing-duration",
    ),
    (
        "--experimental-encryption-provider-config",
        "--encryption-provider-config",
    ),
    ("--service-account-api-audiences", "--api-audiences"),
    (
        "--experimental-kernel-memcg-notification",
        "--kernel-memcg-notification",
    ),
    (
        "--experimental-bootstrap-kubeconfig",
        "--bootstrap-kubeconfig",
    ),
    ("--experimental-fail-swap-on", "--fail-swap-on"),
];

/// A flag without a value is a switch that is turned on.
pub fn is_only_behaviour(flag: &str, value: Option<&str>) -> bool {
    ONLY_BEHAVIOURS
        .iter()
        .any(|(name, only, _)| *name == flag && *only == value.unwrap_or("true"))
}

/// Whether leaving the flag out gives, in this series, the behaviour that is later the only one.
pub fn is_default_at(flag: &str, series: Series) -> bool {
    ONLY_BEHAVIOURS
        .iter()
        .any(|(name, _, minor)| *name == flag && *minor <= series.minor)
}

pub fn new_name(flag: &str) -> Option<&'static str> {
    RENAMED
        .iter()
        .find(|(old, _)| *old == flag)
        .map(|(_, new)| *new)
}
