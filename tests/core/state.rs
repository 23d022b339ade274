//! The page's state, with the real engine behind it and a browser that only keeps lists.

use std::collections::VecDeque;
use std::rc::Rc;

use relsift::internal::Field;
use relsift::internal::engine::{Engine, Request, Response, Toggle};
use relsift::internal::link::{Link, View};
use relsift::internal::present::{Notice, Row};
use relsift::internal::state::*;

use crate::links;
use crate::support::*;

pub struct Page {
    pub state: State,
    engine: Engine,
    pub store: Vec<Saved>,
    pub is_store_full: bool,
    pub texts_read: usize,
    pub snapshots_taken: usize,
    pub upgrade: String,
    pub history: Vec<Place>,
    /// The effects that it has no answer to.
    pub unanswered: Vec<Effect>,
}

pub fn bytes(text: &str) -> Bytes {
    Bytes {
        handle: Rc::new(text.to_owned()),
        size: text.len(),
    }
}

pub fn binary(content: Vec<u8>) -> Bytes {
    Bytes {
        size: content.len(),
        handle: Rc::new(content),
    }
}

pub fn batch(files: &[(&str, &str)]) -> Batch {
    Batch {
        files: files
            .iter()
            .map(|(name, text)| (name.to_string(), bytes(text)))
            .collect(),
        notices: Vec::new(),
    }
}

impl Page {
    pub fn open(link: Link, store: Vec<Saved>, upgrade: &str) -> Self {
        let state = State::new(|url| {
            Ok(Address {
                url: url.into(),
                host: "notes.example".into(),
                is_trusted: false,
            })
        });
        let place = Place {
            link,
            ..Place::default()
        };
        let mut page = Self {
            state,
            engine: Engine::default(),
            store: store.clone(),
            is_store_full: false,
            texts_read: 0,
            snapshots_taken: 0,
            upgrade: upgrade.into(),
            history: vec![place.clone()],
            unanswered: Vec::new(),
        };
        page.act(Action::Navigated(place));
        page.act(SourceAction::Restored {
            saved: store,
            visit: Visit {
                query: upgrade.into(),
                ..Visit::default()
            },
        });
        page
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut page = Self::open(Link::default(), Vec::new(), "");
        page.act(SourceAction::AddFiles(batch(files)));
        page
    }

    /// Runs an action and all that follows from it.
    pub fn act(&mut self, action: impl Into<Action>) {
        let mut actions = VecDeque::from([action.into()]);
        while let Some(action) = actions.pop_front() {
            for effect in update(&mut self.state, action) {
                actions.extend(self.run(effect));
            }
        }
    }

    fn run(&mut self, effect: Effect) -> Option<Action> {
        let answer = |response| Some(Action::Worker(WorkerEvent::Answer(Box::new(response))));
        match effect {
            Effect::Ask(request) => return answer(self.engine.answer(request)),
            Effect::Restore { load, snapshot } => {
                let snapshot: &Vec<u8> = snapshot.handle.downcast_ref().unwrap();
                return answer(self.engine.restore(load, snapshot));
            }
            Effect::TakeSnapshot { load, key, .. } => {
                self.snapshots_taken += 1;
                let file = self.store.iter_mut().find(|file| file.key == key).unwrap();
                file.snapshot = self.engine.snapshot(load).map(binary);
            }
            Effect::Read { file, bytes } => {
                self.texts_read += 1;
                return answer(
                    self.engine
                        .load(&file, bytes.size, || bytes.handle.downcast_ref().cloned()),
                );
            }
            Effect::ReadOwn(files) => {
                return answer(self.engine.load_own(files.into_iter().map(|(path, bytes)| {
                    (
                        path,
                        bytes.handle.downcast_ref().cloned().map(String::into_bytes),
                    )
                })));
            }
            Effect::RestartWorker => self.engine = Engine::default(),
            Effect::Save(_) if self.is_store_full => return Some(Action::Notify(Notice::NotSaved)),
            Effect::Save(files) => {
                self.store.extend(files);
                return self.run(Effect::ListSaved);
            }
            Effect::Forget { keys } => self.store.retain(|file| !keys.contains(&file.key)),
            Effect::ListSaved => {
                return Some(
                    SourceAction::Listed(self.store.iter().map(|file| file.key.clone()).collect())
                        .into(),
                );
            }
            Effect::RememberVisit(visit) => self.upgrade = visit.query,
            Effect::WriteAddress {
                place,
                entry: HistoryEntry::New,
            } => self.history.push(place),
            Effect::WriteAddress { place, .. } => *self.history.last_mut().unwrap() = place,
            Effect::GoBack => return Some(self.back()),
            other => self.unanswered.push(other),
        }
        None
    }

    fn back(&mut self) -> Action {
        self.history.pop();
        Action::Navigated(self.history.last().unwrap().clone())
    }

    fn go_back(&mut self) {
        let navigated = self.back();
        self.act(navigated);
    }

    pub fn stored(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.store.iter().map(|file| file.name.as_str()).collect();
        names.sort();
        names
    }

