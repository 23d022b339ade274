//! The list. Only the rows near the screen exist; two spacers stand for the rest.

use std::ops::Range;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::row::RowView;
use crate::model::StableId;
use crate::present::{Row, grouped};
use crate::state::{Action, ListCommand, Window};
use crate::web::dispatch::Dispatch;
use crate::web::services::dom;

const ESTIMATED_HEIGHT: f64 = 76.0;
/// Below the tallest element that every browser lays out.
const TALLEST_LIST: f64 = 15_000_000.0;
/// Pixels of rows kept ready above and below the screen.
const MARGIN: f64 = 500.0;
/// Those are drawn once the list has stood still for this long, since even a slow typist's next key would replace them unseen.
const MARGIN_DELAY_MS: u32 = 550;
/// The range moves in steps, so that not every scrolled pixel asks for rows.
const STEP: usize = 4;
/// Enough rows after the target of a jump to fill the screen.
const JUMP_ROWS: usize = 20;
const MOST_ROWS: usize = 160;
const MOST_PRINTED: usize = 5_000;
/// The browser's own Print and Find see only rows that exist, and cannot wait for more. So a list of up to this many
/// rows is drawn whole once it has been left alone.
const MOST_DRAWN_WHOLE: usize = 600;
const WHOLE_DELAY_MS: u32 = 1_500;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub window: Rc<Window>,
    pub count: usize,
    pub is_busy: bool,
    pub command: Option<ListCommand>,
    pub ticks: Rc<Vec<StableId>>,
    pub dispatch: Dispatch,
}

pub struct List {
    root: NodeRef,
    rows: NodeRef,
    /// Measured heights by row. They only place the spacers, so stale ones do no harm.
    heights: Vec<Option<f64>>,
    _timers: Vec<Timeout>,
    _listeners: [EventListener; 2],
}

pub enum Want {
    NearScreen,
    WholeIfShort,
}

impl Component for List {
    type Message = Want;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let listen = |name: &'static str| {
            let link = context.link().clone();
            EventListener::new(&window(), name, move |_| {
                link.send_message(Want::NearScreen)
            })
        };
        Self {
            root: NodeRef::default(),
            rows: NodeRef::default(),
            heights: Vec::new(),
            _timers: Vec::new(),
            _listeners: ["scroll", "resize"].map(listen),
        }
    }

    fn update(&mut self, context: &Context<Self>, want: Want) -> bool {
        let props = context.props();
        let whole = 0..props.count;
        let is_whole = props.count <= MOST_DRAWN_WHOLE
            && (matches!(want, Want::WholeIfShort) || props.has(&whole));
        if let Some(scrolled) = self.measure(props) {
            props.dispatch.emit(Action::Scrolled {
                wanted: if is_whole {
                    whole
                } else {
                    in_steps(self.rows_near(scrolled, MARGIN, props.count))
                },
                top: self.row_at(scrolled + dom::header_bottom(), props.count),
                first_screen: self.first_screen(props),
            });
        }
        false
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let held = props.held();
        let rows = props.window.rows.iter().zip(held.clone()).map(|(row, at)| {
            html! {
                <RowView key={key(row, at)} row={row.clone()} ticks={props.ticks.clone()}
                    dispatch={props.dispatch.clone()} />
            }
        });
        let partial = format!(
            "Only a part of this list is printed here. Export → Print prints up to {} rows.",
            grouped(MOST_PRINTED)
        );
        html! {
            <section ref={self.root.clone()} class="list" aria-label="Changes"
                aria-busy={props.is_busy.to_string()}>
                // The first row that exists may be a sub-heading, which needs a heading above it.
                <h2 class="unseen">{"Changes"}</h2>
                if held.len() < props.count {
                    <p class="print-only">{partial}</p>
                }
                {self.spacer(0..held.start, props.count)}
                <div ref={self.rows.clone()} class="rows">{for rows}</div>
                {self.spacer(held.end..props.count, props.count)}
            </section>
        }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let props = context.props();
        match props.command {
            None => self.fill_screen(context),
            Some(ListCommand::JumpTo(row)) => self.jump_to(row, props),
            Some(ListCommand::Print { .. }) => self.print(props),
        }
    }
}

/// A row that stays in view keeps its elements, wherever it moves.
fn key(row: &Row, at: usize) -> String {
    match row {
        Row::Heading { heading, .. } => heading.key.clone(),
        Row::Change(card) => format!("change {}", card.change.index()),
        Row::Finding(finding) => format!("thing {}", finding.ids[0]),
        _ => format!("row {at}"),
    }
}

impl Props {
    fn held(&self) -> Range<usize> {
        self.window.first..self.window.first + self.window.rows.len()
    }

    fn has(&self, wanted: &Range<usize>) -> bool {
        let held = self.held();
        held.start <= wanted.start && wanted.end.min(self.count) <= held.end
    }
}

