//! What an edit changes, and what to do where there is none.

pub const DROPS_SETTING: &str =
    "The setting is dropped, so the program does what it does by default.";
pub const DROPS_PLUGIN: &str = "The plugin is dropped, so nothing enforces what it enforced.";
pub const EMPTY_SELECTOR: &str =
    "An empty selector chose no pod. In the new version it chooses every pod in the namespace.";
pub const SIDE_EFFECTS: &str =
    "The webhook is declared to have no side effects, and so is called on dry runs too.";
pub const SCHEMA: &str = "The new version needs a structural schema. Unknown fields are kept at its root only, so check that it lists the rest.";
pub const SIGNER: &str =
    "The request now names the signer of client certificates. Change it if it is for another kind.";
pub const TOPOLOGY: &str = "Topology keys other than the host and the zone are dropped.";
pub const ROLLBACK: &str =
    "The request to roll back is dropped. Use kubectl rollout undo for that.";
pub const REFERENCE: &str =
    "This points at another object, and must change together with that object.";
pub const PARTIAL: &str = "This is only a part of an object, so only its version changes. Change it together with its base.";
pub const FROM_ALPHA: &str = "Only the version changes. An alpha version promised nothing, so check the object against the new one.";

pub const TEMPLATE: &str = "A template decides part of this, so edit it by hand.";
pub const LIVE: &str = "This is a dump of a cluster. Change the source that it was applied from.";
pub const BY_HAND: &str = "The new version needs more than the file says, so convert it by hand.";
pub const UNKNOWN_PROGRAM: &str =
    "The file does not show which program gets it, so edit it by hand.";

pub const LAST_WRITTEN: &str =
    "The object itself is kept. Update the manifest or client that writes it.";
pub const ROLE: &str = "The role grants it only in the old group. Add the new group to the rule.";
pub const OLD_FIELD: &str = "The field belongs to an older version of this kind.";
pub const POD_SECURITY: &str =
    "Enforce the Pod Security Standards with labels on your namespaces, or use a policy engine.";
pub const KUBEADM: &str = "Run kubeadm config migrate with the version that you have now.";
pub const VOLUME_GONE: &str = "Move the data to a volume of a CSI driver first.";
pub const VOLUME_MIGRATED: &str =
    "Install its CSI driver first. The manifests can stay as they are.";
pub const PROVIDER: &str = "Run its cloud controller manager, and set the flag to external.";
pub const PORT: &str =
    "If this is the scheduler's or the controller manager's port, use HTTPS on 10259 or 10257.";
