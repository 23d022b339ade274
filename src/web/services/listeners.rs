//! What the whole page listens for: drops, pastes, history, shortcuts, and the first screen's buttons.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, history, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    ClipboardEvent, DataTransfer, DragEvent, Element, Event, EventTarget, KeyboardEvent,
    ScrollRestoration,
};

use super::{dom, files, local, location};
use crate::limits;
use crate::link::{Link, SAMPLE};
use crate::state::{Action, Dialog, Form, ListCommand, OwnAction, SourceAction, Tour};
use crate::web::dispatch::Dispatch;

const TEXT_FIELDS: &str = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";

type Handler = fn(&Event, &Dispatch) -> Option<Action>;

const ON_WINDOW: [(&str, Handler); 8] = [
    ("popstate", |_, _| {
        Some(Action::Navigated(location::current()))
    }),
    ("storage", |_, _| Some(Action::TicksRead(local::ticks()))),
    ("dragenter", |event, _| {
        dragged_files(event).map(|_| Action::Dragging(true))
    }),
    ("dragleave", on_drag_leave),
    ("dragover", on_drag_over),
    ("drop", on_drop),
    ("paste", on_paste),
    ("keydown", on_key),
];

pub fn attach(dispatch: &Dispatch) -> Vec<EventListener> {
    history()
        .set_scroll_restoration(ScrollRestoration::Manual)
        .ok();
    let mut listeners =
        Vec::from(ON_WINDOW.map(|(name, handle)| listen(&window(), name, handle, dispatch)));
    listeners.extend(dom::file_input().map(|input| listen(&input, "change", on_chosen, dispatch)));
    for button in dom::all("[data-opens]") {
        listeners.push(listen(&button, "click", on_first_screen, dispatch));
        button.remove_attribute("disabled").ok();
    }
    listeners
}

fn listen(
    target: &EventTarget,
    name: &'static str,
    handle: Handler,
    dispatch: &Dispatch,
) -> EventListener {
    let dispatch = dispatch.clone();
    EventListener::new_with_options(
        target,
        name,
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if let Some(action) = handle(event, &dispatch) {
                dispatch.emit(action);
            }
        },
    )
}

fn dragged_files(event: &Event) -> Option<DataTransfer> {
    event
        .unchecked_ref::<DragEvent>()
        .data_transfer()
        .filter(|transfer| transfer.types().includes(&"Files".into(), 0))
}

fn on_drag_leave(event: &Event, _: &Dispatch) -> Option<Action> {
    event
        .unchecked_ref::<DragEvent>()
        .related_target()
        .is_none()
        .then_some(Action::Dragging(false))
}

fn on_drag_over(event: &Event, _: &Dispatch) -> Option<Action> {
    dragged_files(event)?;
    event.prevent_default();
    None
}

fn on_drop(event: &Event, dispatch: &Dispatch) -> Option<Action> {
    let is_own = dom::is_inside(event, ".own-files") || !dom::all("dialog .own-files").is_empty();
    let batch = files::from_drop(&dragged_files(event)?, limits::OWN_FILES);
    event.prevent_default();
    let dispatch = dispatch.clone();
    spawn_local(async move {
        let batch = batch.await;
        dispatch.emit(if is_own {
            Action::Own(OwnAction::Add(batch))
        } else {
            SourceAction::AddFiles(batch).into()
        });
    });
    Some(Action::Dragging(false))
}

fn on_chosen(_: &Event, _: &Dispatch) -> Option<Action> {
    let input = dom::file_input()?;
    let batch = files::from_list(input.files());
    // Otherwise choosing the same file again would not count as a change.
    input.set_value("");
    Some(SourceAction::AddFiles(batch).into())
}

fn on_paste(event: &Event, _: &Dispatch) -> Option<Action> {
    let clipboard = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
    let text = clipboard.get_data("text/plain").ok()?;
    let batch = files::from_list(clipboard.files());
    // Several lines, or a shared link, are never a query.
    let is_no_query = text.trim().lines().count() > 2 || Link::in_address(text.trim()).is_some();
    if !dom::all("dialog .own-files").is_empty() {
        return None;
    }
    if dom::is_inside(event, TEXT_FIELDS) && !(is_no_query && dom::is_inside(event, "#search")) {
        return None;
    }
    event.prevent_default();
    // A word processor adds a picture of what was copied; a file manager adds the files' names.
    let is_files = !batch.files.is_empty() && text.lines().count() <= batch.files.len();
    Some(
        if is_files {
            SourceAction::AddFiles(batch)
        } else {
            files::add_text(text, false)?
        }
        .into(),
    )
}

fn on_first_screen(event: &Event, _: &Dispatch) -> Option<Action> {
    Some(
        match event
            .current_target()?
            .unchecked_into::<Element>()
            .get_attribute("data-opens")?
            .as_str()
        {
            "cluster" => Action::Tour(Tour::Cluster),
            "update" => Action::Tour(Tour::Update),
            "versions" => Action::Open(Dialog::Form(Form::Versions)),
            "address" => Action::Open(Dialog::Form(Form::Address)),
            "paste" => Action::Open(Dialog::Form(Form::Paste)),
            _ => SourceAction::AddLink(Link {
                sources: vec![SAMPLE.into()],
                ..Link::default()
            })
            .into(),
        },
    )
}

fn on_key(event: &Event, _: &Dispatch) -> Option<Action> {
    let key: &KeyboardEvent = event.dyn_ref()?;
    // The browser's own command would print only the rows that are drawn.
    if (key.ctrl_key() || key.meta_key())
        && key.key() == "p"
        && !dom::all(".rows article").is_empty()
    {
        event.prevent_default();
        return Some(Action::CommandList(Some(ListCommand::Print {
            with_findings: false,
        })));
    }
    let has_modifier = key.ctrl_key() || key.meta_key() || key.alt_key();
    if has_modifier || dom::is_inside(event, TEXT_FIELDS) || !dom::all("dialog[open]").is_empty() {
        return None;
    }
    match key.key().as_str() {
        "?" => return Some(Action::Open(Dialog::Help)),
        "/" => dom::focus("#search"),
        "j" => move_focus(1),
        "k" => move_focus(-1),
        "x" => dom::all("article:focus .tick").first()?.click(),
        "Enter" => dom::all("article:focus .source").first()?.click(),
        _ => return None,
    }
    event.prevent_default();
    None
}

/// To the next or previous change, or to the first on screen if none has the focus.
fn move_focus(step: isize) {
    let rows = dom::all(".rows article");
    let active = document().active_element();
    let next = match rows.iter().position(|row| row.contains(active.as_deref())) {
        Some(at) => at.checked_add_signed(step),
        None => rows
            .iter()
            .position(|row| row.get_bounding_client_rect().top() >= dom::header_bottom()),
    };
    next.and_then(|at| rows.get(at)).map(|row| row.focus());
}