impl List {
    fn height(&self, row: usize, count: usize) -> f64 {
        self.heights
            .get(row)
            .copied()
            .flatten()
            .unwrap_or_else(|| estimate(count))
    }

    /// A drawing takes its height from an attribute, so the policy need not allow inline styles.
    fn spacer(&self, rows: Range<usize>, count: usize) -> Html {
        let height: f64 = rows.map(|row| self.height(row, count)).sum();
        let height = (height as u32).to_string();
        html! { <svg class="spacer" width="1" {height} aria-hidden="true" /> }
    }

    fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        let first = self
            .rows
            .cast::<Element>()
            .and_then(|rows| rows.first_element_child());
        std::iter::successors(first, Element::next_element_sibling)
    }

    /// Whether these rows are there. If not, it asks for them.
    fn has_or_asks_for(&self, wanted: Range<usize>, props: &Props) -> bool {
        let has_them = props.has(&wanted);
        if !has_them {
            props.dispatch.emit(Action::Scrolled {
                top: wanted.start,
                wanted,
                first_screen: self.first_screen(props),
            });
        }
        has_them
    }

    fn print(&self, props: &Props) {
        if self.has_or_asks_for(0..MOST_PRINTED, props) {
            let dispatch = props.dispatch.clone();
            // After the rows' own components have drawn.
            let print = move || {
                window().print().ok();
                dispatch.emit(Action::CommandList(None));
            };
            Timeout::new(0, print).forget();
        }
    }

    /// It has one row to spare, since a gap would cost a second drawing.
    fn first_screen(&self, props: &Props) -> usize {
        let held = props.held();
        let height: f64 = held.clone().map(|row| self.height(row, props.count)).sum();
        let room = screen_height() - dom::header_bottom();
        ((room * held.len() as f64 / height) as usize + 1).clamp(STEP, MOST_ROWS)
    }

    fn jump_to(&self, row: usize, props: &Props) {
        if row < props.count
            && !self.has_or_asks_for(row.saturating_sub(STEP)..row + JUMP_ROWS, props)
        {
            return;
        }
        if let Some(heading) = self.elements().nth(row.saturating_sub(props.window.first)) {
            let button = heading.query_selector(":is(h2, h3) button").ok().flatten();
            button
                .as_ref()
                .unwrap_or(&heading)
                .unchecked_ref::<HtmlElement>()
                .focus()
                .ok();
            heading.scroll_into_view();
        }
        props.dispatch.emit(Action::CommandList(None));
    }

    fn fill_screen(&mut self, context: &Context<Self>) {
        let (props, link) = (context.props(), context.link().clone());
        let has_gap = self
            .measure(props)
            .is_some_and(|scrolled| !props.has(&self.rows_near(scrolled, 0.0, props.count)));
        if has_gap {
            link.send_message(Want::NearScreen);
        }
        let after = |delay_ms: u32, want: Want| {
            let link = link.clone();
            Timeout::new(delay_ms, move || link.send_message(want))
        };
        self._timers = vec![
            after(MARGIN_DELAY_MS, Want::NearScreen),
            after(WHOLE_DELAY_MS, Want::WholeIfShort),
        ];
    }

    /// Measures the rows that exist, and returns how far the list is scrolled.
    fn measure(&mut self, props: &Props) -> Option<f64> {
        let root = self
            .root
            .cast::<Element>()
            .filter(|_| props.command.is_none() && props.count > 0)?;
        self.heights.resize(props.count, None);
        for (element, height) in self
            .elements()
            .zip(self.heights.iter_mut().skip(props.window.first))
        {
            *height =
                Some(element.get_bounding_client_rect().height()).filter(|&height| height > 0.0);
        }
        Some(-root.get_bounding_client_rect().top())
    }

    /// The rows within `margin` pixels of the screen.
    fn rows_near(&self, scrolled: f64, margin: f64, count: usize) -> Range<usize> {
        let first = self.row_at(scrolled - margin, count);
        let end = self.row_at(scrolled + screen_height() + margin, count) + 1;
        first..end.min(first + MOST_ROWS)
    }

    fn row_at(&self, offset: f64, count: usize) -> usize {
        let bottoms = (0..count).scan(0.0, |bottom, row| {
            *bottom += self.height(row, count);
            Some(*bottom)
        });
        bottoms.take_while(|&bottom| bottom < offset).count()
    }
}

fn estimate(count: usize) -> f64 {
    ESTIMATED_HEIGHT.min(TALLEST_LIST / count as f64)
}

fn screen_height() -> f64 {
    let height = window().inner_height().ok();
    height.and_then(|height| height.as_f64()).unwrap_or(1_000.0)
}

fn in_steps(rows: Range<usize>) -> Range<usize> {
    rows.start / STEP * STEP..rows.end.next_multiple_of(STEP)
}
