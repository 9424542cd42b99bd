//! From the body of an upload to a scenario. Its files stay in memory, and so do those they name.

use std::convert::Infallible;

use axum::body::Bytes;
use fatima_formats::{Loaded, Loader};
use futures_util::{FutureExt, stream};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::call::Call;
use crate::fault::{Code, Fault, Outcome};
use crate::limits;

type Files = Vec<(String, Bytes)>;

/// The files of a scenario in any format.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Upload {
    /// Each file's name, and its text.
    files: IndexMap<String, String>,
}

/// The files of a form, of an [`Upload`], or the one native file that the body is.
pub(crate) fn files(call: &Call) -> Outcome<Files> {
    if let Some(files) = form(call)? {
        return Ok(files);
    }
    let fields = serde_json::from_slice::<IndexMap<String, IgnoredAny>>(call.content());
    if !fields.is_ok_and(|fields| fields.contains_key("files")) {
        return Ok(vec![("body".to_owned(), call.body.clone())]);
    }
    let upload: Upload = call.json(r#"an upload looks like {"files": {"a name": "its text"}}"#)?;
    Ok(upload.files.into_iter().map(|(name, text)| (name, text.into())).collect())
}

/// The parts of a `multipart/form-data` body, each under its file's name.
pub(crate) fn form(call: &Call) -> Outcome<Option<Files>> {
    let kind = call.header("content-type").and_then(|kind| str::from_utf8(kind).ok());
    let Some(boundary) = kind.and_then(|kind| multer::parse_boundary(kind).ok()) else {
        return Ok(None);
    };
    let whole = stream::iter([Ok::<_, Infallible>(call.body.clone())]);
    let parts = async {
        let (mut form, mut files) = (multer::Multipart::new(whole, boundary), Vec::new());
        while files.len() <= limits::FILES
            && let Some(part) = form.next_field().await?
        {
            let name = part.file_name().or(part.name()).unwrap_or_default().to_owned();
            files.push((name, part.bytes().await?));
        }
        Ok(files)
    };
    // The whole body is here, so there is nothing to wait for.
    let files = parts.now_or_never().unwrap_or(Err(multer::Error::IncompleteStream));
    files
        .map(Some)
        .map_err(|error| Fault::new(Code::Malformed, format!("cannot read the form: {error}")))
}

pub(crate) fn open(loader: &Loader, files: Files) -> Outcome<Loaded> {
    if files.len() > limits::FILES {
        let error = format!("an upload has at most {} files", limits::FILES);
        return Err(Fault::new(Code::Limit, error));
    }
    loader.read(files).map_err(|problems| Fault::of_problems(&problems))
}
