//! What a cluster is made of, and what its notes leave unnamed.

use std::sync::LazyLock;

use crate::model::{ApiLifetime, Fate, Group, Platform, Program, Series, Usage, Version};

/// When each alpha and beta API goes, worked out from the `kubernetes/api` repository.
const APIS: &str = include_str!("apis.tsv");
/// Later removals in the table are only scheduled, and later APIs are not in it.
const APIS_KNOWN_TO: Series = Series {
    major: 1,
    minor: 37,
};

const PROGRAMS: [(&str, &str); 8] = [
    ("kubelet", "kubelet"),
    ("kube-apiserver", "apiserver"),
    ("kube-controller-manager", "controllermanager"),
    ("cloud-controller-manager", "cloudcontroller"),
    ("kube-scheduler", "scheduler"),
    ("kube-proxy", "kubeproxy"),
    ("kubeadm", "kubeadm"),
    ("kubectl", "kubectl"),
];

/// Those of the table that notes or files call by a bare version.
const API_WORDS: &[(&str, &[&str])] = &[
    ("audit.k8s.io", &["audit"]),
    ("client.authentication.k8s.io", &["execcredential"]),
    ("kubescheduler.config.k8s.io", &["scheduler", "config"]),
    ("kubeadm.k8s.io", &["kubeadm", "api"]),
];

const KLOG_FLAGS: &[&str] = &[
    "--add-dir-header",
    "--alsologtostderr",
    "--log-backtrace-at",
    "--log-dir",
    "--log-file",
    "--log-file-max-size",
    "--logtostderr",
    "--one-output",
    "--skip-headers",
    "--skip-log-headers",
    "--stderrthreshold",
];

/// By the project's policy, an unstable API is deprecated this long after it comes.
const SERIES_BEFORE_DEPRECATION: u32 = 3;

const fn flags(cues: &'static [&'static str], names: &'static [&'static str]) -> Group {
    Group {
        cues,
        usage: Usage::Flag,
        names,
        fate: None,
        replacement: None,
    }
}

/// Whatever such a note says, it changes what these values do.
const fn values(cues: &'static [&'static str], names: &'static [&'static str]) -> Group {
    Group {
        cues,
        usage: Usage::Label,
        names,
        fate: Some(Fate::Changed),
        replacement: None,
    }
}

/// Notes name only the secure port that takes its place.
const fn moved_port(
    cues: &'static [&'static str],
    port: &'static [&'static str],
    secure: &'static str,
) -> Group {
    Group {
        replacement: Some(secure),
        ..values(cues, port)
    }
}

const GROUPS: &[Group] = &[
    flags(&["klog", "flags"], KLOG_FLAGS),
    flags(&["--master-count"], &["--apiserver-count"]),
    flags(
        &["cloud provider", "in-tree", "aws"],
        &["--cloud-provider=aws"],
    ),
    flags(
        &["cloud provider", "in-tree", "azure"],
        &["--cloud-provider=azure"],
    ),
    flags(
        &["cloud provider", "in-tree", "openstack"],
        &["--cloud-provider=openstack"],
    ),
    flags(
        &["cloud provider", "in-tree", "vsphere"],
        &["--cloud-provider=vsphere"],
    ),
    flags(
        &["cloud provider", "in-tree", "gce"],
        &["--cloud-provider=gce"],
    ),
    values(&["csimigrationaws"], &["kubernetes.io/aws-ebs"]),
    values(&["csimigrationgce"], &["kubernetes.io/gce-pd"]),
    values(&["csimigrationazuredisk"], &["kubernetes.io/azure-disk"]),
    values(&["csimigrationazurefile"], &["kubernetes.io/azure-file"]),
    values(&["csimigrationvsphere"], &["kubernetes.io/vsphere-volume"]),
    values(&["csimigrationopenstack"], &["kubernetes.io/cinder"]),
    moved_port(&["default port", "10257"], &["10252"], "10257, over HTTPS"),
    moved_port(&["default port", "10259"], &["10251"], "10259, over HTTPS"),
];

pub static PLATFORM: LazyLock<Platform> = LazyLock::new(|| Platform {
    programs: PROGRAMS
        .map(|(name, stem)| Program {
            name: name.into(),
            stem: stem.into(),
        })
        .into(),
    apis: APIS.lines().skip(1).filter_map(lifetime).collect(),
    apis_known_to: Some(APIS_KNOWN_TO),
    groups: GROUPS,
    api_words: API_WORDS,
});

fn lifetime(row: &'static str) -> Option<ApiLifetime> {
    let mut cells = row.split('\t');
    let series = |cell: Option<&str>| Some(Version::parse(cell?)?.series());
    let (api_version, kind) = (cells.next()?, cells.next()?);
    let deprecated = series(cells.next());
    Some(ApiLifetime {
        api_version,
        kind,
        introduced_by: deprecated.map(|series| Series {
            minor: series.minor.saturating_sub(SERIES_BEFORE_DEPRECATION),
            ..series
        }),
        deprecated,
        removed: series(cells.next())?,
        replacement: cells.next().filter(|cell| cell.contains('/')),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_read() {
        assert_eq!(PLATFORM.apis.len(), APIS.lines().count() - 1);
    }

    #[test]
    fn a_replacement_that_is_gone_is_followed() {
        let api = PLATFORM
            .lifetime("autoscaling/v2beta1", "HorizontalPodAutoscaler")
            .unwrap();
        assert_eq!(
            PLATFORM.replacement(
                api,
                Series {
                    major: 1,
                    minor: 27
                }
            ),
            Some("autoscaling/v2")
        );
        let target = Series {
            major: 1,
            minor: 33,
        };
        for replacement in PLATFORM
            .apis
            .iter()
            .filter_map(|api| PLATFORM.lifetime(PLATFORM.replacement(api, target)?, api.kind))
        {
            assert!(replacement.removed > target, "{replacement:?}");
        }
    }
}
