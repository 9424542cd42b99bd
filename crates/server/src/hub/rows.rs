//! The parts of a character that pile up, and so are stored row by row: memories and emotions.

use std::error::Error;
use std::hash::BuildHasher;
use std::num::NonZeroUsize;

use fatima_emotional_appraisal::{Account, Emotion, EmotionType, EmotionalState};
use fatima_memory::{Memory, Record};
use fatima_rpc::{Character, State};
use fatima_wfn::{Hasher, Name, Time};

use crate::limits;
use crate::store::{Delta, EmotionRow, MemoryRow};

pub(super) type Damage = Box<dyn Error>;

/// Which rows the store has of one character.
#[derive(Default)]
pub(super) struct Rows {
    /// The ids of the first memory and of the last.
    memories: Option<(u64, u64)>,
    /// The number and the [`mark`] of each emotion, oldest first.
    emotions: Vec<(u64, u64)>,
}

/// What is taken out of a character while the rest of it is saved.
pub(super) struct SetAside(Record, EmotionalState);

impl SetAside {
    pub(super) fn take(state: &mut State) -> SetAside {
        let whole = SetAside(std::mem::take(&mut state.record), state.emotions.clone());
        state.record.set_capacity(whole.0.capacity());
        state.emotions.calm();
        whole
    }

    pub(super) fn put_back(self, state: &mut State) {
        SetAside(state.record, state.emotions) = self;
    }
}

/// Tells an emotion from others without working out its account, which is the costly part. The
/// cause counts by its address too, which differs when the same thing happens again.
fn mark(emotion: &Emotion) -> u64 {
    let began = (emotion.began().tick(), emotion.began().parts());
    let cause = emotion.cause().map(|cause| (cause.name(), cause.fields().as_ptr()));
    let about = (emotion.target(), emotion.goal(), emotion.subtype());
    Hasher::default().hash_one((emotion.kind(), emotion.peak().to_bits(), began, cause, about))
}

fn time(tick: u64, parts: u32) -> Result<Time, Damage> {
    Ok(Time::from_parts(tick, parts).ok_or("a time has too many parts")?)
}

impl Rows {
    /// Holds a character to the limits, and adds to `delta` how it then differs from these rows.
    pub(super) fn update(&mut self, who: &str, character: &mut Character, delta: &mut Delta) {
        let State { record, emotions, now, .. } = character.state_mut();
        if record.iter().len() > limits::MEMORIES {
            let capacity = record.capacity();
            record.set_capacity(NonZeroUsize::new(limits::MEMORIES));
            record.set_capacity(capacity);
        }
        if let excess @ 1.. = emotions.emotions(*now).count().saturating_sub(limits::EMOTIONS) {
            let kept: Vec<Emotion> =
                emotions.emotions(*now).skip(excess).map(|it| (*it).clone()).collect();
            emotions.calm();
            kept.into_iter().for_each(|emotion| emotions.add(emotion));
        }
        self.update_memories(who, record, delta);
        self.update_emotions(who, character, delta);
    }

    fn update_memories(&mut self, who: &str, record: &Record, delta: &mut Delta) {
        let held = record.iter().next().zip(record.iter().next_back());
        let held = held.map(|(first, last)| (first.id, last.id));
        let stored = std::mem::replace(&mut self.memories, held);
        if let Some((first, last)) = stored
            && held.is_none_or(|held| held.0 > first)
        {
            delta.forgotten.push((who.to_owned(), held.map_or(last, |held| held.0 - 1)));
        }
        let is_new = |memory: &&Memory| stored.is_none_or(|(_, last)| memory.id > last);
        let new: Vec<&Memory> = record.iter().rev().take_while(is_new).collect();
        delta.remembered.extend(new.into_iter().rev().map(|memory| MemoryRow {
            who: who.to_owned(),
            id: memory.id,
            event: memory.event.to_string(),
            tick: memory.time.tick(),
            parts: memory.time.parts(),
            emotions: Vec::from_iter(memory.emotions.iter().map(|it| it.to_string())).join(" "),
        }));
    }

    /// Emotions end anywhere in the list, and begin only at its end.
    fn update_emotions(&mut self, who: &str, character: &Character, delta: &mut Delta) {
        let mut present = character.emotions().map(|it| (mark(&it), it)).peekable();
        self.emotions.retain(|&(number, stored)| {
            let lasts = present.next_if(|(mark, _)| *mark == stored).is_some();
            delta.ended.extend((!lasts).then(|| (who.to_owned(), number)));
            lasts
        });
        for (mark, emotion) in present {
            let number = self.emotions.last().map_or(0, |last| last.0 + 1);
            self.emotions.push((number, mark));
            let account = emotion.account(character.rules().appraisal());
            delta.felt.push(EmotionRow {
                who: who.to_owned(),
                number,
                kind: emotion.kind().to_string(),
                subtype: emotion.subtype().map(Name::to_string),
                peak: emotion.peak(),
                tick: emotion.began().tick(),
                parts: emotion.began().parts(),
                about: emotion.goal().unwrap_or(emotion.target()).to_string(),
                cause: emotion.cause().map(ToString::to_string),
                account: account.and_then(|it| serde_json::to_string(&(it.rules, it.steps)).ok()),
            });
        }
    }

    pub(super) fn restore_memory(
        &mut self,
        row: &MemoryRow,
        state: &mut State,
    ) -> Result<(), Damage> {
        state.record.remember_as(row.id, row.event.parse()?, time(row.tick, row.parts)?);
        let emotions = row.emotions.split_whitespace().map(str::parse::<EmotionType>);
        state.record.note_emotions(emotions.collect::<Result<_, _>>()?);
        self.memories = Some((self.memories.map_or(row.id, |held| held.0), row.id));
        Ok(())
    }

    pub(super) fn restore_emotion(
        &mut self,
        row: &EmotionRow,
        state: &mut State,
    ) -> Result<(), Damage> {
        let mut emotion = Emotion::new(row.kind.parse()?, row.peak, time(row.tick, row.parts)?)?
            .about(row.about.parse()?);
        if let Some(subtype) = &row.subtype {
            emotion = emotion.of_subtype(subtype.parse()?);
        }
        if let Some(cause) = &row.cause {
            emotion = emotion.caused_by(cause.parse()?);
        }
        if let Some(account) = &row.account {
            let (rules, steps): (Vec<String>, Vec<String>) = serde_json::from_str(account)?;
            emotion = emotion.accounted_for(Account::new(rules, steps));
        }
        self.emotions.push((row.number, mark(&emotion)));
        state.emotions.add(emotion);
        Ok(())
    }
}
