//! Joins the state to the services and the page.

use std::rc::Rc;

use gloo::utils::document;
use web_sys::Element;
use yew::prelude::*;

use super::components;
use super::dispatch::Dispatch;
use super::services::{Services, dom, location};
use crate::engine::Response;
use crate::state::{self, Action, State, WorkerEvent};

const PROGRESS_INTERVAL_MS: f64 = 250.0;

pub struct App {
    state: State,
    services: Services,
    dispatch: Dispatch,
    drawn_at: f64,
    /// What had the focus before the last drawing.
    focused: Option<Element>,
}

impl Component for App {
    type Message = Action;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let dispatch = Dispatch(context.link().callback(std::convert::identity));
        Self {
            state: State::new(location::resolve),
            services: Services::start(&dispatch),
            dispatch,
            drawn_at: 0.0,
            focused: None,
        }
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let suggestions = self.state.suggestions.clone();
        let urgency = Urgency::of(&action);
        for effect in state::update(&mut self.state, action) {
            self.services.run(effect);
        }
        let now = js_sys::Date::now();
        let draws = match urgency {
            Urgency::Now => true,
            Urgency::Progress => {
                !self.state.is_loading() || now - self.drawn_at >= PROGRESS_INTERVAL_MS
            }
            Urgency::Unseen => !Rc::ptr_eq(&suggestions, &self.state.suggestions),
        };
        if draws {
            self.drawn_at = now;
            // Yew may pause in the middle of a drawing, so an element that has just gone is still to be rescued.
            let gone = self
                .focused
                .take()
                .filter(|focused| !focused.is_connected());
            self.focused = gone.or_else(|| document().active_element());
        }
        draws
    }

    fn view(&self, _: &Context<Self>) -> Html {
        components::page(&self.state, &self.dispatch)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        dom::show_landing(!self.state.has_sources());
        dom::set_title(&components::title(&self.state));
        if let Some(focused) = self.focused.take() {
            dom::rescue_focus(focused);
        }
    }
}

/// How soon what an action changed must be drawn.
enum Urgency {
    Now,
    /// Drawing competes with the worker for the processor, so it waits while that reads.
    Progress,
    /// The browser shows it already, or there is nothing to show before the worker answers.
    Unseen,
}

impl Urgency {
    fn of(action: &Action) -> Self {
        match action {
            Action::Worker(WorkerEvent::Answer(response)) => match **response {
                Response::Loaded { result: Ok(_), .. }
                | Response::Fetching(_)
                | Response::OwnLoaded(_) => Self::Progress,
                Response::Suggestions { .. } | Response::Done => Self::Unseen,
                _ => Self::Now,
            },
            Action::Typed { .. } | Action::Drafted(_) | Action::Scrolled { .. } => Self::Unseen,
            _ => Self::Now,
        }
    }
}
