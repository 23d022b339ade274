//! The limits on inputs, links and requests, each with the blow-up that it stops. `docs/formats.md` states them for users.
//! How long a list on the screen may be is set beside the code that makes it.

const MB: usize = 1_000_000;

/// One file; keeps a single parse within seconds.
pub const FILE_BYTES: usize = 64 * MB;
/// All files together; with their indexes they must fit in WebAssembly's 4 GB.
pub const TOTAL_BYTES: usize = 256 * MB;
/// Lines of one file; a file of bare line ends would otherwise cost many times its size.
pub const FILE_LINES: usize = 2_000_000;
/// Notes of all files together; tiny notes would otherwise cost many times their size.
pub const TOTAL_NOTES: usize = 3_000_000;
/// Characters of a query; each term is a scan of all notes.
pub const QUERY_CHARS: usize = 2_000;
/// Levels of markup kept in a note; deeper levels are flattened, so nothing recurses without bound.
pub const NESTING: usize = 32;
/// Markdown handed to the inline parser at once; its tree can be fifty times its input.
pub const MARKDOWN_CHUNK_BYTES: usize = 64 * 1024;
/// Markdown of one note drawn on the page; the rest stays searchable and is exported.
pub const SHOWN_NOTE_BYTES: usize = 24 * 1024;
/// A link's content once inflated; stops a decompression bomb.
pub const LINK_INFLATED_BYTES: usize = 16 * MB;
/// The longest link that Firefox opens; Chromium takes twice as much.
pub const LINK_CHARS: usize = 1_048_576;
/// Entries in a link's extract; each costs far more once unpacked than the few bytes that describe it.
pub const LINK_ENTRIES: usize = 150_000;
/// Whole files in a link; each is parsed, however small.
pub const LINK_FILES: usize = 500;
/// Sources that a link's extract names.
pub const LINK_SOURCES: usize = 2_000;
/// Addresses in a link; stops it from starting thousands of requests.
pub const LINK_ADDRESSES: usize = 120;
/// Notes in dropped folders; stops a whole home folder from being read.
pub const FOLDER_FILES: usize = 1_000;
/// A user's own files, which stay in memory beside the notes.
pub const OWN_BYTES: usize = 300 * MB;
pub const OWN_FILES: usize = 50_000;
/// How long a download may go without a byte.
pub const STALL_SECONDS: u32 = 15;
/// OSV may work on a batch for 35 seconds before it replies.
pub const OSV_SECONDS: u32 = 45;
