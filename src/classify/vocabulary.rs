//! The words and emoji that say what kind of note follows. Headings, tags and prefixes all use this one table.

use crate::model::{Kind, Kinds, Marks, Version, searchable};

#[derive(Clone, Copy)]
enum Sense {
    Kind(Kind),
    /// A kind that yields to any other in the same label: "Performance improvements".
    WeakKind(Kind),
    Mark(Marks),
    /// Known, and says nothing.
    Nothing,
}

/// Phrases, separated by `|`; the first that matches wins. `*` ends a stem.
const WORDS: &[(Sense, &str)] = &[
    (
        Sense::Nothing,
        "non-breaking|non breaking|semver-minor|semver-patch|no breaking|no action required|what's changed|what's new|changes by kind|\
        other notable changes|notable changes|pull requests|patch changes|minor changes|major themes|release notes|\
        backward compatible|backwards compatible|backwards-compatible|change log",
    ),
    (
        Sense::Mark(Marks::ACTION_REQUIRED),
        "breaking*|action required|actions required|action-required|action_required|\
        required action*|urgent*|incompatib*|backward-incompatible|backwards-incompatible|major changes|before upgrading|\
        before you upgrade|upgrade notes|upgrading notes|bc break*|semver-major|compatibility notes|破坏性*|不兼容*|破壊的*|升级必读|несовместим*",
    ),
    (
        Sense::Mark(Marks::KNOWN_ISSUE),
        "known issue*|known bug*|known problem*|known limitation*|已知问题",
    ),
    (Sense::Kind(Kind::ApiChange), "api change*|api-change*"),
    (
        Sense::Kind(Kind::Change),
        "behaviour change*|behavior change*|behavioural change*|behavioral change*|changed behavio*|changes in behavio*",
    ),
    (
        Sense::Kind(Kind::Test),
        "failing test*|test|tests|testing|测试|テスト",
    ),
    (
        Sense::Kind(Kind::Security),
        "security|vulnerabilit*|sicherheit|securite|seguridad|seguranca|sicurezza|безопасност*|安全*|セキュリティ|보안",
    ),
    (
        Sense::Kind(Kind::Removal),
        "removed|removal*|deleted|entfernt|supprime*|eliminado*|removido*|rimoss*|удален*|移除|删除|削除",
    ),
    (
        Sense::Kind(Kind::Deprecation),
        "deprecat*|veraltet|obsolet*|deprecie*|устарел*|废弃|弃用|非推奨",
    ),
    (
        Sense::Kind(Kind::Dependency),
        "dependenc*|deps|deps-dev|abhangigkeiten|dependances|зависимост*|依赖*",
    ),
    (
        Sense::Kind(Kind::Performance),
        "performance|perf|optimization*|optimisation*|производительност*|性能*",
    ),
    (
        Sense::Kind(Kind::Documentation),
        "documentation|documented|docs|doc|dokumentation|documentacion|документаци*|文档*|ドキュメント",
    ),
    (
        Sense::Kind(Kind::Fix),
        "fix|fixes|fixed|bug|bugs|bugfix*|hotfix*|regression*|behoben|fehlerbehebung*|corrig*|correc*|\
        corregido*|arreglado*|исправлен*|修复*|问题修复|修正|バグ修正|버그*|수정",
    ),
    (
        Sense::Kind(Kind::Feature),
        "feature|features|feat|added|additions|enhancement*|hinzugefugt|funktionen|ajout*|\
        fonctionnalites|anadido*|agregado*|adicionado*|aggiunt*|добавлен*|新增*|新功能|新特性|追加|新機能|추가",
    ),
    (
        Sense::WeakKind(Kind::Feature),
        "new|add|neu|neue|nouveau*|nouvelles|nuevo*|новое",
    ),
    (
        Sense::WeakKind(Kind::Other),
        "other|others|misc*|chore*|cleanup*|internal*|refactor*|build|ci|continuous integration|\
        style|styles|styling|revert*|maintenance|uncategorized|housekeeping|packaging|trivial|design|sonstiges|其他|杂项|その他",
    ),
    (
        Sense::WeakKind(Kind::Change),
        "changed|change|changes|improve*|updated|updates|modified|geandert|anderungen|modifie*|\
        cambiado*|cambios|alterado*|изменен*|变更|更改|优化|改进|変更|改善|변경",
    ),
    (
        Sense::Nothing,
        "and|or|the|of|to|in|a|this|notes|note|notable|general|important|information|major|minor|patch|code|\
        system|tasks|request|requests|implemented|merged|closed|issues|unstable|experimental|highlights|overview|summary|\
        details|more|commits|changelog|release|releases|history|news|module|flake|backward|backwards|potentially|\
        possible|warning|external|development|update|upgrades|all|full|introduction|what's|themes|et|de|y|und",
    ),
];

