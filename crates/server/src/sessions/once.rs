//! Applying a repeated request once. Its receipt is stored in one transaction with its change.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::SystemTime;

use axum::extract::Request;

use super::state::Sessions;
use crate::answer::Answer;
use crate::api_error::{ApiError, Code, Result};
use crate::call::Call;
use crate::limits;
use crate::store::Change;

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

impl Sessions {
    /// Reads a request and has `handler` answer it, on this thread, which is the connection's own.
    pub(crate) async fn serve(
        &self,
        request: Request,
        handler: impl FnOnce(&Sessions, &Call) -> Result<Answer>,
    ) -> Result<Answer> {
        let call = Call::read(request).await?;
        let outcome = catch_unwind(AssertUnwindSafe(|| self.once(&call, || handler(self, &call))));
        let broken = |_| Err(ApiError::new(Code::Internal, "the request met a bug in fatima"));
        outcome.unwrap_or_else(broken).inspect_err(ApiError::log)
    }

    /// Gives the answer that this request has had before, or else a new one.
    fn once(&self, call: &Call, answer: impl FnOnce() -> Result<Answer>) -> Result<Answer> {
        let Some(once) = call.once else { return answer() };
        let _claim = self.claims.claim(once.id)?;
        match self.store.receipt(&once.id)? {
            None => answer(),
            Some((asked, first)) if asked == once.fingerprint => {
                Ok(Answer { is_replayed: true, ..first })
            }
            Some(_) => Err(ApiError::new(
                Code::KeyReused,
                "this idempotency key was used for a different request",
            )
            .hint("use a new one for each request")),
        }
    }

    /// Stores what a call has changed, with its receipt if it wants one.
    pub(super) fn commit(
        &self,
        call: &Call,
        mut changes: Vec<Change>,
        answer: Answer,
    ) -> Result<Answer> {
        changes.extend(call.once.map(|once| Change::AddReceipt(once, answer.clone(), now())));
        if !changes.is_empty() {
            self.writer.commit(changes)?;
        }
        Ok(answer)
    }

    pub(crate) fn drop_old_receipts(&self) -> Result<()> {
        let before = now().saturating_sub(limits::RECEIPTS.as_secs());
        self.writer.commit(vec![Change::DropReceipts(before)])
    }
}
