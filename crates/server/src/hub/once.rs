//! Applying a repeated request once. Its receipt is stored in one transaction with its change.

use std::collections::HashSet;
use std::time::{Instant, SystemTime};

use parking_lot::{Condvar, Mutex};

use super::Hub;
use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::limits;
use crate::store::Change;

/// The requests with idempotency keys that are being answered now.
#[derive(Default)]
pub(super) struct Claims {
    held: Mutex<HashSet<[u8; 32]>>,
    released: Condvar,
}

struct Claim<'c>(&'c Claims, [u8; 32]);

impl Claims {
    fn claim(&self, id: [u8; 32]) -> Outcome<Claim<'_>> {
        let (mut held, deadline) = (self.held.lock(), Instant::now() + limits::WAIT);
        while !held.insert(id) {
            if self.released.wait_until(&mut held, deadline).timed_out() {
                let error = "the first request with this idempotency key is still being answered";
                return Err(Fault::new(Code::Busy, error).hint("send it again"));
            }
        }
        Ok(Claim(self, id))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.held.lock().remove(&self.1);
        self.0.released.notify_all();
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

impl Hub {
    /// Gives the answer that this request has had before, or else a new one.
    pub(crate) fn once(&self, call: &Call, answer: impl FnOnce() -> Outcome) -> Outcome {
        let Some(once) = call.once else { return answer() };
        let _claim = self.claims.claim(once.id)?;
        match self.store.receipt(&once.id)? {
            None => answer(),
            Some((asked, first)) if asked == once.fingerprint => {
                Ok(Answer { is_replayed: true, ..first })
            }
            Some(_) => Err(Fault::new(
                Code::KeyReused,
                "this idempotency key was used for a different request",
            )
            .hint("use a new one for each request")),
        }
    }

    /// Stores what a call has changed, with its receipt if it wants one.
    pub(super) fn commit(&self, call: &Call, mut changes: Vec<Change>, answer: Answer) -> Outcome {
        changes.extend(call.once.map(|once| Change::AddReceipt(once, answer.clone(), now())));
        if !changes.is_empty() {
            self.writer.commit(changes)?;
        }
        Ok(answer)
    }

    pub(crate) fn drop_old_receipts(&self) -> Outcome<()> {
        let before = now().saturating_sub(limits::RECEIPTS.as_secs());
        self.writer.commit(vec![Change::DropReceipts(before)])
    }
}
