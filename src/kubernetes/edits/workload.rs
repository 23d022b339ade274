//! Deployments, daemon sets, replica sets and stateful sets, to `apps/v1`.

use crate::kubernetes::advice;
use crate::model::Remedy;
use crate::own::Fragment::{self, Copy, Literal, Mapping};
use crate::own::{Editor, Node};

pub fn convert<'d>(editor: &mut Editor<'d>, object: Node<'d>, kind: &str, old: &str) -> Remedy {
    let Some((spec, labels)) = object.get("spec").zip(
        object
            .at("spec.template.metadata.labels")
            .or(object.at("spec.selector")),
    ) else {
        return Remedy::Decision(advice::PARTIAL);
    };
    let is_oldest = old == "extensions/v1beta1" || (old == "apps/v1beta1" && kind == "StatefulSet");
    let mut defaults = Vec::new();
    // The old versions chose the pods that have the template's labels.
    if spec.get("selector").is_none() {
        defaults.push(("selector", Mapping(vec![("matchLabels", Copy(labels))])));
    }
    match kind {
        "Deployment" if is_oldest && spec.text_at("strategy.type") != "Recreate" => {
            let one_at_a_time = Mapping(vec![
                ("maxSurge", Literal("1")),
                ("maxUnavailable", Literal("1")),
            ]);
            if spec.at("strategy.type").is_some_and(Node::is_templated) {
                editor.give_up();
            }
            defaults.push(("strategy", Mapping(vec![("rollingUpdate", one_at_a_time)])));
        }
        "DaemonSet" | "StatefulSet" if is_oldest && spec.at("updateStrategy.type").is_none() => {
            if spec.at("updateStrategy.rollingUpdate").is_some() && kind == "StatefulSet" {
                return Remedy::Manual(advice::BY_HAND);
            }
            defaults.push((
                "updateStrategy",
                Mapping(vec![("type", Fragment::String("OnDelete"))]),
            ));
        }
        _ => {}
    }
    [spec.get("templateGeneration"), spec.get("rollbackTo")]
        .into_iter()
        .flatten()
        .for_each(|entry| editor.remove(entry));
    editor.fill(spec, "template", defaults);
    if spec.get("rollbackTo").is_some() {
        Remedy::Decision(advice::ROLLBACK)
    } else {
        Remedy::Safe
    }
}