const EMOJI: &[(Sense, &[&str])] = &[
    (
        Sense::Mark(Marks::ACTION_REQUIRED),
        &["💥", ":boom:", "⚠", ":warning:"],
    ),
    (
        Sense::Kind(Kind::Fix),
        &["🐛", "🐞", "🩹", "🚑", ":bug:", ":beetle:"],
    ),
    (
        Sense::Kind(Kind::Feature),
        &["✨", "🆕", "🚀", "🎉", ":sparkles:", ":rocket:", ":new:"],
    ),
    (Sense::Kind(Kind::Security), &["🔒", "🔐", "🛡", ":lock:"]),
    (Sense::Kind(Kind::Performance), &["⚡", "🐎", ":zap:"]),
    (
        Sense::Kind(Kind::Documentation),
        &["📝", "📚", "📖", ":memo:", ":book:", ":books:"],
    ),
    (Sense::Kind(Kind::Deprecation), &["🗑", ":wastebasket:"]),
    (Sense::Kind(Kind::Dependency), &["⬆", ":arrow_up:"]),
    (Sense::Kind(Kind::Test), &["✅", "🧪", ":white_check_mark:"]),
    (
        Sense::Kind(Kind::Change),
        &["💄", "💅", ":lipstick:", ":nail_care:"],
    ),
    (
        Sense::Kind(Kind::Other),
        &[
            "🌱",
            "♻",
            "🔧",
            "🛠",
            "🧹",
            "🏠",
            ":seedling:",
            ":recycle:",
            ":wrench:",
            ":house:",
        ],
    ),
];

/// First words that give a kind to a note that has no label at all.
const VERBS: &[(Option<Kind>, &[&str])] = &[
    (
        Some(Kind::Fix),
        &[
            "fix",
            "fixed",
            "fixes",
            "resolve",
            "resolved",
            "resolves",
            "correct",
            "corrected",
            "corrige",
            "corrigé",
            "behebt",
            "behoben",
        ],
    ),
    (
        Some(Kind::Feature),
        &[
            "add",
            "added",
            "adds",
            "introduce",
            "introduced",
            "introduces",
            "implement",
            "implemented",
            "ajoute",
            "ajout",
            "añade",
            "agrega",
            "adiciona",
        ],
    ),
    (
        Some(Kind::Removal),
        &[
            "remove", "removed", "removes", "drop", "dropped", "drops", "supprime", "elimina",
            "entfernt",
        ],
    ),
    (
        Some(Kind::Deprecation),
        &["deprecate", "deprecated", "deprecates"],
    ),
    (
        None,
        &[
            "update", "updated", "upgrade", "upgraded", "bump", "bumped", "improve", "improved",
            "change", "changed", "support", "use",
        ],
    ),
];

/// What a short label says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub kinds: Kinds,
    pub marks: Marks,
    /// Whether every word is known: "Bug fixes", but not "Fixes for Windows".
    pub is_pure: bool,
    /// Whether the kind rests on a vague word such as "new" or "changes".
    pub is_weak: bool,
}

impl Meaning {
    pub fn says_something(&self) -> bool {
        !self.kinds.is_empty() || !self.marks.is_empty()
    }

    fn add(&mut self, sense: Sense) {
        match sense {
            Sense::Kind(kind) => self.kinds.add(kind),
            Sense::Mark(mark) => self.marks |= mark,
            Sense::WeakKind(_) | Sense::Nothing => {}
        }
    }
}

