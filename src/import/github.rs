//! Imports the JSON of GitHub's releases API.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::input::{File, Input};
use super::{identity, json, notes};
use crate::model::{
    Date, JsonFault, LineSpan, Refusal, Release, SkipReason, Skipped, Source, head, range_within,
};

#[derive(Deserialize)]
struct Published {
    tag_name: String,
    name: Option<String>,
    body: Option<String>,
    html_url: Option<String>,
    published_at: Option<String>,
    #[serde(default)]
    draft: bool,
    #[serde(default)]
    prerelease: bool,
}

pub fn recognises(file: &File<'_>) -> bool {
    json::has_keys(file, &["tag_name"])
}

pub fn read(file: File<'_>) -> Result<Input, Refusal> {
    let mut source = identity::new_source(&file);
    let mut repository = None;
    for (record, lines) in records(&file.text)? {
        let published: Published = serde_json::from_str(record)
            .map_err(|_| Refusal::Json(JsonFault::BadRecord { line: lines.first }))?;
        repository = repository.or_else(|| {
            Some(
                published
                    .html_url
                    .as_deref()?
                    .split_once("/releases/")?
                    .0
                    .to_owned(),
            )
        });
        match published.release() {
            Ok(release) => add(&mut source, &published, release, lines),
            Err(reason) => source.skipped.push(Skipped { reason, lines }),
        }
    }
    forget_main_package(&mut source);
    Ok(identity::finish_with_repository(
        source,
        file,
        repository.filter(|address| address.starts_with("https://")),
    ))
}

/// Splits one release, a list, or several pages one after another, as `gh api --paginate` writes them.
fn records(text: &str) -> Result<Vec<(&str, LineSpan)>, Refusal> {
    let mut records: Vec<&RawValue> = Vec::new();
    for page in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let page = page.map_err(|error| json::refusal(&error))?;
        records.extend(if page.get().starts_with('[') {
            json::parse(page.get())?
        } else {
            vec![page]
        });
    }
    let line_ends = |text: &str| memchr::memchr_iter(b'\n', text.as_bytes()).count();
    let placed = records
        .into_iter()
        .map(RawValue::get)
        .scan((0, 1), |(counted, line), record| {
            let start = range_within(text, record).start;
            *line += line_ends(&text[std::mem::replace(counted, start)..start]);
            let body = *line
                + line_ends(
                    record
                        .rsplit_once("\"body\"")
                        .map_or("", |(before, _)| before),
                );
            Some((record, LineSpan::single(body)))
        });
    Ok(placed.collect())
}

impl Published {
    fn release(&self) -> Result<Release, SkipReason> {
        if self.draft {
            return Err(SkipReason::Draft);
        }
        let mut words = [self.tag_name.as_str()]
            .into_iter()
            .chain(self.name.iter().flat_map(|name| name.split(' ')));
        let (package, version) = words
            .find_map(|word| notes::versioned(word, false))
            .ok_or(SkipReason::NoVersion)?;
        let date = self
            .published_at
            .as_deref()
            .map(|time| Date::Day(head(time, 10).into()));
        Ok(Release {
            package,
            date,
            pending: self.prerelease && !version.is_prerelease(),
            ..Release::new(version)
        })
    }
}

fn add(source: &mut Source, published: &Published, release: Release, lines: LineSpan) {
    let known = source.entries.len();
    notes::read_release(
        &published
            .body
            .as_deref()
            .unwrap_or_default()
            .replace("\r\n", "\n"),
        source,
        release,
    );
    source
        .entries
        .iter_mut()
        .skip(known)
        .for_each(|entry| entry.lines = lines);
}

/// A repository whose tags all name one package is that package.
fn forget_main_package(source: &mut Source) {
    let Some(package) = source
        .releases
        .first()
        .and_then(|release| release.package.clone())
    else {
        return;
    };
    if source
        .releases
        .iter()
        .all(|release| release.package.as_ref() == Some(&package))
    {
        source
            .releases
            .iter_mut()
            .for_each(|release| release.package = None);
        source.main_package = Some(package);
    }
}
