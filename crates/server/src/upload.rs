//! From the body of an upload to a scenario. Its files stay in memory, and so do those they name.

use fatima_formats::{Loaded, Loader};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::api_error::{ApiError, Code, Result};
use crate::call::Call;
use crate::form::Files;
use crate::limits;

/// The files of a scenario in any format.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Upload {
    /// Each file's name, and its text.
    files: IndexMap<String, String>,
}

/// The files of a form, of an [`Upload`], or the one native file that the body is.
pub(crate) fn files(call: &Call) -> Result<Files> {
    if let Some(files) = call.form()? {
        return Ok(files);
    }
    let fields = serde_json::from_slice::<IndexMap<String, IgnoredAny>>(call.content());
    if !fields.is_ok_and(|fields| fields.contains_key("files")) {
        return Ok(vec![("body".to_owned(), call.body.clone())]);
    }
    let upload: Upload = call.json(r#"an upload looks like {"files": {"a name": "its text"}}"#)?;
    Ok(upload.files.into_iter().map(|(name, text)| (name, text.into())).collect())
}

/// Checks and builds the scenario that some uploaded files hold.
pub(crate) fn open(loader: &Loader, files: Files) -> Result<Loaded> {
    if files.len() > limits::FILES {
        let error = format!("an upload has at most {} files", limits::FILES);
        return Err(ApiError::new(Code::Limit, error));
    }
    loader.read(files).map_err(|problems| ApiError::of_problems(&problems))
}
