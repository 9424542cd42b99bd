//! Who may do what.

use super::{Entry, Hub};
use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::keys::{KeyHash, Secret};
use crate::store::{Admin, Change};

fn denied(call: &Call, what: &str) -> Fault {
    match call.key {
        Some(_) => {
            Fault::new(Code::WrongKey, format!("this needs {what}, and the key given is another"))
        }
        None => Fault::new(Code::KeyNeeded, format!("this needs {what}"))
            .hint("send it in a `key` header, or as `Authorization: Bearer KEY`"),
    }
}

impl Hub {
    pub(crate) fn has_admin(&self) -> bool {
        self.admin.read().is_some()
    }

    fn is_admin(&self, call: &Call) -> bool {
        self.admin
            .read()
            .as_ref()
            .zip(call.key.as_ref())
            .is_some_and(|(admin, key)| admin.key.is_of(key))
    }

    /// A scenario with no key is open to all, unless the server has an admin key.
    pub(crate) fn admit(&self, call: &Call, entry: &Entry) -> Outcome<()> {
        let is_open = match entry.key() {
            Some(own) => call.key.as_ref().is_some_and(|key| own.is_of(key)),
            None => !self.has_admin(),
        };
        match is_open || self.is_admin(call) {
            true => Ok(()),
            false => Err(denied(call, "the scenario's key or the admin key")),
        }
    }

    /// Lets a caller add a scenario under a new name.
    pub(crate) fn admit_upload(&self, call: &Call) -> Outcome<()> {
        let is_open = !self.has_admin() || self.policy.open_uploads && call.key.is_some();
        match is_open || self.is_admin(call) {
            true => Ok(()),
            false if self.policy.open_uploads => Err(denied(call, "a key of your choice")),
            false => Err(denied(call, "the admin key")),
        }
    }

    /// The key that an upload gives its scenario: the one it names, or else the caller's own.
    pub(super) fn key_of_upload(&self, call: &Call) -> Outcome<Option<KeyHash>> {
        let named = call.header("scenario-key").map(Secret::new).transpose()?;
        let own = call.key.as_ref().filter(|_| !self.is_admin(call));
        named.as_ref().or(own).map(KeyHash::new).transpose()
    }

    /// Makes the body a scenario's key.
    pub(crate) fn set_key(&self, call: &Call, name: &str, answer: Answer) -> Outcome {
        let _shelf = self.shelf.lock();
        let (entry, key) =
            (self.scenario(call, name)?, KeyHash::new(&Secret::new(call.content())?)?);
        let answer =
            self.commit(call, vec![Change::SetKey(entry.name.clone(), key.clone())], answer)?;
        *entry.key.write() = Some(key);
        Ok(answer)
    }

    /// Makes the body the admin key. The first can come only from whoever starts the server.
    pub(crate) fn change_admin_key(&self, call: &Call, answer: Answer) -> Outcome {
        let _shelf = self.shelf.lock();
        let Some(old) = self.admin.read().clone() else {
            return Err(Fault::new(
                Code::WrongKey,
                "this server has no admin key, and none can be claimed",
            )
            .hint("start it with one in FATIMA_ADMIN_KEY"));
        };
        if !self.is_admin(call) {
            return Err(denied(call, "the admin key"));
        }
        let admin = Admin { key: KeyHash::new(&Secret::new(call.content())?)?, ..old };
        let answer = self.commit(call, vec![Change::SetAdmin(admin.clone())], answer)?;
        *self.admin.write() = Some(admin);
        Ok(answer)
    }

    /// Takes the key that the server is started with, unless it was started with that one before.
    pub(crate) fn give_admin_key(&self, key: &Secret) -> Outcome<()> {
        let mut admin = self.admin.write();
        if !admin.as_ref().is_some_and(|admin| admin.given.is_of(key)) {
            let hash = KeyHash::new(key)?;
            let new = Admin { key: hash.clone(), given: hash };
            self.writer.commit(vec![Change::SetAdmin(new.clone())])?;
            *admin = Some(new);
        }
        Ok(())
    }
}
