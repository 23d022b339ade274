//! The phrases by which a note's sentences say something, and when each counts. All are in searchable form.

use super::removal;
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
    /// No word of its clause starts with one of these.
    ClauseLacks(&'static [&'static str]),
}

use Condition::{
    ClauseLacks, ClauseNames, NotAboutFault, NotAfter, NotAfterWord, NotBefore, NotNegated,
    OpensClause, StartsWord,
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
    "feature",
    "v1alpha",
    "v1beta",
    "v2beta",
];

/// With these, a breaking change is one that did not happen, or not here.
const UNREAL: &[&str] = &[
    "avoid",
    "prevent",
    "would",
    "will be",
    "could",
    "revert",
    "undo",
    "fix a",
    "fixes a",
    "fixed a",
    "future",
    "whether",
    "if ",
    "isn't",
    "wasn't",
    "shouldn't",
    "detect",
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
        states: Statements::BREAKING,
        phrases: &[
            "(backwards incompatible",
            "(backward incompatible",
            "(backwards-incompatible",
            "(backward-incompatible",
            "[backwards incompatible",
            "[backward incompatible",
            "(incompatible change",
            "maybe breaking:",
            "possibly breaking:",
            "potentially breaking:",
            "(potentially breaking",
            "(possibly breaking",
        ],
        conditions: &[],
    },
    Rule {
        states: Statements::BREAKING,
        phrases: &["breaking change "],
        conditions: &[OpensClause, ClauseLacks(UNREAL)],
    },
    Rule {
        states: Statements::BREAKING,
        phrases: &[
            "a breaking change",
            "a minor breaking change",
            "a small breaking change",
            "a backwards incompatible change",
            "a backwards-incompatible change",
            "a backward incompatible change",
            "a backward-incompatible change",
            "is backwards incompatible",
            "is backward incompatible",
            "is source-incompatible",
            "is binary-incompatible",
            "is source incompatible",
            "is binary incompatible",
            "is api-incompatible",
            "is abi-incompatible",
            "is not backward compatible",
            "is not backwards compatible",
            "is not backward-compatible",
            "is not backwards-compatible",
            "breaks backward compatibility",
            "breaks backwards compatibility",
        ],
        conditions: &[
            StartsWord,
            NotNegated,
            NotAfterWord(&["by", "from", "for", "after", "to", "as", "of"]),
            ClauseLacks(UNREAL),
        ],
    },
    Rule {
        states: Statements::BREAKING_LIST,
        phrases: &[
            "breaking changes",
            "incompatible changes",
            "incompatibilities",
        ],
        conditions: &[
            NotAfter(&["non-", "non "]),
            NotNegated,
            ClauseLacks(&["avoid", "prevent", "would", "future", "upcoming"]),
        ],
    },
    Rule {
        states: Statements::REVERSAL,
        phrases: &[
            "revert",
            "restored",
            "restores",
            "re-add",
            "re-introduc",
            "reintroduc",
            "rolled back",
            "roll back",
        ],
        conditions: &[StartsWord, NotNegated],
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
        phrases: removal::VERBS,
        conditions: &[OpensClause, NotAboutFault, ClauseNames(INTERFACES)],
    },
    Rule {
        states: Statements::REMOVAL,
        phrases: removal::PREDICATES,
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
