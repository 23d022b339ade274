//! Turns the address of a file's page on a forge into one that a browser may fetch from another site.

/// What a user typed as an address, with the scheme that they may have left out.
pub fn typed_address(typed: &str) -> Option<String> {
    if typed.starts_with("http://") || typed.starts_with("https://") {
        Some(typed.replace(' ', "%20"))
    } else if typed.split_once('/').is_some_and(|(owner, name)| {
        !owner.is_empty()
            && !owner.contains(['.', ':', ' '])
            && !name.is_empty()
            && !name.contains(['/', ' '])
    }) {
        Some(format!("https://github.com/{typed}"))
    } else {
        (typed.contains('.') && !typed.contains([':', ' '])).then(|| format!("https://{typed}"))
    }
}

/// `url` is absolute and normalised. Other addresses come back unchanged, less their fragment.
pub fn raw_address(url: &str) -> String {
    let url = url.split('#').next().unwrap_or(url);
    let page = url.split('?').next().unwrap_or(url);
    github(page)
        .or_else(|| gitlab(page))
        .unwrap_or_else(|| url.into())
}

fn github(page: &str) -> Option<String> {
    let path = page
        .strip_prefix("https://github.com/")
        .or(page.strip_prefix("https://www.github.com/"))?;
    let file = match path
        .trim_end_matches('/')
        .splitn(4, '/')
        .collect::<Vec<_>>()[..]
    {
        [owner, name, "blob" | "raw" | "blame", file] => format!("{owner}/{name}/{file}"),

        _ => return None,
    };
    Some(format!("https://raw.githubusercontent.com/{file}"))
}

/// GitLab's `/-/raw/` pages send no CORS header; the same file through its API does.
fn gitlab(page: &str) -> Option<String> {
    let (repository, rest) = page.split_once("/-/blob/").or(page.split_once("/-/raw/"))?;
    let (host, project) = repository.split_at(repository.match_indices('/').nth(2)?.0);
    let (reference, file) = rest.split_once('/')?;
    let escape = |path: &str| path.trim_matches('/').replace('/', "%2F");
    Some(format!(
        "{host}/api/v4/projects/{}/repository/files/{}/raw?ref={reference}",
        escape(project),
        escape(file)
    ))
}

#[cfg(test)]
mod tests {
    use super::raw_address;

    #[test]
    fn file_pages_become_raw_addresses() {
        let cases = [
            (
                "https://github.com/o/r/blob/main/docs/NEWS.md?plain=1#L4",
                "https://raw.githubusercontent.com/o/r/main/docs/NEWS.md",
            ),
            ("https://github.com/o/r", "https://github.com/o/r"),
            (
                "https://gitlab.com/g/sub/r/-/blob/v2/docs/NEWS.md?ref_type=tags",
                "https://gitlab.com/api/v4/projects/g%2Fsub%2Fr/repository/files/docs%2FNEWS.md/raw?ref=v2",
            ),
            (
                "https://notes.example/a.md?v=2#top",
                "https://notes.example/a.md?v=2",
            ),
        ];
        for (page, raw) in cases {
            assert_eq!(raw_address(page), raw);
        }
    }
}