    fn forget(&mut self, name: &str) {
        let load = self
            .state
            .sources
            .iter()
            .find(|source| source.name == name)
            .unwrap()
            .id;
        self.act(SourceAction::Remove(vec![load]));
    }

    fn paste(&mut self, text: &str, is_deliberate: bool) {
        self.act(SourceAction::AddText {
            text: text.into(),
            bytes: bytes(text),
            is_deliberate,
        });
    }
}

fn shared(text: &str) -> Link {
    Link {
        data: links::offers(&[("shared.md", text)], "").whole,
        ..Link::default()
    }
}

#[test]
fn dropped_files_are_shown_and_saved_and_a_refused_one_is_named() {
    let page = Page::with(&[("a.md", "- Tow"), ("b.md", ""), ("c.md", "- Toot")]);
    assert_eq!(
        (
            page.state.overview.total,
            page.stored(),
            page.state.is_busy()
        ),
        (2, vec!["a.md", "c.md"], false)
    );
    assert_eq!(page.state.notices[0].to_string(), "b.md is empty.");
}

#[test]
fn a_query_that_goes_stale_while_the_worker_is_busy_never_runs() {
    let mut page = Page::with(&[("a.md", SAMPLE)]);
    let mut views = Vec::new();
    for query in ["c", "cg", "cgroup"] {
        let effects = update(
            &mut page.state,
            Action::Typed {
                query: query.into(),
                caret: 1,
            },
        );
        views.extend(
            effects
                .into_iter()
                .filter(|effect| matches!(effect, Effect::Ask(Request::View { .. }))),
        );
    }
    assert_eq!(views.len(), 1);
    let answer = page.run(views.remove(0)).unwrap();
    page.act(answer);
    assert_eq!(page.state.overview.matching, 3);
}

#[test]
fn a_worker_that_dies_is_restarted_with_the_sources_until_that_is_hopeless() {
    let mut page = Page::with(&[("a.md", SAMPLE)]);
    page.act(Action::Worker(WorkerEvent::Died));
    assert_eq!(
        (page.state.overview.total, &page.state.notices[..]),
        (45, &[Notice::WorkerRestarted][..])
    );
    let last = (0..4)
        .map(|_| update(&mut page.state, Action::Worker(WorkerEvent::Died)))
        .collect::<Vec<_>>()
        .pop();
    assert_eq!(last.unwrap(), [Effect::StopWorker]);
}

#[test]
fn forgetting_can_be_undone_and_spares_files_that_are_not_on_screen() {
    let mut page = Page::with(&[("a.md", "- Tow"), ("b.md", "- Toot")]);
    page.forget("a.md");
    page.forget("b.md");
    assert!(page.stored().is_empty());
    page.act(Action::Undo);
    assert_eq!(
        (page.stored(), page.state.overview.total),
        (vec!["a.md", "b.md"], 2)
    );

    let mut visitor = Page::open(shared("- Sail"), page.store, "");
    visitor.act(SourceAction::Remove(
        visitor
            .state
            .sources
            .iter()
            .map(|source| source.id)
            .collect(),
    ));
    assert_eq!(visitor.stored(), ["a.md", "b.md"]);
}

#[test]
fn a_file_that_the_open_link_holds_too_is_saved() {
    let mut page = Page::open(shared("- Sail"), Vec::new(), "");
    page.act(SourceAction::AddFiles(batch(&[("mine.md", "- Sail")])));
    assert_eq!(
        (page.stored(), page.state.overview.total),
        (vec!["mine.md"], 1)
    );
    page.act(SourceAction::LeaveLink);
    assert_eq!(page.state.overview.total, 1);
}

#[test]
fn a_newer_copy_replaces_the_older_with_undo() {
    let mut page = Page::with(&[("CHANGELOG.md", "## Unreleased\n- Second\n## 1.0.0\n- First")]);
    page.act(SourceAction::AddFiles(batch(&[(
        "CHANGELOG (1).md",
        "## 1.1.0\n- Second\n## 1.0.0\n- First",
    )])));
    assert_eq!(
        (page.stored(), page.state.overview.total),
        (vec!["CHANGELOG (1).md"], 2)
    );
    page.act(Action::Undo);
    assert_eq!(
        (page.stored(), page.state.overview.total),
        (vec!["CHANGELOG.md"], 2)
    );
}

#[test]
fn the_page_claims_only_what_the_store_holds() {
    let mut page = Page::with(&[("a.md", "- Tow")]);
    page.is_store_full = true;
    page.act(SourceAction::AddFiles(batch(&[("b.md", "- Toot")])));
    let stored = |page: &mut Page| {
        page.act(Action::Open(Dialog::Sources));
        page.state
            .sources
            .iter()
            .map(|source| page.state.is_stored(source))
            .collect::<Vec<_>>()
    };
    assert_eq!(stored(&mut page), [true, false]);
    page.store.clear();
    assert_eq!(stored(&mut page), [false, false], "another tab forgot it");
}

