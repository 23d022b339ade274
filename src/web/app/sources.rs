//! Adding and removing sources.

use web_sys::Blob;

use super::App;
use super::state::{Origin, Slot, SourceAction, Status};
use crate::engine::{LoadId, Loaded, Nature};
use crate::link::{Link, SAMPLE, kubernetes};
use crate::web::browser::files::Batch;
use crate::web::browser::store::Saved;
use crate::web::browser::{dom, location};

/// Stops a link from starting thousands of requests.
const MOST_ADDRESSES: usize = 120;

impl App {
    pub(super) fn reduce_source(&mut self, action: SourceAction) {
        match action {
            // An unavailable store matters, and is reported, only once there is something to save.
            SourceAction::Restored(saved) => {
                let known: Vec<String> = self.state.own.iter().map(|own| own.key.clone()).collect();
                self.state.own.extend(saved.into_iter().flatten().filter(|saved| !known.contains(&saved.key)));
                self.state.has_restored = true;
                self.open(self.state.link.clone());
            }
            SourceAction::AddFiles(batch) => self.add_files(batch),
            SourceAction::AddText(text) => self.add_text(&text),
            SourceAction::AddLink(link) => self.add_link(link),
            SourceAction::Fetch(ids) => ids.into_iter().for_each(|id| self.start(id, true)),
            SourceAction::Progress(id, bytes) => {
                if let Some(Slot { status: Status::Fetching(_, received), .. }) = self.slot(id) {
                    *received = bytes;
                }
            }
            SourceAction::Fetched(id, result) => self.on_fetched(id, result),
            SourceAction::Remove(ids) => ids.into_iter().for_each(|id| self.remove(id)),
            SourceAction::Keep(id) => self.keep(id, true),
            SourceAction::ForgetAll => {
                self.state.own.clear();
                self.drop_slots(&|slot| matches!(slot.origin, Origin::Own(_)));
                self.forget(None);
            }
            SourceAction::LeaveLink => {
                self.open(Link::default());
                self.write_address(true);
            }
        }
    }

    /// Makes the sources those that `link` calls for. The user's own files never join someone else's link unasked.
    pub(super) fn open(&mut self, mut link: Link) {
        if link.sources.len() > MOST_ADDRESSES {
            link.sources.truncate(MOST_ADDRESSES);
            self.state.notify(
                format!("This link names more than the limit of {MOST_ADDRESSES} addresses; the rest were left out."),
                true,
            );
        }
        let were_in_view = location::own_files();
        let is_wanted = |key: &str| {
            !link.names_content()
                || were_in_view.contains(key)
                || link.needs.iter().any(|need| key.starts_with(&need.fingerprint) && !need.fingerprint.is_empty())
        };
        let has_same_data = link.data == self.state.link.data;
        self.drop_slots(&|slot| match &slot.origin {
            Origin::Own(key) => key.as_deref().is_some_and(|key| !is_wanted(key)),
            Origin::Address(address) => !link.sources.contains(address),
            Origin::Link => !has_same_data,
        });
        let own = self.state.own.iter().filter(|saved| is_wanted(&saved.key));
        let mut own: Vec<(String, Origin, Option<Blob>)> = own
            .map(|saved| (saved.name.clone(), Origin::Own(Some(saved.key.clone())), Some(saved.bytes.clone())))
            .collect();
        newest_first(&mut own);
        let addresses = link.sources.iter().map(|address| (address.clone(), Origin::Address(address.clone()), None));
        let data = link.data.iter().map(|_| ("The link's notes".to_owned(), Origin::Link, None));
        for (name, origin, bytes) in data.chain(addresses).chain(own) {
            if !self.state.slots.iter().any(|slot| slot.origin == origin) {
                let id = self.add_slot(name, origin, bytes);
                self.start(id, false);
            }
        }
        self.state.link = link;
    }

    fn add_files(&mut self, Batch { files, problems, skipped }: Batch) {
        self.state.is_dragging = false;
        self.state.dialog.take_if(|_| !files.is_empty());
        problems.into_iter().for_each(|problem| self.state.notify(problem, true));
        if !skipped.is_empty() {
            self.state.notify(
                format!(
                    "Hidden files and package folders were left out: {}.",
                    crate::model::head(&skipped.join(", "), 200)
                ),
                false,
            );
        }
        let mut files: Vec<_> = files.into_iter().map(|(name, bytes)| (name, Origin::Own(None), Some(bytes))).collect();
        newest_first(&mut files);
        for (name, origin, bytes) in files {
            self.add_slot(name, origin, bytes);
        }
    }

    fn add_text(&mut self, text: &str) {
        let address = Some(text.trim()).filter(|text| {
            (text.starts_with("https://") || text.starts_with("http://")) && !text.contains(char::is_whitespace)
        });
        let viewer = address
            .and_then(|address| address.split_once("://relnotes.k8s.io/"))
            .and_then(|(_, search)| kubernetes::from_viewer(search));
        match viewer.or(address.map(|address| Link { sources: vec![address.into()], ..Link::default() })) {
            Some(link) => self.add_link(link),
            None => self.add_files(Batch {
                files: dom::text_blob(text).map(|bytes| ("Pasted text".into(), bytes)).into_iter().collect(),
                ..Batch::default()
            }),
        }
    }

