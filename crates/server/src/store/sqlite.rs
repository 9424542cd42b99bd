//! The store as one SQLite database, in a folder or in memory.

use axum::http::StatusCode;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, params};

use super::interface::{
    Admin, Catalogue, Change, Delta, PageRow, SavedSession, ScenarioRow, SessionRow, Store,
};
use crate::answer::Answer;
use crate::api_error::{ApiError, Code, Result};
use crate::keys::KeyHash;

pub(crate) struct Sqlite(pub(super) Mutex<Connection>);

impl From<rusqlite::Error> for ApiError {
    fn from(error: rusqlite::Error) -> ApiError {
        // A quota or a limit on a file's size shows as a failed write.
        let is_full = error.sqlite_error().is_some_and(|error| {
            error.code == ErrorCode::DiskFull
                || error.extended_code == rusqlite::ffi::SQLITE_IOERR_WRITE
        });
        match is_full {
            true => ApiError::new(
                Code::StoreFull,
                format!("the change could not be stored, so it was not made: {error}"),
            )
            .hint("make room on the disk, or delete sessions"),
            false => ApiError::new(Code::Internal, format!("the store failed: {error}")),
        }
    }
}

/// Every row that a query finds, as `read` gives it.
pub(super) fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

fn run(db: &Connection, sql: &str, values: impl Params) -> Result<()> {
    Ok(db.prepare_cached(sql)?.execute(values).map(drop)?)
}

/// An unsigned number, which is stored with the same bits.
pub(super) fn unsigned(row: &Row, column: &str) -> rusqlite::Result<u64> {
    row.get(column).map(i64::cast_unsigned)
}

impl Store for Sqlite {
    fn catalogue(&self) -> Result<Catalogue> {
        let db = self.0.lock();
        let mut admin = rows(&db, "SELECT key, given FROM admin", [], |row| {
            Ok(Admin { key: KeyHash(row.get(0)?), given: KeyHash(row.get(1)?) })
        })?;
        let scenarios = rows(&db, "SELECT name, language, key FROM scenarios", [], |row| {
            let key = row.get::<_, Option<_>>(2)?.map(KeyHash);
            Ok(ScenarioRow { name: row.get(0)?, language: row.get(1)?, key })
        })?;
        let sql = "SELECT id, scenario, instance, revision FROM sessions ORDER BY number";
        let sessions = rows(&db, sql, [], |row| {
            let session =
                SessionRow { id: row.get(0)?, scenario: row.get(1)?, instance: row.get(2)? };
            Ok((session, row.get(3)?))
        })?;
        Ok(Catalogue { admin: admin.pop(), scenarios, sessions })
    }

    fn document(&self, scenario: &str) -> Result<Option<String>> {
        let sql = "SELECT document FROM scenarios WHERE name = ?";
        Ok(rows(&self.0.lock(), sql, [scenario], |row| row.get(0))?.pop())
    }

    fn session(&self, id: &str) -> Result<Option<SavedSession>> {
        let db = self.0.lock();
        let sql = "SELECT number, revision, state FROM sessions WHERE id = ?";
        let found = rows(&db, sql, [id], |row| <(i64, u64, String)>::try_from(row))?.pop();
        let Some((number, revision, state)) = found else { return Ok(None) };
        let sql = "SELECT document FROM documents WHERE session = ?";
        let document = rows(&db, sql, [number], |row| row.get(0))?.pop();
        // Ids from 2^63 up are stored below zero.
        let sql = "SELECT * FROM pages WHERE session = ? ORDER BY who, first_id < 0, first_id";
        let pages = rows(&db, sql, [number], |row| {
            Ok(PageRow {
                who: row.get("who")?,
                first_id: unsigned(row, "first_id")?,
                last_id: unsigned(row, "last_id")?,
                events: row.get("events")?,
            })
        })?;
        Ok(Some(SavedSession { revision, state, document, pages }))
    }

