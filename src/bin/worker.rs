//! The Web Worker that can do everything. It takes over from the one for notes when it is first needed.

fn main() {
    relsift::web::start_worker();
}
