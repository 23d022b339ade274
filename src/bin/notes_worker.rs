//! The Web Worker that a visit starts with. It reads and searches release notes, and is half the size of the other.

fn main() {
    relsift::web::start_notes_worker();
}
