//! The events with which a story tells the game what has happened.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use fatima::Name;
use fatima::rpc::ActionChange;
use fatima::scenario::protocol::{Choice, Deed, Emotion, Narration, Round};
use fatima::scenario::{Ending, Error};

use crate::StoryRunner;

/// A character has said a line, or the story has narrated one.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct PresentLine {
    /// The story.
    pub entity: Entity,
    /// The entity of the character who said it. Narration has none.
    pub speaker: Option<Entity>,
    /// The words.
    pub text: Arc<str>,
    /// The line's id, which names its audio file.
    pub id: Arc<str>,
}

/// The player's choices have changed. Answer with [`Choose`](crate::Choose).
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct PresentChoices {
    /// The story.
    pub entity: Entity,
    /// What the player can do now. It is empty when the last ones are no longer on offer.
    pub choices: Vec<Choice>,
}

/// A character has done something other than say a line.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Acted {
    /// The character.
    pub entity: Entity,
    /// What it did.
    pub action: Name,
    /// To whom or what, or `-`.
    pub target: Name,
}

/// An action that takes time, or one of a character's plans, has started, ended or been given up.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ActionChanged {
    /// The character.
    pub entity: Entity,
    /// The action.
    pub action: Name,
    /// To whom or what, or `-`.
    pub target: Name,
    /// What became of it.
    pub change: ActionChange,
}

/// A character has begun to feel an emotion.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Felt {
    /// The character.
    pub entity: Entity,
    /// The emotion, at its first intensity.
    pub emotion: Emotion,
}

/// The player has no choice, and more rounds would bring nothing new. Any input lets the story go on.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StoryEnded {
    /// The story.
    pub entity: Entity,
    /// Why it has ended.
    pub why: Ending,
}

/// The story has taken in an edit to its files, and has kept what had happened.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct StoryReloaded {
    /// The story.
    pub entity: Entity,
    /// What no longer fits, such as a conversation whose scene is gone.
    pub notes: Vec<String>,
}

/// An input or a round was refused, and changed nothing. It is also logged. After a round that failed,
/// the story waits for an input or a reload.
#[derive(EntityEvent, Debug)]
#[non_exhaustive]
pub struct StoryFailed {
    /// The story.
    pub entity: Entity,
    /// What went wrong, with a hint.
    pub error: Error,
}

pub(crate) fn fail(story: Entity, error: Error, commands: &mut Commands) {
    log::error!("{error}");
    commands.trigger(StoryFailed { entity: story, error });
}

/// Triggers the events of a round: its lines and deeds in order, then its actions, and then its feelings.
pub(crate) fn announce(story: Entity, runner: &StoryRunner, round: Round, commands: &mut Commands) {
    let mut narration = round.narration.into_iter().flatten().peekable();
    let narrate =
        |Narration { text, id, .. }| PresentLine { entity: story, speaker: None, text, id };
    for (position, deed) in round.deeds.into_iter().enumerate() {
        while let Some(words) = narration.next_if(|words| words.after <= position) {
            commands.trigger(narrate(words));
        }
        announce_deed(story, runner.entity_of(&deed.who), deed, commands);
    }
    narration.for_each(|words| commands.trigger(narrate(words)));

    let lasting =
        round.lasting.iter().flatten().map(|one| (&one.who, &one.action, &one.target, one.change));
    let planned =
        round.actions.iter().flatten().map(|one| (&one.who, &one.action, &one.target, one.change));
    for (who, action, target, change) in lasting.chain(planned) {
        if let Some(entity) = runner.entity_of(who) {
            let (action, target) = (Name::clone(action), Name::clone(target));
            commands.trigger(ActionChanged { entity, action, target, change });
        }
    }
    for felt in round.feelings.into_iter().flatten() {
        if let Some(entity) = runner.entity_of(&felt.who) {
            commands.trigger(Felt { entity, emotion: felt.emotion });
        }
    }
    if let Some(why) = round.why {
        commands.trigger(StoryEnded { entity: story, why });
    }
}

fn announce_deed(story: Entity, actor: Option<Entity>, deed: Deed, commands: &mut Commands) {
    if let Some(text) = deed.utterance {
        let id = deed.id.unwrap_or_default();
        commands.trigger(PresentLine { entity: story, speaker: actor, text, id });
    } else if let Some(entity) = actor {
        let (action, target) = (Name::clone(&deed.action), Name::clone(&deed.target));
        commands.trigger(Acted { entity, action, target });
    }
}
