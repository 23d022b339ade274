//! Which of the loaded lock files are compared with which.

use std::sync::Arc;

use crate::catalog::compare;
use crate::model::Lock;

/// The older lock file, and the newer.
pub type Pair = [Arc<Lock>; 2];

/// Pairs the last two of each ecosystem, and returns the rest as well. The older is the one from which most versions
/// go up, unless the user has swapped them.
pub fn pair_up(mut locks: Vec<Arc<Lock>>, is_swapped: bool) -> (Vec<Pair>, Vec<Arc<Lock>>) {
    let (mut pairs, mut rest) = (Vec::<Pair>::new(), Vec::new());
    while let Some(second) = locks.pop() {
        let is_taken = pairs
            .iter()
            .any(|[lock, _]| lock.ecosystem == second.ecosystem);
        match locks
            .iter()
            .rposition(|lock| lock.ecosystem == second.ecosystem)
            .filter(|_| !is_taken)
        {
            Some(at) => {
                let first = locks.remove(at);
                let keeps_order = compare::is_in_order(&first, &second) != is_swapped;
                pairs.push(if keeps_order {
                    [first, second]
                } else {
                    [second, first]
                });
            }
            None => rest.push(second),
        }
    }
    (pairs, rest)
}
