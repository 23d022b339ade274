//! What a link's `data` holds: the format's number, a dot, and an envelope.
//!
//! Format 1 has the packed notes alone. Format 2 has attachments before them, as JSON, so that these can grow.

use serde::{Deserialize, Serialize};

use super::packed::Notes;
use super::{envelope, format_1};
use crate::limits;
use crate::model::{Database, Extract, LinkError, Unread, Update, UsedNames};

const FORMAT: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Content {
    pub attachments: Attachments,
    pub notes: Notes,
}

/// Links store these fields by name. One may be added, with a default; none is ever renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attachments {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extract: Option<Extract>,
    #[serde(skip_serializing_if = "Database::is_empty")]
    pub advisories: Database,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub findings: Option<UsedNames>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub updates: Option<Vec<Update>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

pub fn encode(content: &Content) -> Result<String, LinkError> {
    let attachments =
        serde_json::to_string(&content.attachments).map_err(|_| LinkError::Damaged)?;
    let bytes =
        postcard::to_allocvec(&(attachments, &content.notes)).map_err(|_| LinkError::Damaged)?;
    if bytes.len() > limits::LINK_INFLATED_BYTES || !content.notes.is_within_limits() {
        return Err(LinkError::TooLarge);
    }
    Ok(format!(
        "{FORMAT}.{}",
        envelope::seal(&bytes, content.notes.prose_length())
    ))
}

pub fn decode(data: &str) -> Result<Content, LinkError> {
    let (format, text) = data.split_once('.').unwrap_or((data, ""));
    let content = match format.parse::<u32>() {
        Ok(1) => read_format_1(&envelope::unseal(text)?),
        Ok(FORMAT) => read_format_2(&envelope::unseal(text)?),
        Ok(FORMAT..) => return Err(LinkError::Newer),
        _ => None,
    };
    let content = content.ok_or(LinkError::Damaged)?;
    if content.notes.is_within_limits() {
        Ok(content)
    } else {
        Err(LinkError::TooLarge)
    }
}

fn read_format_1(bytes: &[u8]) -> Option<Content> {
    let notes = postcard::from_bytes(bytes).ok()?;
    Some(Content {
        attachments: Attachments {
            extract: format_1::extract(&notes),
            ..Attachments::default()
        },
        notes,
    })
}

fn read_format_2(bytes: &[u8]) -> Option<Content> {
    let (attachments, notes): (&str, Notes) = postcard::from_bytes(bytes).ok()?;
    Some(Content {
        attachments: serde_json::from_str(attachments).ok()?,
        notes,
    })
}