pub fn read(label: &str) -> Meaning {
    let searchable = searchable::form(label);
    let is_gap = |c: char| !(c.is_alphanumeric() || "@-_'.".contains(c));
    let words = searchable.split(' ').filter(|word| !is_shortcode(word));
    // A slash joins "Bug/Fixes", but is part of "@scope/build".
    let words =
        words.flat_map(|word| word.split(move |c: char| is_gap(c) && !word.starts_with('@')));
    let words: Vec<&str> = words
        .map(|word| word.trim_matches(['-', '.', '_']))
        .filter(|word| !word.is_empty())
        .collect();
    let mut meaning = Meaning {
        is_pure: true,
        ..Meaning::default()
    };
    let (mut weak, mut at) = (None, 0);
    while at < words.len() {
        let known = lookup(&words[at..]);
        meaning.is_pure &= known.is_some();
        let (sense, length) = known.unwrap_or((Sense::Nothing, 1));
        if let Sense::WeakKind(kind) = sense {
            weak = weak.or(Some(kind));
        }
        meaning.add(sense);
        at += length;
    }
    // "Other (Bug, Cleanup or Flake)" is a remainder, whatever it lists.
    if words.first() == Some(&"other") && searchable.contains('(') {
        meaning.kinds = Kind::Other.into();
    }
    if let Some(kind) = weak.filter(|_| !meaning.says_something()) {
        (meaning.kinds, meaning.is_weak) = (kind.into(), true);
    }
    meaning
}

/// The meaning of the phrase that starts these words, and its length.
fn lookup(words: &[&str]) -> Option<(Sense, usize)> {
    let matches = |known: &str, word: &str| {
        known
            .strip_suffix('*')
            .map_or(known == word, |stem| word.starts_with(stem))
    };
    phrases()[usize::from(*words.first()?.as_bytes().first()?)]
        .iter()
        .find_map(|(phrase, sense)| {
            (phrase.len() <= words.len()
                && phrase
                    .iter()
                    .zip(words)
                    .all(|(known, word)| matches(known, word)))
            .then_some((*sense, phrase.len()))
        })
}

type Phrases = Vec<Vec<(Vec<String>, Sense)>>;

/// The table split into words, by first byte.
fn phrases() -> &'static Phrases {
    static PHRASES: std::sync::OnceLock<Phrases> = std::sync::OnceLock::new();
    PHRASES.get_or_init(|| {
        let mut phrases = vec![Vec::new(); 256];
        for (sense, phrase) in WORDS.iter().flat_map(|(sense, list)| {
            list.split('|')
                .map(|phrase| (*sense, searchable::form(phrase)))
        }) {
            phrases[usize::from(phrase.as_bytes()[0])]
                .push((phrase.split(' ').map(String::from).collect(), sense));
        }
        phrases
    })
}

/// Whether a word is an emoji by name, such as `:rocket:`.
pub fn is_shortcode(word: &str) -> bool {
    word.len() > 2 && word.starts_with(':') && word.ends_with(':')
}

/// The meaning of the emoji that starts `text`, and the text after it.
pub fn leading_emoji(text: &str) -> Option<(Meaning, &str)> {
    text.starts_with(|c: char| c == ':' || !c.is_ascii())
        .then_some(())?;
    EMOJI.iter().find_map(|(sense, all)| {
        let rest = all.iter().find_map(|emoji| text.strip_prefix(emoji))?;
        let mut meaning = Meaning {
            is_pure: true,
            ..Meaning::default()
        };
        meaning.add(*sense);
        Some((meaning, rest.trim_start_matches(['\u{fe0f}', ' '])))
    })
}

/// `opening` is the start of a note, in lower case.
pub fn kind_of_opening(opening: &str) -> Option<Kind> {
    let (verb, rest) = opening.split_once(' ').unwrap_or((opening, ""));
    let (kind, _) = VERBS.iter().find(|(_, verbs)| verbs.contains(&verb))?;
    let is_bump = ["update", "updated", "upgrade", "upgraded", "bump", "bumped"].contains(&verb)
        && names_new_version(rest);
    kind.or((is_bump || rest.starts_with("dependenc")).then_some(Kind::Dependency))
}

/// "claylib to v2.1.2"
fn names_new_version(rest: &str) -> bool {
    rest.split_once(" to ").is_some_and(|(name, version)| {
        let version = version
            .split(' ')
            .next()
            .unwrap_or_default()
            .trim_end_matches(['.', ',']);
        let is_own_version = ["version", "msrv", "minimum"]
            .iter()
            .any(|word| name.starts_with(word));
        name.split(' ').count() <= 2
            && !is_own_version
            && version.contains('.')
            && Version::parse(version).is_some()
    })
}

pub fn is_leading_verb(word: &str) -> bool {
    VERBS.iter().any(|(_, verbs)| verbs.contains(&word))
}

/// Whether the text is a single word that says nothing, such as "and" or "Note".
pub fn is_filler(text: &str) -> bool {
    !text.contains(' ')
        && !read(text).says_something()
        && !["highlights", "commits", "changelog", "notes"].contains(&text.to_lowercase().as_str())
}
