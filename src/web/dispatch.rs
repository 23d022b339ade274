//! The way to the state, for components and services.

use yew::{Callback, MouseEvent};

use crate::state::Action;

#[derive(Clone, PartialEq)]
pub struct Dispatch(pub Callback<Action>);

impl Dispatch {
    pub fn emit(&self, action: impl Into<Action>) {
        self.0.emit(action.into());
    }

    pub fn on<Event>(&self, action: impl Fn(Event) -> Action + 'static) -> Callback<Event> {
        self.0.reform(action)
    }

    pub fn click(&self, action: Action) -> Callback<MouseEvent> {
        self.on(move |_| action.clone())
    }

    /// For a button whose place another takes once it is pressed: a double click must not press that one too.
    pub fn single_click(&self, action: Action) -> Callback<MouseEvent> {
        let dispatch = self.clone();
        Callback::from(move |event: MouseEvent| {
            if event.detail() <= 1 {
                dispatch.emit(action.clone());
            }
        })
    }
}
