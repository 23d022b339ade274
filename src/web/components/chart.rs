//! Matches per release. Click, drag or use the arrow keys to narrow the span.

use std::fmt::Write;
use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use super::card::word;
use super::widgets::button;
use crate::engine::{Bar, Overview};
use crate::present::{counted, grouped};
use crate::query::Field;
use crate::state::Action;
use crate::web::dispatch::Dispatch;

/// The drawing's own units, which stretch to its box. Marks lie below the bars.
const STEP: usize = 10;
const BAR_HEIGHT: usize = 40;
/// So that single matches do not fill the height.
const LOWEST_SCALE: usize = 6;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub overview: Rc<Overview>,
    pub is_narrowed: bool,
    pub dispatch: Dispatch,
}

pub enum Message {
    Pointer(PointerEvent),
    Key(KeyboardEvent),
    Leave,
}

#[derive(Default)]
pub struct Chart {
    plot: NodeRef,
    cursor: Option<usize>,
    /// Where a drag or a shifted arrow key began.
    anchor: Option<usize>,
}

impl Component for Chart {
    type Message = Message;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (props, Some(plot)) = (context.props(), self.plot.cast::<Element>()) else {
            return false;
        };
        let last = props.overview.chart.len().saturating_sub(1);
        match message {
            Message::Leave => (self.cursor, self.anchor) = (None, None),
            Message::Pointer(event) => {
                let bounds = plot.get_bounding_client_rect();
                let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
                self.cursor = Some(((share * (last + 1) as f64) as usize).min(last));
                match event.type_().as_str() {
                    "pointerdown" if event.button() == 0 => {
                        self.anchor = self.cursor;
                        plot.set_pointer_capture(event.pointer_id()).ok();
                    }
                    "pointerup" if self.anchor.is_some() => self.narrow(props),
                    _ => {}
                }
            }
            Message::Key(event) => {
                let at = self.cursor.unwrap_or(last).min(last);
                let moved = match event.key().as_str() {
                    "ArrowLeft" | "ArrowDown" => at.saturating_sub(1),
                    "ArrowRight" | "ArrowUp" => (at + 1).min(last),
                    "Home" => 0,
                    "End" => last,
                    "Enter" | " " => at,
                    _ => return false,
                };
                event.prevent_default();
                self.cursor = Some(moved);
                match event.key().as_str() {
                    "Enter" | " " => self.narrow(props),
                    _ => self.anchor = event.shift_key().then(|| self.anchor.unwrap_or(at)),
                }
            }
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (
            Props {
                overview,
                is_narrowed,
                dispatch,
            },
            link,
        ) = (context.props(), context.link());
        let bars = &overview.chart;
        let (Some(first), Some(last)) = (
            bars.first(),
            bars.last().filter(|_| bars.len() > 1 || *is_narrowed),
        ) else {
            return Html::default();
        };
        let chosen = self.chosen(bars);
        let reading =
            describe(chosen.map_or(&bars[bars.len() - 1..], |(start, end)| &bars[start..=end]));
        let middle = match chosen {
            Some(_) => html! { <strong>{&reading}</strong> },
            None if *is_narrowed => button(
                "plain",
                "Show all releases",
                dispatch,
                Action::SetValue(Field::Release, String::new()),
            ),
            None => html! {
                <span class="legend">
                    {"Matches per release"}
                    {word("flag-action", "action required")}{word("flag-security", "security")}
                </span>
            },
        };
        let pointer = link.callback(Message::Pointer);
        let leave = link.callback(|()| Message::Leave);
        let last_bar = bars.len() - 1;
        html! {
            <div class="chart">
                <div ref={self.plot.clone()} class="plot" role="slider" tabindex="0"
                    aria-label="Matches per release. Arrows move, Shift extends, Enter narrows."
                    aria-valuemin="0" aria-valuemax={last_bar.to_string()} aria-valuetext={reading}
                    aria-valuenow={self.cursor.unwrap_or(last_bar).min(last_bar).to_string()}
                    onpointerdown={pointer.clone()} onpointermove={pointer.clone()}
                    onpointerup={pointer} onpointerleave={leave.reform(drop)}
                    onblur={leave.reform(drop)} onkeydown={link.callback(Message::Key)}>
                    {drawing(bars, chosen)}
                </div>
                <div class="caption">{word("", &first.oldest)}{middle}{word("", &last.newest)}</div>
            </div>
        }
    }
}

