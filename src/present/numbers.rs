//! Counts, sizes and lists in words.

const MOST_LISTED: usize = 8;

/// `12345` as "12,345".
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "1 change", "2,310 changes", "3 entries".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {}", grouped(number), plural(number, noun))
}

pub fn plural(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => noun.into(),
        (_, Some(stem)) => format!("{stem}ies"),
        _ => format!("{noun}s"),
    }
}

pub fn size(bytes: usize) -> String {
    match bytes {
        0..1_000_000 => format!("{} kB", bytes.div_ceil(1_000)),
        _ => format!("{}.{} MB", bytes / 1_000_000, bytes / 100_000 % 10),
    }
}

/// "1.25.0, 1.26.0", cut short if it is long.
pub fn listed(items: &[impl ToString]) -> String {
    listed_up_to(items, MOST_LISTED)
}

pub fn listed_up_to(items: &[impl ToString], most: usize) -> String {
    let mut names: Vec<String> = items.iter().take(most).map(ToString::to_string).collect();
    if items.len() > most {
        names.push(format!("{} more", items.len() - most));
    }
    names.join(", ")
}
