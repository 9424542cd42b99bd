//! The store as one SQLite database, in a folder or in memory.

use axum::http::StatusCode;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Row, params};

use super::{
    Admin, Catalogue, Change, Delta, EmotionRow, MemoryRow, SavedSession, ScenarioRow, SessionRow,
    Store,
};
use crate::call::Answer;
use crate::fault::{Code, Fault, Outcome};
use crate::keys::KeyHash;

pub(crate) struct Sqlite(pub(super) Mutex<Connection>);

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Fault {
        // A quota or a limit on a file's size shows as a failed write.
        let is_full = error.sqlite_error().is_some_and(|error| {
            error.code == ErrorCode::DiskFull
                || error.extended_code == rusqlite::ffi::SQLITE_IOERR_WRITE
        });
        match is_full {
            true => Fault::new(
                Code::StoreFull,
                format!("the change could not be stored, so it was not made: {error}"),
            )
            .hint("make room on the disk, or delete sessions"),
            false => Fault::new(Code::Internal, format!("the store failed: {error}")),
        }
    }
}

fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl Params,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(values, read)?.collect()
}

fn run(db: &Connection, sql: &str, values: impl Params) -> Outcome<()> {
    Ok(db.prepare_cached(sql)?.execute(values).map(drop)?)
}

fn unsigned(row: &Row, column: usize) -> rusqlite::Result<u64> {
    row.get(column).map(i64::cast_unsigned)
}

impl Store for Sqlite {
    fn catalogue(&self) -> Outcome<Catalogue> {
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

    fn document(&self, scenario: &str) -> Outcome<Option<String>> {
        let sql = "SELECT document FROM scenarios WHERE name = ?";
        Ok(rows(&self.0.lock(), sql, [scenario], |row| row.get(0))?.pop())
    }

    fn session(&self, id: &str) -> Outcome<Option<SavedSession>> {
        let db = self.0.lock();
        let sql = "SELECT number, revision, state FROM sessions WHERE id = ?";
        let found = rows(&db, sql, [id], |row| <(i64, u64, String)>::try_from(row))?.pop();
        let Some((number, revision, state)) = found else { return Ok(None) };
        let sql = "SELECT who, id, event, tick, parts, emotions FROM memories WHERE session = ?
                   ORDER BY who, id < 0, id";
        let memories = rows(&db, sql, [number], |row| {
            Ok(MemoryRow {
                who: row.get(0)?,
                id: unsigned(row, 1)?,
                event: row.get(2)?,
                tick: unsigned(row, 3)?,
                parts: row.get(4)?,
                emotions: row.get(5)?,
            })
        })?;
        let sql = "SELECT who, number, kind, subtype, peak, tick, parts, about, cause, account
                   FROM emotions WHERE session = ? ORDER BY who, number";
        let emotions = rows(&db, sql, [number], |row| {
            let (who, number, kind, subtype, peak, tick, parts, about, cause, account) =
                row.try_into()?;
            let tick = i64::cast_unsigned(tick);
            Ok(EmotionRow { who, number, kind, subtype, peak, tick, parts, about, cause, account })
        })?;
        Ok(Some(SavedSession { revision, state, memories, emotions }))
    }

    fn receipt(&self, id: &[u8; 32]) -> Outcome<Option<([u8; 32], Answer)>> {
        let sql = "SELECT fingerprint, status, body FROM receipts WHERE id = ?";
        let mut found = rows(&self.0.lock(), sql, [id], |row| {
            let status = StatusCode::from_u16(row.get(1)?).unwrap_or_default();
            Ok((row.get(0)?, Answer::new(status, row.get(2)?)))
        })?;
        Ok(found.pop())
    }

    fn commit(&self, changes: &mut dyn Iterator<Item = &Change>) -> Outcome<()> {
        let mut db = self.0.lock();
        let commit = || -> Outcome<()> {
            let transaction = db.transaction()?;
            for change in changes {
                apply(&transaction, change)?;
            }
            Ok(transaction.commit()?)
        };
        let outcome = { commit }();
        if outcome.as_ref().is_err_and(|fault| fault.code == Code::StoreFull) {
            // Empties the log if it can, so that the next write, maybe a deletion, has room.
            let _ = db.execute_batch("PRAGMA wal_checkpoint(RESTART)");
        }
        outcome
    }
}

fn apply(db: &Connection, change: &Change) -> Outcome<()> {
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

fn save(db: &Connection, id: &str, revision: u64, delta: &Delta) -> Outcome<()> {
    let mut find = db.prepare_cached("SELECT number FROM sessions WHERE id = ?")?;
    let number: Option<i64> = find.query_row([id], |row| row.get(0)).optional()?;
    let number =
        number.ok_or_else(|| Fault::new(Code::NotFound, "the session has been deleted"))?;
    let sql = "UPDATE sessions SET revision = ?, state = ? WHERE number = ?";
    run(db, sql, params![revision, delta.state, number])?;
    if delta.is_whole {
        run(db, "DELETE FROM memories WHERE session = ?", [number])?;
        run(db, "DELETE FROM emotions WHERE session = ?", [number])?;
    }
    for (who, emotion) in &delta.ended {
        let sql = "DELETE FROM emotions WHERE session = ? AND who = ? AND number = ?";
        run(db, sql, params![number, who, emotion])?;
    }
    for row in &delta.felt {
        let EmotionRow { who, kind, subtype, peak, parts, about, cause, account, .. } = row;
        let (nth, tick) = (row.number, row.tick.cast_signed());
        let values =
            params![number, who, nth, kind, subtype, peak, tick, parts, about, cause, account];
        run(db, "INSERT INTO emotions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    for (who, last) in &delta.forgotten {
        let sql = "DELETE FROM memories WHERE session = ? AND who = ? AND id BETWEEN ? AND ?";
        // Ids from 2^63 up are stored below zero.
        let last = last.cast_signed();
        run(db, sql, params![number, who, 0, if last < 0 { i64::MAX } else { last }])?;
        if last < 0 {
            run(db, sql, params![number, who, i64::MIN, last])?;
        }
    }
    delta.remembered.iter().try_for_each(|MemoryRow { who, id, event, tick, parts, emotions }| {
        let values =
            params![number, who, id.cast_signed(), event, tick.cast_signed(), parts, emotions];
        run(db, "INSERT INTO memories VALUES (?, ?, ?, ?, ?, ?, ?)", values)
    })
}
