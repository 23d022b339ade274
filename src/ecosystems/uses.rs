//! Decides whether a word in source code is a use of the name that a note speaks of.
//!
//! A name counts where the file takes it from the package or calls it on the package. In a file that imports the
//! package, a distinctive name counts too. A call that a note changes and spells out counts even without the import.

use foldhash::HashSet;

use super::claims::{is_distinctive, parts};
use super::description::Import;
use crate::model::Fate;
use crate::own::source::Lexeme;
use crate::own::{Claim, Form};

/// How far back the bracket of a call is sought, in lexemes.
const LONGEST_ARGUMENTS: usize = 400;

/// A member's name of this length is rare, even if nothing marks its parts.
const SHORTEST_RARE_WORD: usize = 13;

/// A word in a file, with what is known around it.
pub struct Occurrence<'a, 't> {
    pub word: &'t str,
    pub before: &'a [Lexeme<'t>],
    pub after: &'a [Lexeme<'t>],
    /// The file's imports of the claim's package.
    pub imports: &'a [Import<'t>],
    /// The names that any import gives the file, whatever its package.
    pub imported: &'a HashSet<&'t str>,
    pub is_defined_here: bool,
}

impl Occurrence<'_, '_> {
    pub fn is_use_of(&self, claim: &Claim) -> bool {
        let is_changed = claim.fate >= Fate::Changed;
        match &claim.form {
            Form::Module => false,
            Form::Parameter { of } => {
                self.is_passed_to(of) || (is_distinctive(self.word) && self.is_named(claim))
            }
            Form::Call { first, arity } if !self.fits(first.as_deref(), *arity) => false,
            _ => self.is_named(claim) || (is_changed && self.is_spelled_out(claim)),
        }
    }

    fn is_call(&self) -> bool {
        matches!(self.after, [Lexeme::Mark("("), ..])
    }

    fn is_member(&self) -> bool {
        matches!(self.before, [.., Lexeme::Mark("." | "::")])
    }

    /// The word before the dot, which may stand on the line above.
    fn receiver(&self) -> Option<&str> {
        let mut earlier = self.before.iter().rev().skip(1);
        earlier
            .find(|lexeme| **lexeme != Lexeme::Mark("\n"))?
            .word()
            .filter(|_| self.is_member())
    }

    fn is_taken(&self, name: &str) -> bool {
        self.imports
            .iter()
            .any(|import| import.taken.contains(&name))
    }

    fn is_local(&self, name: &str) -> bool {
        self.imports
            .iter()
            .any(|import| import.locals.contains(&name))
    }

    /// Whether the word, or what it is a member of, is imported from somewhere else.
    fn is_foreign(&self) -> bool {
        let is_in_path = self.before.last() == Some(&Lexeme::Mark("::"));
        let word = (is_in_path || !self.is_member()).then_some(self.word);
        [word, self.receiver()]
            .into_iter()
            .flatten()
            .any(|name| self.imported.contains(name) && !self.is_local(name))
    }

    /// Whether a call has the first argument and the number of arguments that the note gives.
    fn fits(&self, first: Option<&str>, arity: Option<usize>) -> bool {
        !self.is_call()
            || (first.is_none_or(
                |first| matches!(self.after, [_, Lexeme::Text(given), ..] if *given == first),
            ) && arity.is_none_or(|arity| arity == call_arity(self.after)))
    }

    fn is_named(&self, claim: &Claim) -> bool {
        self.is_from_package(claim) || (claim.fate >= Fate::Changed && self.is_likely(claim))
    }

    fn is_from_package(&self, claim: &Claim) -> bool {
        let qualifier = parts(&claim.name).1;
        let is_of_type = qualifier.is_some_and(is_type);
        match self.receiver() {
            Some(receiver) if self.is_local(receiver) => {
                qualifier == Some(receiver) || !(is_of_type || self.is_taken(receiver))
            }
            _ => {
                let is_in_path = self.before.last() == Some(&Lexeme::Mark("::"))
                    && self.receiver().is_some_and(|module| self.is_taken(module));
                self.is_taken(self.word) && !is_of_type && (!self.is_member() || is_in_path)
            }
        }
    }

