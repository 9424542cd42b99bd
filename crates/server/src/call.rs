//! A request that has been read whole, and the answer to it.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use axum::body::{Body, Bytes};
use axum::extract::{Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::fault::{Code, Fault, Outcome};
use crate::hub::Hub;
use crate::keys::{Secret, digest};
use crate::{limits, upload};

pub(crate) struct Call {
    pub(crate) head: Parts,
    pub(crate) body: Bytes,
    /// From `key`, or from `Authorization: Bearer`.
    pub(crate) key: Option<Secret>,
    pub(crate) once: Option<Once>,
}

/// What is known of a request that has an idempotency key. Both hashes are stored forms.
#[derive(Clone, Copy)]
pub(crate) struct Once {
    /// Of that key, the path and the caller's own key, so that nobody is given another's reply.
    pub(crate) id: [u8; 32],
    /// Of what was asked.
    pub(crate) fingerprint: [u8; 32],
}

impl Call {
    /// Reads a request and has `handler` answer it, on this thread, which is the connection's own.
    pub(crate) async fn serve(
        hub: &Hub,
        request: Request,
        handler: impl FnOnce(&Hub, &Call) -> Outcome,
    ) -> Outcome {
        let call = Call::read(request).await?;
        let outcome = catch_unwind(AssertUnwindSafe(|| hub.once(&call, || handler(hub, &call))));
        let broken = |_| Err(Fault::new(Code::Internal, "the request met a bug in fatima"));
        outcome.unwrap_or_else(broken).inspect_err(Fault::log)
    }

    pub(crate) async fn read(request: Request) -> Outcome<Call> {
        let (head, body) = request.into_parts();
        let late = |_| Fault::new(Code::TooSlow, "the body did not arrive in time");
        let body = tokio::time::timeout(limits::SENDING, read_body(body)).await.map_err(late)??;
        let mut call = Call { head, body, key: None, once: None };
        let bearer = call.header("authorization").and_then(|value| {
            let (scheme, key) = value.split_at_checked(7)?;
            scheme.eq_ignore_ascii_case(b"bearer ").then_some(key)
        });
        call.key = call.header("key").or(bearer).map(Secret::new).transpose()?;
        let name = call.header("idempotency-key").filter(|_| !call.head.method.is_safe());
        call.once = name.map(|name| call.identify(name)).transpose()?;
        Ok(call)
    }

    fn identify(&self, name: &[u8]) -> Outcome<Once> {
        if name.len() > limits::NAME {
            let error = format!("an idempotency key has at most {} bytes", limits::NAME);
            return Err(Fault::new(Code::Malformed, error));
        }
        let (uri, key) = (&self.head.uri, self.key.as_ref().map(Secret::expose));
        let id = digest([name, uri.path().as_bytes(), key.unwrap_or_default()]);
        // A form has a new boundary each time it is sent.
        let content = match upload::form(self)? {
            Some(files) => digest(files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes])),
            None => digest([&*self.body]),
        };
        let (method, query) = (self.head.method.as_str(), uri.query().unwrap_or_default());
        let given = self.header("scenario-key").unwrap_or_default();
        let fingerprint = digest([name, method.as_bytes(), query.as_bytes(), given, &content]);
        Ok(Once { id, fingerprint })
    }

    /// A header, unless it is absent or empty.
    pub(crate) fn header(&self, name: &str) -> Option<&[u8]> {
        self.head.headers.get(name).map(HeaderValue::as_bytes).filter(|value| !value.is_empty())
    }

    /// The steps of the path, decoded.
    pub(crate) fn steps(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        let steps = self.head.uri.path().split('/').filter(|step| !step.is_empty());
        steps.map(|step| percent_encoding::percent_decode_str(step).decode_utf8_lossy())
    }

    pub(crate) fn query<T: DeserializeOwned>(&self) -> Outcome<T> {
        let query = Query::try_from_uri(&self.head.uri);
        query.map(|query| query.0).map_err(|error| Fault::new(Code::Malformed, error.body_text()))
    }

    /// The body without a byte-order mark or white space around it.
    pub(crate) fn content(&self) -> &[u8] {
        self.body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.body).trim_ascii()
    }

    /// The body as JSON, whatever its content type says.
    pub(crate) fn json<T: DeserializeOwned>(&self, hint: &str) -> Outcome<T> {
        serde_json::from_slice(self.content()).map_err(|error| {
            Fault::new(Code::Malformed, format!("cannot read the body: {error}")).hint(hint)
        })
    }

    /// As [`json`](Self::json), where no body means the default.
    pub(crate) fn optional_json<T: DeserializeOwned + Default>(&self, hint: &str) -> Outcome<T> {
        if self.content().is_empty() { Ok(T::default()) } else { self.json(hint) }
    }
}

async fn read_body(body: Body) -> Outcome<Bytes> {
    let (mut chunks, mut bytes, mut size) = (body.into_data_stream(), Vec::new(), 0);
    // Some of the excess is read too, since a client that is cut off never sees the reply.
    while size <= 4 * limits::BODY
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|error| Fault::new(Code::Malformed, error))?;
        size += chunk.len();
        if size <= limits::BODY {
            bytes.extend_from_slice(&chunk);
        }
    }
    if size > limits::BODY {
        let error = format!("the body is larger than {} MiB", limits::BODY >> 20);
        return Err(Fault::new(Code::TooLarge, error));
    }
    Ok(bytes.into())
}

/// A status and a JSON body.
#[derive(Clone)]
pub(crate) struct Answer {
    pub(crate) status: StatusCode,
    pub(crate) body: Bytes,
    /// Whether it was first given to an earlier request with the same idempotency key.
    pub(crate) is_replayed: bool,
}

impl Answer {
    pub(crate) fn new(status: StatusCode, body: Vec<u8>) -> Answer {
        Answer { status, body: body.into(), is_replayed: false }
    }

    pub(crate) fn ok(value: &impl Serialize) -> Outcome {
        let mut json = Json::default();
        json.write_value(value)?;
        Ok(json.into())
    }

    pub(crate) fn created(value: &impl Serialize) -> Outcome {
        Ok(Answer { status: StatusCode::CREATED, ..Answer::ok(value)? })
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let mut response = Response::new(Body::from(self.body));
        *response.status_mut() = self.status;
        let mut set =
            |name, value| response.headers_mut().insert(name, HeaderValue::from_static(value));
        set(header::CONTENT_TYPE, "application/json");
        if self.is_replayed {
            set(header::HeaderName::from_static("idempotent-replayed"), "true");
        }
        match self.status {
            StatusCode::UNAUTHORIZED => set(header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::SERVICE_UNAVAILABLE => set(header::RETRY_AFTER, "1"),
            _ => None,
        };
        response
    }
}

/// The text of a reply, which stops growing at the limit.
pub(crate) struct Json(Vec<u8>);

impl Default for Json {
    fn default() -> Json {
        Json(Vec::with_capacity(512))
    }
}

impl Json {
    pub(crate) fn write_value(&mut self, value: &impl Serialize) -> Outcome<()> {
        serde_json::to_writer(self, value).map_err(|error| match error.is_io() {
            true => Fault::new(
                Code::Limit,
                format!("the reply is larger than {} MiB", limits::BODY >> 20),
            )
            .hint("ask for less at a time"),
            false => Fault::new(Code::Internal, error),
        })
    }

    pub(crate) fn punctuate(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }
}

impl Write for Json {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::BODY {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl From<Json> for Answer {
    fn from(json: Json) -> Answer {
        Answer::new(StatusCode::OK, json.0)
    }
}