    fn add_link(&mut self, link: Link) {
        for typed in link.sources {
            let resolved = location::resolve(&typed);
            if let Err(problem) = resolved {
                // Kept out of the address bar, where a password would be shared.
                self.state.notify(format!("The address {problem}."), true);
                continue;
            }
            let address = resolved.ok().filter(|_| typed != SAMPLE).map_or(typed, |address| address.url);
            let origin = Origin::Address(address.clone());
            let known = self.state.slots.iter().find(|slot| slot.origin == origin).map(|slot| slot.id);
            let id = known.unwrap_or_else(|| {
                self.state.link.sources.push(address.clone());
                self.add_slot(address, origin, None)
            });
            self.start(id, true);
        }
        if !link.query.is_empty() {
            (self.state.link.query, self.state.link.view) = (link.query, link.view);
        }
        self.search(self.state.link.query.clone());
    }

    fn add_slot(&mut self, name: String, origin: Origin, bytes: Option<Blob>) -> LoadId {
        self.last_id += 1;
        self.state.slots.push(Slot { id: self.last_id, name, origin, status: Status::Waiting, bytes, crashes: 0 });
        self.last_id
    }

    pub(super) fn on_loaded(&mut self, id: LoadId, result: Result<Loaded, String>) {
        let Some(slot) = self.slot(id) else { return };
        let name = slot.name.clone();
        match (result, &slot.origin) {
            (Ok(Loaded::Sources(summaries)), _) => {
                let is_notes = summaries.iter().all(|summary| summary.nature == Nature::Notes);
                let warnings: Vec<String> = summaries
                    .iter()
                    .flat_map(|summary| summary.warnings.iter().map(|warning| format!("{} {warning}.", summary.name)))
                    .collect();
                slot.status = Status::Ready(summaries);
                if is_notes {
                    self.keep(id, false);
                }
                warnings.into_iter().for_each(|warning| self.state.notify(warning, true));
            }
            (Ok(Loaded::Duplicate(known)), _) => {
                self.drop_slots(&|slot| slot.id == id);
                self.state.notify(
                    if known == name {
                        format!("{name} is already loaded.")
                    } else {
                        format!("{name} is already loaded, as {known}.")
                    },
                    false,
                );
            }
            (Err(refusal), Origin::Own(_)) => {
                self.drop_slots(&|slot| slot.id == id);
                self.state.notify(format!("{name} {refusal}."), true);
            }
            (Err(sentence), Origin::Link) => slot.status = Status::Failed(sentence),
            (Err(refusal), Origin::Address(_)) => slot.status = Status::Failed(format!("{name} {refusal}.")),
        }
    }

    fn keep(&mut self, id: LoadId, vouched: bool) {
        let Some(slot) = self.slot(id).filter(|slot| slot.origin == Origin::Own(None)) else { return };
        let (Some(summary), Some(bytes)) = (slot.summaries().first(), slot.bytes.clone()) else { return };
        let saved = Saved { key: summary.fingerprint.clone(), name: slot.name.clone(), bytes, vouched };
        slot.origin = Origin::Own(Some(saved.key.clone()));
        self.state.own.retain(|own| own.key != saved.key);
        self.state.own.push(saved.clone());
        self.unsaved.push(saved);
    }

    fn remove(&mut self, id: LoadId) {
        match self.slot(id).map(|slot| slot.origin.clone()) {
            Some(Origin::Own(Some(key))) => {
                self.state.own.retain(|own| own.key != key);
                self.forget(Some(key));
            }
            Some(Origin::Address(address)) => self.state.link.sources.retain(|own| *own != address),
            Some(Origin::Link) => self.state.link.data = None,
            Some(Origin::Own(None)) | None => {}
        }
        self.drop_slots(&|slot| slot.id == id);
        self.write_address(false);
    }

    fn drop_slots(&mut self, goes: &dyn Fn(&Slot) -> bool) {
        for slot in self.state.slots.extract_if(.., |slot| goes(slot)) {
            self.exchange.unload(&slot);
            if let Status::Fetching(control, _) = slot.status {
                control.abort();
            }
        }
    }

    pub(super) fn slot(&mut self, id: LoadId) -> Option<&mut Slot> {
        self.state.slots.iter_mut().find(|slot| slot.id == id)
    }
}

/// By the numbers in their names, so that the top of the list is the first thing read.
fn newest_first(files: &mut Vec<(String, Origin, Option<Blob>)>) {
    let numbers = |name: &str| {
        name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect::<Vec<u32>>()
    };
    // Few files, and inserting spares the page a sort's code.
    for file in std::mem::take(files) {
        let own = numbers(&file.0);
        files.insert(files.partition_point(|other| numbers(&other.0) >= own), file);
    }
}