    fn is_spelled_out(&self, claim: &Claim) -> bool {
        let is_qualified = self.is_member()
            && parts(&claim.name)
                .1
                .is_some_and(|name| Some(name) == self.receiver());
        let has_argument = matches!(claim.form, Form::Call { first: Some(_), .. });
        (is_qualified && (self.is_call() || !(self.imports.is_empty() || self.is_foreign())))
            || (has_argument && self.is_call() && self.is_member())
    }

    /// Without types, a member of some value in a file that imports the package can only be a good guess.
    fn is_likely(&self, claim: &Claim) -> bool {
        let receiver = self.receiver();
        if self.imports.is_empty()
            || self.is_foreign()
            || self.is_defined_here
            || claim.name.ends_with('*')
        {
            return false;
        }
        let is_method_call = self.is_member() && self.is_call() && !receiver.is_some_and(is_type);
        match parts(&claim.name).1 {
            Some(qualifier) => {
                (self.is_member()
                    && (is_distinctive(self.word) || self.word.len() >= SHORTEST_RARE_WORD))
                    || (is_type(qualifier)
                        && self.is_taken(qualifier)
                        && is_method_call
                        && receiver.is_some())
            }
            None => {
                is_distinctive(self.word)
                    || (is_method_call && matches!(claim.form, Form::Call { .. }))
            }
        }
    }

    /// Whether the word names an argument, or a key of one, in a call on the package.
    /// Where the note says what takes the parameter, the call must be of one of those `callees`.
    fn is_passed_to(&self, callees: &[String]) -> bool {
        let previous = self
            .before
            .iter()
            .rfind(|lexeme| **lexeme != Lexeme::Mark("\n"));
        let is_key = matches!(previous, Some(Lexeme::Mark("(" | "," | "{")))
            && matches!(self.after, [Lexeme::Mark("=" | ":"), next, ..] if !matches!(next, Lexeme::Mark("=" | ">")));
        let Some(call) = before_open_call(self.before).filter(|_| is_key) else {
            return false;
        };
        // The callee's path, from its last part back to its first.
        let path: Vec<&str> = call
            .rchunks(2)
            .scan(true, |goes_on, pair| {
                let word = pair.last()?.word().filter(|_| *goes_on)?;
                *goes_on = pair[0] == Lexeme::Mark(".");
                Some(word)
            })
            .collect();
        let (Some(callee), Some(root)) = (path.first(), path.last()) else {
            return false;
        };
        let is_named = callees.iter().any(|named| named == callee);
        // A method's name and its parameter's together are rare enough to count on a value of unknown origin.
        let is_own_value =
            path.len() > 1 && !self.imports.is_empty() && !self.imported.contains(root);
        (self.is_local(root) && (callees.is_empty() || is_named)) || (is_named && is_own_value)
    }
}

fn is_type(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// The code before the bracket of the call that `before` ends in, unless it ends deeper than in one object of options.
fn before_open_call<'a, 't>(before: &'a [Lexeme<'t>]) -> Option<&'a [Lexeme<'t>]> {
    let (mut depth, mut is_in_object) = (0usize, false);
    for (at, lexeme) in before.iter().enumerate().rev().take(LONGEST_ARGUMENTS) {
        match lexeme {
            Lexeme::Mark(")" | "]" | "}") => depth += 1,
            Lexeme::Mark("(" | "[" | "{") if depth > 0 => depth -= 1,
            Lexeme::Mark("(") => return Some(&before[..at]),
            Lexeme::Mark("{") if !is_in_object => is_in_object = true,
            Lexeme::Mark("[" | "{") => return None,
            _ => {}
        }
    }
    None
}

/// `after` starts with a call's opening bracket.
fn call_arity(after: &[Lexeme<'_>]) -> usize {
    let (mut depth, mut arguments, mut is_in_argument) = (0usize, 0, false);
    for lexeme in after.iter().skip(1) {
        match lexeme {
            Lexeme::Mark(")" | "]" | "}") if depth == 0 => break,
            Lexeme::Mark(")" | "]" | "}") => depth -= 1,
            Lexeme::Mark(",") if depth == 0 => is_in_argument = false,
            Lexeme::Mark("\n") => {}
            _ => {
                arguments += usize::from(!is_in_argument);
                is_in_argument = true;
                depth += usize::from(matches!(lexeme, Lexeme::Mark("(" | "[" | "{")));
            }
        }
    }
    arguments
}