fn drawing(bars: &[Bar], chosen: Option<(usize, usize)>) -> Html {
    let width = bars.len() * STEP;
    let tallest = bars
        .iter()
        .map(|bar| bar.counts.matches)
        .fold(LOWEST_SCALE, usize::max);
    // Square roots keep a patch of three notes visible beside a minor release of five hundred.
    let height = |bar: &Bar| {
        (bar.counts.matches.saturating_mul(BAR_HEIGHT * BAR_HEIGHT))
            .div_ceil(tallest)
            .isqrt()
    };
    let highlight = chosen
        .map(|(start, end)| format!("M{} 0h{}v52H{0}z", start * STEP, (end - start + 1) * STEP));
    let paths = [
        ("chosen", highlight.unwrap_or_default()),
        ("axis", format!("M0 {BAR_HEIGHT}h{width}v.8H0z")),
        ("bars", boxes(bars, BAR_HEIGHT, &height)),
        (
            "flag-action",
            boxes(bars, BAR_HEIGHT + 6, &|bar| {
                4 * bar.counts.action_required.min(1)
            }),
        ),
        (
            "flag-security",
            boxes(bars, BAR_HEIGHT + 11, &|bar| 4 * bar.counts.security.min(1)),
        ),
    ];
    html! {
        <svg viewBox={format!("0 0 {width} 52")} preserveAspectRatio="none" aria-hidden="true">
            {for paths.map(|(class, outline)| html! { <path {class} d={outline} /> })}
        </svg>
    }
}

impl Chart {
    fn chosen(&self, bars: &[Bar]) -> Option<(usize, usize)> {
        let (cursor, anchor) = (self.cursor?, self.anchor.or(self.cursor)?);
        Some((cursor.min(anchor), cursor.max(anchor))).filter(|&(_, end)| end < bars.len())
    }

    fn narrow(&mut self, props: &Props) {
        let bars = &props.overview.chart;
        if let Some((start, end)) = self.chosen(bars) {
            props.dispatch.emit(Action::SetValue(
                Field::Release,
                span(&bars[start..=end], ".."),
            ));
        }
        (self.cursor, self.anchor) = (None, None);
    }
}

fn span(bars: &[Bar], joiner: &str) -> String {
    let (oldest, newest) = (
        bars[0].oldest.as_str(),
        bars[bars.len() - 1].newest.as_str(),
    );
    if oldest == newest {
        oldest.into()
    } else {
        [oldest, joiner, newest].concat()
    }
}

/// A change can be in several releases, so counts are given for one bar only.
fn describe(bars: &[Bar]) -> String {
    let [bar] = bars else {
        return span(bars, " to ");
    };
    let marks = [
        (bar.counts.action_required, "action required"),
        (bar.counts.security, "security"),
    ]
    .into_iter()
    .filter(|(count, _)| *count > 0);
    marks.fold(
        format!(
            "{}: {}",
            span(bars, " to "),
            counted(bar.counts.matches, "change")
        ),
        |text, (count, name)| format!("{text}, {} {name}", grouped(count)),
    )
}

fn boxes(bars: &[Bar], baseline: usize, height: &dyn Fn(&Bar) -> usize) -> String {
    let width = if bars.len() < 30 { 4 } else { 8 };
    let mut outline = String::new();
    for (at, bar) in bars.iter().enumerate().filter(|(_, bar)| height(bar) > 0) {
        write!(
            outline,
            "M{} {baseline}h{width}v-{}h-{width}z",
            at * STEP + (STEP - width) / 2,
            height(bar)
        )
        .ok();
    }
    outline
}