#[test]
fn a_stray_paste_is_saved_only_on_the_users_word() {
    let mut page = Page::with(&[]);
    page.paste("- Tow", false);
    assert_eq!((page.state.overview.total, page.stored().len()), (1, 0));
    page.act(SourceAction::Keep(vec![page.state.sources[0].id]));
    page.paste("- Toot", true);
    assert_eq!(page.stored().len(), 2);
}

#[test]
fn a_pasted_share_link_is_opened_and_not_fetched() {
    let mut page = Page::with(&[("a.md", "- Tow\n- Toot")]);
    page.paste(
        &format!(
            "https://relsift.example/{}",
            Link {
                query: "sail".into(),
                ..shared("- Sail")
            }
            .to_fragment()
        ),
        false,
    );
    assert_eq!(
        (page.state.overview.total, page.state.link.query.as_str()),
        (1, "sail")
    );
    assert!(
        !page
            .unanswered
            .iter()
            .any(|effect| matches!(effect, Effect::Download { .. }))
    );
}

#[test]
fn an_export_waits_for_every_source() {
    let mut page = Page::with(&[("a.md", "- Tow")]);
    page.paste("https://notes.example/NEWS.md", true);
    page.act(Action::Open(Dialog::export(String::new())));
    assert!(page.state.dialog_answer.is_none());
    page.act(SourceAction::Fetched {
        load: page.state.sources[1].id,
        result: Ok(bytes("- Toot")),
    });
    let Some(Response::Export { text: Ok(text), .. }) = page.state.dialog_answer.as_deref() else {
        panic!()
    };
    assert!(text.contains("2 of 2 changes"));
}

#[test]
fn the_upgrade_is_remembered_and_its_ticks_can_be_cleared() {
    let mut page = Page::with(&[("a.md", SAMPLE)]);
    page.act(Action::ShowView(View::Upgrade));
    page.act(Action::Search("from:2.2.1 to:2.4.0 tower".into()));
    let mut page = Page::open(Link::default(), page.store, &page.upgrade);
    assert_eq!(
        (page.state.link.query.as_str(), page.state.link.view),
        ("from:2.2.1 to:2.4.0", View::Upgrade)
    );

    let ids = page.state.overview.plan.as_ref().unwrap().tasks[0].clone();
    page.act(Action::Tick {
        ids: ids.clone(),
        ticked: true,
    });
    page.act(Action::ClearTicks);
    assert!(page.state.ticks.is_empty());
    page.act(Action::Undo);
    assert_eq!(*page.state.ticks, ids);
}

#[test]
fn back_closes_a_dialog_and_closing_one_leaves_no_entry() {
    let mut page = Page::with(&[("a.md", SAMPLE)]);
    page.act(Action::Search("cgroup".into()));
    page.act(Action::Open(Dialog::Help));
    page.go_back();
    assert_eq!(
        (&page.state.dialog, page.state.link.query.as_str()),
        (&None, "cgroup")
    );
    page.act(Action::Open(Dialog::Help));
    page.act(Action::Close);
    page.go_back();
    assert_eq!(page.state.link.query, "");
}

#[test]
fn a_closed_release_opens_for_the_next_query() {
    let mut page = Page::with(&[("a.md", SAMPLE)]);
    page.act(Action::Toggle(Toggle::Section(
        "example/harbourd 2.4.1".into(),
    )));
    page.act(Action::Search("mid-lift".into()));
    assert!(matches!(*page.state.window.rows[1], Row::Change(_)));
}

#[test]
fn a_label_narrows_the_results() {
    let mut page = Page::with(&[("a.md", SAMPLE)]);
    page.act(Action::Search("sig:node kind:fix,feature".into()));
    for (field, value) in [
        (Field::Sig, "testing"),
        (Field::Kind, "fix"),
        (Field::Sig, "node"),
    ] {
        page.act(Action::NarrowTo(field, value.into()));
    }
    assert_eq!(page.state.link.query, "sig:node kind:fix sig:testing");
}

#[test]
fn a_release_that_lacks_a_change_leads_to_its_note() {
    let mut page = Page::with(&[("a.md", "## 1.1.0\n- Tow (#7)\n## 1.0.0\n- Toot")]);
    page.act(Action::Search("in:1.0.0 #7".into()));
    let way = page
        .state
        .overview
        .empty
        .clone()
        .unwrap()
        .shortcuts
        .remove(0);
    page.act(Action::Search(way.query));
    assert_eq!(
        (way.label.as_str(), page.state.overview.matching),
        ("Show the note", 1)
    );
}

#[test]
fn a_release_that_is_not_loaded_is_not_said_to_lack_a_change() {
    let mut page = Page::with(&[("a.md", "## 1.1.0\n- Tow (#7)\n## 1.0.0\n- Toot")]);
    page.act(Action::Search("in:1.0.5 #7".into()));
    let empty = page.state.overview.empty.clone().unwrap();
    assert!(!empty.message.contains("other releases"), "{empty}");
}
