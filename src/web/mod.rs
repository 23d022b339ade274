//! The browser's side: a worker that runs the engine, services that run effects, and a Yew page that draws the state.
//!
//! Nothing here decides anything: the reducer in `state` does, and the words come from `present`.

mod app;
mod components;
mod dispatch;
mod services;
mod wire;
mod worker;

pub use worker::{start_for_notes as start_notes_worker, start_full as start_worker};

/// Faster and smaller than the standard library's.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

pub fn start_page() {
    if let Some(root) = services::dom::by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
