//! One set of manifests, written in many ways, gives the same findings and edits that mean the same.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::edits::{STEP, edited};
use crate::facts::findings;
use crate::support::seeded;

fn manifests() -> [Value; 3] {
    [
        json!({ "apiVersion": "extensions/v1beta1", "kind": "Ingress", "metadata": { "name": "shop", "annotations": { "note": "aisle #4" } },
            "spec": { "rules": [{ "http": { "paths": [{ "path": "/", "backend": { "serviceName": "till", "servicePort": 80 } }] } }] } }),
        json!({ "apiVersion": "autoscaling/v2beta1", "kind": "HorizontalPodAutoscaler", "metadata": { "name": "till" },
            "spec": { "maxReplicas": 3, "metrics": [{ "type": "Resource", "resource": { "name": "cpu", "targetAverageUtilization": 70 } }] } }),
        json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "name": "server" },
            "spec": { "containers": [{ "command": ["kube-apiserver", "--insecure-port=0", "--feature-gates=TTLAfterFinished=true,APIPriorityAndFairness=true"] }] } }),
    ]
}

#[derive(Clone, Debug)]
struct Style {
    indent: usize,
    /// Collections at this depth and below are written in flow style.
    flow_depth: usize,
    quote: &'static str,
    is_reversed: bool,
    has_values_below: bool,
    has_comments: bool,
    line_end: &'static str,
    mark: &'static str,
}

fn style() -> impl Strategy<Value = Style> {
    let layout = (
        2..5usize,
        0..12usize,
        prop::sample::select(vec!["", "'", "\""]),
    );
    (layout, any::<[bool; 5]>()).prop_map(|((indent, flow_depth, quote), choices)| Style {
        indent,
        flow_depth,
        quote,
        is_reversed: choices[0],
        has_values_below: choices[1],
        has_comments: choices[2],
        line_end: if choices[3] { "\r\n" } else { "\n" },
        mark: if choices[4] { "\u{feff}" } else { "" },
    })
}

impl Style {
    fn file(&self, value: &Value) -> String {
        format!("{}{}\n", self.mark, self.write(value, 0).trim_start()).replace('\n', self.line_end)
    }

    /// A block starts with a line break; anything else with a space.
    fn write(&self, value: &Value, depth: usize) -> String {
        let margin = format!("\n{}", " ".repeat(depth * self.indent));
        let mut parts: Vec<String> = match value {
            Value::Object(entries) => entries
                .iter()
                .map(|(key, value)| format!("{key}:{}", self.write(value, depth + 1)))
                .collect(),
            Value::Array(items) => items
                .iter()
                .map(|item| {
                    format!(
                        "{}{}",
                        if depth < self.flow_depth { "-" } else { "" },
                        self.write(item, depth + 1)
                    )
                })
                .collect(),
            scalar => return self.scalar(scalar, depth, &margin),
        };
        if self.is_reversed && value.is_object() {
            parts.reverse();
        }
        match value {
            _ if depth < self.flow_depth => margin.clone() + &parts.join(&margin),
            Value::Object(_) => format!(" {{{}}}", parts.join(", ")),
            _ => format!(" [{} ]", parts.join(",")),
        }
    }

    fn scalar(&self, value: &Value, depth: usize, margin: &str) -> String {
        let text = match value.as_str() {
            Some(text) if text.contains(['#', ',']) => value.to_string(),
            Some(text) => format!("{0}{text}{0}", self.quote),
            None => value.to_string(),
        };
        let is_in_block = depth <= self.flow_depth;
        let before = if is_in_block && self.has_values_below {
            margin
        } else {
            " "
        };
        let after = if is_in_block && self.has_comments && text.contains(['/', 't']) {
            " # kept"
        } else {
            ""
        };
        format!("{before}{text}{after}")
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_spelling_gives_the_same_findings(style in style()) {
        for manifest in manifests() {
            let (text, expected) = (style.file(&manifest), findings(&manifest.to_string(), STEP));
            prop_assert!(expected[0].starts_with("breaks"));
            prop_assert_eq!(findings(&text, STEP), expected.clone(), "{}", text);
            let config_map = format!("kind: ConfigMap\ndata:\n  a.yaml: {}\n", Value::from(text.trim_start_matches('\u{feff}')));
            prop_assert_eq!(findings(&config_map, STEP), expected, "{}", config_map);
        }
    }

    #[test]
    fn an_edit_of_any_spelling_settles_and_keeps_comments_and_line_ends(style in style()) {
        for manifest in &manifests()[..2] {
            let old = style.file(manifest);
            let new = edited(&old);
            prop_assert_eq!(findings(&new, STEP), [""; 0], "{}\n{}", old, new);
            prop_assert!(new.contains("number") || new.contains("averageUtilization"), "{}", new);
            prop_assert_eq!(edited(&new), new.clone());
            prop_assert_eq!(new.matches("# kept").count(), old.matches("# kept").count(), "{}", new);
            prop_assert_eq!(new.matches(style.line_end).count(), new.matches('\n').count());
            prop_assert!(new.starts_with(style.mark));
        }
    }
}
