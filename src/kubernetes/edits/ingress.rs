//! Ingresses, to `networking.k8s.io/v1`.

use crate::kubernetes::advice;
use crate::model::Remedy;
use crate::own::Fragment::{self, Mapping, Move};
use crate::own::{Editor, Node};

pub fn convert<'d>(editor: &mut Editor<'d>, object: Node<'d>) -> Remedy {
    let Some(spec) = object.get("spec") else {
        return Remedy::Safe;
    };
    if spec.may_gain_entries() {
        return Remedy::Manual(advice::TEMPLATE);
    }
    editor.rename(spec, "backend", "defaultBackend");
    let paths = spec.all_at("rules.http.paths");
    for &path in &paths {
        // The old versions left the matching of a path to the controller.
        let path_type = vec![("pathType", Fragment::String("ImplementationSpecific"))];
        match path.get("path").filter(|entry| {
            entry.parent() == Some(path) && path.children().all(|other| other.key() != "pathType")
        }) {
            Some(entry) => editor.insert_after(entry, path_type),
            None => editor.fill(path, "", path_type),
        }
    }
    let backends = paths
        .iter()
        .filter_map(|path| path.get("backend"))
        .chain(spec.get("backend"))
        .chain(spec.get("defaultBackend"));
    for backend in backends {
        match (backend.get("serviceName"), backend.get("servicePort")) {
            (None, None) => {}
            (Some(_), Some(port)) if port.is_templated() => {
                return Remedy::Manual(advice::TEMPLATE);
            }
            (Some(name), Some(port)) => {
                let is_number = port.text().parse::<u16>().is_ok();
                if is_number && port.is_quoted() {
                    return Remedy::Manual(advice::BY_HAND);
                }
                let port_entry = (if is_number { "number" } else { "name" }, Move(port));
                editor.replace(
                    &[name, port],
                    vec![(
                        "service",
                        Mapping(vec![
                            ("name", Move(name)),
                            ("port", Mapping(vec![port_entry])),
                        ]),
                    )],
                );
            }
            _ => return Remedy::Manual(advice::BY_HAND),
        }
    }
    Remedy::Safe
}
