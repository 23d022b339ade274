//! The phrases by which a note's sentences say something, and when each counts. All are in searchable form.

use crate::model::Statements;

pub struct Rule {
    pub states: Statements,
    pub phrases: &'static [&'static str],
    /// All must hold.
    pub conditions: &'static [Condition],
}

pub enum Condition {
    StartsWord,
    OpensClause,
    /// No "no", "not" or "without" stands just before it.
    NotNegated,
    NotAfter(&'static [&'static str]),
    NotAfterWord(&'static [&'static str]),
    NotBefore(&'static [&'static str]),
    /// A word of its clause starts with one of these.
    ClauseNames(&'static [&'static str]),
    /// Its clause does not tell of a fault: "Fixed a crash when a flag was removed".
    NotAboutFault,
}

use Condition::{
    ClauseNames, NotAboutFault, NotAfter, NotAfterWord, NotBefore, NotNegated, OpensClause,
    StartsWord,
};

/// What people depend on; removing "a race" or "an unused log line" breaks nobody.
const INTERFACES: &[&str] = &[
    "--",
    "flag",
    "gate",
    "api",
    "support",
    "metric",
    "field",
    "option",
    "plugin",
    "deprecated",
    "annotation",
    "command",
    "no longer s",
];
/// After "deprecat", these name the process and deprecate nothing.
const PROCESS_ENDINGS: &[&str] = &[
    "ion-policy",
    "ion policy",
    "ion period",
    "ion-guide",
    "ion hint",
];

pub const RULES: &[Rule] = &[
    Rule {
        states: Statements::BREAKING,
        phrases: &["action required", "action_required", "action-required"],
        conditions: &[
            StartsWord,
            NotNegated,
            NotBefore(&[": none", ": no.", ": n/a"]),
        ],
    },
    // Marks, as opposed to the word in passing.
    Rule {
        states: Statements::BREAKING,
        phrases: &[
            "[breaking]",
            "(breaking)",
            "[breaking change]",
            "(breaking change)",
            "(breaking-change)",
            "breaking change:",
            "is a breaking change",
            "this breaking change",
            "contains breaking change",
            "(semver-major)",
            "contains backwards-incompatible",
            "contains backward-incompatible",
        ],
        conditions: &[NotAfter(&["-", "no "])],
    },
    Rule {
        states: Statements::STEP_BEFORE_UPGRADE,
        phrases: &[
            "before upgrading",
            "prior to upgrading",
            "before you upgrade",
            "before the upgrade",
        ],
        conditions: &[],
    },
    // Publishers file notes as urgent that only hold the words "action required".
    Rule {
        states: Statements::NO_ACTION,
        phrases: &[
            "no action required",
            "no user action",
            "no action is required",
        ],
        conditions: &[],
    },
    Rule {
        states: Statements::REMOVAL,
        phrases: &[
            "remove ",
            "removed ",
            "removes ",
            "removing ",
            "drop ",
            "dropped ",
            "drops ",
        ],
        conditions: &[OpensClause, NotAboutFault, ClauseNames(INTERFACES)],
    },
    Rule {
        states: Statements::REMOVAL,
        phrases: &[
            "been removed",
            "is removed",
            "are removed",
            "was removed",
            "were removed",
            "now removed",
            "no longer served",
            "no longer supported",
            "no longer available",
            "no longer supports",
        ],
        conditions: &[NotAboutFault, ClauseNames(INTERFACES)],
    },
    Rule {
        states: Statements::DEPRECATION,
        phrases: &["deprecat"],
        conditions: &[
            StartsWord,
            NotAfter(&["#"]),
            NotBefore(&["ed "]),
            NotBefore(PROCESS_ENDINGS),
        ],
    },
    // After these words, it only describes something that the note mentions.
    Rule {
        states: Statements::DEPRECATION,
        phrases: &["deprecated "],
        conditions: &[
            StartsWord,
            NotAfter(&["#"]),
            NotAfterWord(&[
                "the", "of", "on", "with", "for", "keep", "replace", "use", "using",
            ]),
        ],
    },
    Rule {
        states: Statements::DEPRECATION,
        phrases: &["will be removed"],
        conditions: &[],
    },
];