    fn receipt(&self, id: &[u8; 32]) -> Result<Option<([u8; 32], Answer)>> {
        let sql = "SELECT fingerprint, status, body FROM receipts WHERE id = ?";
        let mut found = rows(&self.0.lock(), sql, [id], |row| {
            let status = StatusCode::from_u16(row.get(1)?).unwrap_or_default();
            Ok((row.get(0)?, Answer::new(status, row.get(2)?)))
        })?;
        Ok(found.pop())
    }

    fn commit(&self, changes: &mut dyn Iterator<Item = &Change>) -> Result<()> {
        let mut db = self.0.lock();
        let commit = || -> Result<()> {
            let transaction = db.transaction()?;
            for change in changes {
                apply(&transaction, change)?;
            }
            Ok(transaction.commit()?)
        };
        let outcome = { commit }();
        if outcome.as_ref().is_err_and(|error| error.code == Code::StoreFull) {
            // Empties the log if it can, so that the next write, maybe a deletion, has room.
            let _ = db.execute_batch("PRAGMA wal_checkpoint(RESTART)");
        }
        outcome
    }
}

fn apply(db: &Connection, change: &Change) -> Result<()> {
    match change {
        Change::SetAdmin(Admin { key, given }) => {
            run(db, "REPLACE INTO admin VALUES (1, ?, ?)", [key.0, given.0])
        }
        Change::AddScenario(ScenarioRow { name, language, key }, document) => {
            let values = params![name, language, key.as_ref().map(|key| key.0), document];
            run(db, "INSERT INTO scenarios VALUES (?, ?, ?, ?)", values)
        }
        Change::SetKey(name, key) => {
            run(db, "UPDATE scenarios SET key = ? WHERE name = ?", params![key.0, name])
        }
        Change::DeleteScenario(name) => run(db, "DELETE FROM scenarios WHERE name = ?", [name]),
        Change::AddSession(SessionRow { id, scenario, instance }) => run(
            db,
            "INSERT INTO sessions VALUES (NULL, ?, ?, ?, 0, '')",
            params![id, scenario, instance],
        ),
        Change::SaveSession { id, revision, delta } => save(db, id, *revision, delta),
        Change::DeleteSession(id) => run(db, "DELETE FROM sessions WHERE id = ?", [id]),
        Change::AddReceipt(once, answer, time) => {
            let values =
                params![once.id, once.fingerprint, time, answer.status.as_u16(), &*answer.body];
            run(db, "INSERT INTO receipts VALUES (?, ?, ?, ?, ?)", values)
        }
        Change::DropReceipts(before) => run(db, "DELETE FROM receipts WHERE time < ?", [before]),
    }
}

/// Writes a new revision of a session. It fails if the session has been deleted.
pub(super) fn save(db: &Connection, id: &str, revision: u64, delta: &Delta) -> Result<()> {
    let mut find = db.prepare_cached("SELECT number FROM sessions WHERE id = ?")?;
    let number: Option<i64> = find.query_row([id], |row| row.get(0)).optional()?;
    let number =
        number.ok_or_else(|| ApiError::new(Code::NotFound, "the session has been deleted"))?;
    let sql = "UPDATE sessions SET revision = ?, state = ? WHERE number = ?";
    run(db, sql, params![revision, delta.state, number])?;
    if let Some(document) = &delta.document {
        run(db, "REPLACE INTO documents VALUES (?, ?)", params![number, &**document])?;
    }
    if delta.is_whole {
        run(db, "DELETE FROM pages WHERE session = ?", [number])?;
    }
    for (who, first_id) in &delta.dropped {
        let sql = "DELETE FROM pages WHERE session = ? AND who = ? AND first_id = ?";
        run(db, sql, params![number, who, first_id.cast_signed()])?;
    }
    for PageRow { who, first_id, last_id, events } in &delta.added {
        let values = params![number, who, first_id.cast_signed(), last_id.cast_signed(), events];
        run(db, "INSERT INTO pages VALUES (?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}
