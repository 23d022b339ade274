//! Files that were chosen, dropped or pasted, with folders opened.

use std::rc::Rc;

use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry,
    FileSystemFileEntry,
};

use crate::model::Refusal;
use crate::present::Notice;
use crate::state::{Batch, Bytes, SourceAction};

pub fn bytes(blob: Blob) -> Bytes {
    Bytes {
        size: blob.size() as usize,
        handle: Rc::new(blob),
    }
}

pub fn blob(bytes: &Bytes) -> Option<Blob> {
    bytes.handle.downcast_ref().cloned()
}

pub fn text_blob(text: &str) -> Option<Blob> {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).ok()
}

pub fn add_text(text: String, is_deliberate: bool) -> Option<SourceAction> {
    Some(SourceAction::AddText {
        bytes: bytes(text_blob(&text)?),
        text,
        is_deliberate,
    })
}

pub fn from_list(list: Option<FileList>) -> Batch {
    let files = list
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|at| list.get(at)));
    Batch {
        files: files.map(named).collect(),
        notices: Vec::new(),
    }
}

/// A chosen folder brings what a dropped one is spared.
pub fn without_tool_folders(mut batch: Batch) -> Batch {
    let mut names: Vec<String> = Vec::new();
    batch.files.retain(|(path, _)| {
        let hidden = path.split('/').skip(1).find(|part| is_tool_folder(part));
        names.extend(
            hidden
                .filter(|name| !names.iter().any(|known| known == name))
                .map(String::from),
        );
        hidden.is_none()
    });
    batch
        .notices
        .extend((!names.is_empty()).then_some(Notice::LeftOut { names }));
    batch
}

fn is_tool_folder(name: &str) -> bool {
    crate::import::TOOL_FOLDERS.contains(&name)
}

fn named(file: File) -> (String, Bytes) {
    let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into())
        .ok()
        .and_then(|path| path.as_string());
    (
        path.filter(|path| !path.is_empty())
            .unwrap_or_else(|| file.name()),
        bytes(file.into()),
    )
}

/// The browser empties a transfer once its event is over, so everything is taken from it before the first wait.
pub fn from_drop(
    transfer: &DataTransfer,
    most_files: usize,
) -> impl Future<Output = Batch> + use<> {
    let items = transfer.items();
    let mut batch = Batch::default();
    let mut folders = Vec::new();
    for item in (0..items.length()).filter_map(|at| items.get(at)) {
        match item
            .webkit_get_as_entry()
            .ok()
            .flatten()
            .filter(FileSystemEntry::is_directory)
        {
            Some(folder) => folders.push(folder),
            None => batch
                .files
                .extend(item.get_as_file().ok().flatten().map(named)),
        }
    }
    open_folders(folders, batch, most_files)
}

async fn open_folders(
    mut entries: Vec<FileSystemEntry>,
    mut batch: Batch,
    most_files: usize,
) -> Batch {
    let had_folder = !entries.is_empty();
    let mut left_out = Vec::new();
    while let Some(entry) = entries.pop() {
        let name = entry.name();
        if batch.files.len() >= most_files {
            return Batch {
                files: Vec::new(),
                notices: vec![Notice::FolderTooLarge { most: most_files }],
            };
        } else if is_tool_folder(&name) {
            left_out.push(name);
        } else if open(&entry, &mut entries, &mut batch).await.is_err() {
            batch.notices.push(Notice::Refused {
                name,
                refusal: Refusal::Unreadable,
            });
        }
    }
    batch
        .notices
        .extend((had_folder && batch.files.is_empty()).then_some(Notice::EmptyFolder));
    batch
        .notices
        .extend((!left_out.is_empty()).then_some(Notice::LeftOut { names: left_out }));
    batch
}

async fn open(
    entry: &FileSystemEntry,
    entries: &mut Vec<FileSystemEntry>,
    batch: &mut Batch,
) -> Result<(), JsValue> {
    if entry.is_file() {
        let file: &FileSystemFileEntry = entry.unchecked_ref();
        let file =
            called_back(&|done, failed| file.file_with_callback_and_callback(done, failed)).await?;
        batch.files.push((
            entry.full_path().trim_start_matches('/').into(),
            bytes(file.unchecked_into()),
        ));
        return Ok(());
    }
    let reader = entry
        .unchecked_ref::<FileSystemDirectoryEntry>()
        .create_reader();
    loop {
        let some = called_back(&|done, failed| {
            drop(reader.read_entries_with_callback_and_callback(done, failed))
        })
        .await?;
        let some: Array = some.unchecked_into();
        if some.length() == 0 {
            return Ok(());
        }
        entries.extend(some.iter().map(JsCast::unchecked_into));
    }
}

/// Awaits an interface that reports through two callbacks.
fn called_back(start: &dyn Fn(&Function, &Function)) -> JsFuture {
    Promise::new(&mut |done, failed| start(&done, &failed)).into()
}
