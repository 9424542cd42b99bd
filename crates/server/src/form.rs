//! Reading a `multipart/form-data` body.

use std::convert::Infallible;

use axum::body::Bytes;
use futures_util::{FutureExt, stream};

use crate::api_error::{ApiError, Code, Result};
use crate::limits;

/// Each file's name and contents.
pub(crate) type Files = Vec<(String, Bytes)>;

/// The parts of a body, each under its file's name, or `None` if the body is no form.
pub(crate) fn files(content_type: Option<&[u8]>, body: &Bytes) -> Result<Option<Files>> {
    let kind = content_type.and_then(|kind| str::from_utf8(kind).ok());
    let Some(boundary) = kind.and_then(|kind| multer::parse_boundary(kind).ok()) else {
        return Ok(None);
    };
    let whole = stream::iter([Ok::<_, Infallible>(body.clone())]);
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
        .map_err(|error| ApiError::new(Code::Malformed, format!("cannot read the form: {error}")))
}
