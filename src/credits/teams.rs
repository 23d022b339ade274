//! The teams that a note is credited to, such as special interest groups, as slugs.

use crate::model::Conventions;

/// "SIG API Machinery, Node and Testing".
pub fn of_list(list: &str) -> Vec<String> {
    let mut slugs = vec![String::new()];
    for word in list.split_inclusive([' ', ',', '/']) {
        let bare = word.trim_matches([' ', ',', '/']);
        let is_name = !(bare.is_empty()
            || bare == "and"
            || bare == "&"
            || bare.eq_ignore_ascii_case("sig")
            || bare.eq_ignore_ascii_case("sigs"));
        if let Some(slug) = slugs.last_mut().filter(|_| is_name) {
            slug.extend([if slug.is_empty() { "" } else { "-" }, bare]);
            slug.make_ascii_lowercase();
        }
        if word.ends_with(',') || bare == "and" || bare == "&" {
            slugs.push(String::new());
        }
    }
    slugs.retain(|slug| !slug.is_empty());
    slugs
}

/// The teams that a heading, in searchable form, names.
pub fn of_heading(heading: &str, conventions: &dyn Conventions) -> Vec<String> {
    let introduced = heading
        .strip_prefix("sig ")
        .or(heading.strip_prefix("sig-"))
        .map(of_list);
    if let Some(slugs) = introduced.filter(|slugs| slugs.iter().all(|slug| is_short(slug))) {
        return slugs;
    }
    let slugs = of_list(heading);
    if slugs.iter().all(|slug| conventions.is_team(slug)) {
        slugs
    } else {
        Vec::new()
    }
}

/// A longer run of words is a sentence, and no team's name.
pub fn is_short(slug: &str) -> bool {
    slug.matches('-').count() < 2
}
