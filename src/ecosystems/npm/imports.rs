//! `import`, `export … from` and `require` in JavaScript and TypeScript.

use crate::ecosystems::description::Import;
use crate::own::source::Lexeme::{self, Mark, Text, Word};

/// How far before a module's name its statement may begin.
const LONGEST_CLAUSE: usize = 600;

pub fn read<'t>(code: &[Lexeme<'t>]) -> Vec<Import<'t>> {
    let mut imports = Vec::new();
    for (at, lexeme) in code.iter().enumerate() {
        let Text(written) = *lexeme else { continue };
        let mut import = Import {
            path: written.into(),
            written,
            ..Import::default()
        };
        match &code[at.saturating_sub(LONGEST_CLAUSE)..at] {
            [before @ .., Word("from")] => {
                bind(&mut import, after_last(before, &["import", "export"]), "as")
            }
            [before @ .., Mark("="), Word("require"), Mark("(")]
            | [
                before @ ..,
                Mark("="),
                Word("await"),
                Word("import"),
                Mark("("),
            ] => {
                bind(
                    &mut import,
                    after_last(before, &["const", "let", "var", "import", ";", ")", "="]),
                    ":",
                );
            }
            [.., Word("require" | "import"), Mark("(")] | [.., Word("import")] => {}
            _ => continue,
        }
        if let [Mark(")"), Mark("."), Word(member), ..] = code[at + 1..] {
            import.taken.push(member);
        }
        imports.push(import);
    }
    imports
}

fn after_last<'a, 't>(code: &'a [Lexeme<'t>], openers: &[&str]) -> &'a [Lexeme<'t>] {
    code.rsplit(|lexeme| openers.contains(&lexeme.text()))
        .next()
        .unwrap_or_default()
}

/// The names in braces are taken from the module. Any other stands for the module itself.
fn bind<'t>(import: &mut Import<'t>, clause: &[Lexeme<'t>], rename: &str) {
    let (whole, list) = clause.split_at(
        clause
            .iter()
            .position(|lexeme| *lexeme == Mark("{"))
            .unwrap_or(clause.len()),
    );
    import.locals.extend(
        whole
            .iter()
            .filter_map(|lexeme| lexeme.word())
            .filter(|word| !matches!(*word, "as" | "type")),
    );
    import.take(list, rename);
}
