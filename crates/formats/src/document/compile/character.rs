//! Compiling characters.

use std::num::NonZeroUsize;

use fatima_emotional_appraisal::{
    Emotion, EmotionSet, EmotionType, Goal, Mood, Setting, Temperament,
};
use fatima_knowledge_base::{
    Belief, Condition, Diagnostic, KnowledgeBase, Operand, Operator, Place, Registry,
};
use fatima_rpc::Identity;
use fatima_scenario::Role;
use fatima_wfn::{Event, Name, NameError, Time, excerpt};
use indexmap::IndexMap;

use super::rules::SetNames;
use super::{Compiler, nearest_symbol};
use crate::document::{self as doc, Text};
use crate::json::suggest;

type Setter = fn(&mut Temperament, EmotionType, f64) -> Result<&mut Temperament, NameError>;

impl Compiler {
    pub(super) fn role(
        &mut self,
        at: &Place,
        character: &doc::Character,
        sets: &SetNames,
        registry: &Registry,
    ) -> Option<Role> {
        let mut role = Role::default();
        let name = self.name(at, "name", &character.name);
        role.handle = character.handle.as_ref().and_then(|handle| self.name(at, "handle", handle));
        (role.offstage, role.now) = (character.offstage, Time::ticks(character.tick));
        role.rule_sets = match &character.rules {
            None => sets.values().copied().collect(),
            Some(names) => self.chosen_sets(at, names, sets),
        };
        // Stored as they are read, so that a refusal is reported beside the other errors.
        let store_of = |name: Name| KnowledgeBase::with_registry(name, registry.clone());
        let store = name.and_then(|name| self.accept(at, "name", store_of(name)));
        let mut store = store.or_else(|| store_of(nearest_symbol(&character.name)).ok())?;
        role.name = store.owner().clone();
        role.beliefs = self.each(at, "beliefs", &character.beliefs, |compiler, at, belief| {
            let belief = compiler.belief(at, belief)?;
            compiler.check("bad-belief", || at.clone(), store.store(belief.clone()))?;
            Some(belief)
        });
        self.feelings(at, character, &mut role);
        role.identities =
            self.each(at, "identities", &character.identities, |compiler, at, identity| {
                let (name, category) = (
                    compiler.name(at, "name", &identity.name),
                    compiler.name(at, "category", &identity.category),
                );
                compiler.check(
                    "bad-value",
                    || at.clone(),
                    Identity::new(name?, category?, identity.salience.unwrap_or(1.0)),
                )
            });
        role.agents = self.each(at, "knows", &character.knows, Compiler::name_at);
        role.memories = self.each(at, "memories", &character.memories, Compiler::memory);
        role.memory_capacity = character.memory_capacity.and_then(|capacity| {
            let refused =
                || NameError::new("a character must keep at least one event", "use 1 or more");
            self.accept(
                at,
                "memory_capacity",
                NonZeroUsize::new(capacity as usize).ok_or_else(refused),
            )
        });
        let memory = character.emotional_memory.as_ref();
        role.emotional_memory =
            memory.map(|it| self.profile(&at.at("emotional_memory"), it).into());
        if let Some(needs) = &character.needs {
            role.needs = self.part(at.at("needs"), needs, Compiler::needs).map(Into::into);
        }
        role.components = character.components.clone().into_iter().collect();
        Some(role)
    }

    fn chosen_sets(&mut self, at: &Place, names: &[String], sets: &SetNames) -> Vec<usize> {
        let chosen = self.each(at, "rules", names, |compiler, at, name| {
            sets.get(&name.trim().to_lowercase()).copied().or_else(|| {
                let message = format!("there is no rule set called `{}`", excerpt(name));
                let hint = suggest(name, sets.keys().map(String::as_str));
                compiler.errors.push(
                    Diagnostic::error("unknown-rule-set", at.clone(), message).with_hint(hint),
                );
                None
            })
        });
        chosen.into_iter().collect::<indexmap::IndexSet<usize>>().into_iter().collect()
    }

    fn belief(&mut self, at: &Place, belief: &doc::Belief) -> Option<Belief> {
        let detailed = match belief {
            doc::Belief::Plain(text) => {
                return self.check("bad-belief", || at.clone(), plain_belief(text));
            }
            doc::Belief::Detailed(detailed) => detailed,
        };
        let (name, value) =
            (self.name(at, "belief", &detailed.belief), self.name(at, "value", &detailed.value));
        let perspective = detailed.perspective.as_ref().map_or("SELF", Text::as_str).parse();
        let perspective = self.accept(at, "perspective", perspective);
        let built = Belief::new(name?, value?)
            .and_then(|belief| belief.with_certainty(detailed.certainty.unwrap_or(1.0)));
        Some(self.accept(at, "certainty", built)?.in_perspective(perspective?))
    }

    fn feelings(&mut self, at: &Place, character: &doc::Character, role: &mut Role) {
        if character.temperament != doc::Temperament::default() {
            role.emotions
                .set_temperament(self.temperament(&at.at("temperament"), &character.temperament));
        }
        if let Some(mood) = self.accept(at, "mood", Mood::new(character.mood)) {
            role.emotions.set_mood(mood, role.now);
        }
        self.numbers(at, "attitudes", &character.attitudes, |thing, liking| {
            role.emotions.attitudes_mut().set(thing.parse()?, liking)
        });
        self.each(at, "goals", &character.goals, |compiler, at, goal| {
            let built = Goal::new(
                compiler.name(at, "name", &goal.name)?,
                goal.significance,
                goal.likelihood,
            );
            compiler
                .check("bad-value", || at.clone(), built)
                .map(|goal| role.emotions.set_goal(goal))
        });
        self.each(at, "emotions", &character.emotions, |compiler, at, emotion| {
            let kind = compiler.emotion_type(&at.at("type"), emotion.kind.as_str());
            let target = compiler.name(at, "target", &emotion.target);
            let cause = emotion.cause.as_ref().map(|cause| compiler.event(at, "cause", cause));
            let built = compiler
                .accept(at, "intensity", Emotion::new(kind?, emotion.intensity, role.now))?
                .about(target?);
            role.emotions.add(match cause {
                Some(cause) => built.caused_by(cause?),
                None => built,
            });
            Some(())
        });
    }

    fn temperament(&mut self, at: &Place, written: &doc::Temperament) -> Temperament {
        let mut temperament = Temperament::default();
        for (key, setting, value) in [
            ("emotion_half_life", Setting::EmotionHalfLife, written.emotion_half_life),
            ("mood_half_life", Setting::MoodHalfLife, written.mood_half_life),
            ("decay_factor", Setting::DecayFactor, written.decay_factor),
            ("mood_on_emotion", Setting::MoodOnEmotion, written.mood_on_emotion),
            ("emotion_on_mood", Setting::EmotionOnMood, written.emotion_on_mood),
            ("minimum_mood", Setting::MinimumMood, written.minimum_mood),
            ("minimum_intensity", Setting::MinimumIntensity, written.minimum_intensity),
        ] {
            value.and_then(|value| self.accept(at, key, temperament.set(setting, value)));
        }
        self.by_type(
            &at.at("thresholds"),
            &written.thresholds,
            &mut temperament,
            Temperament::set_threshold,
        );
        self.by_type(
            &at.at("decay_rates"),
            &written.decay_rates,
            &mut temperament,
            Temperament::set_decay_rate,
        );
        temperament
    }

    fn by_type(
        &mut self,
        at: &Place,
        values: &IndexMap<String, f64>,
        temperament: &mut Temperament,
        set: Setter,
    ) {
        if let Some(&value) = values.get("*") {
            let all = EmotionType::ALL
                .into_iter()
                .try_for_each(|kind| set(temperament, kind, value).map(drop));
            self.accept(at, "*", all);
        }
        for (key, &value) in values.iter().filter(|(key, _)| *key != "*") {
            if let Some(kind) = self.emotion_type(&at.at(key), key) {
                self.accept(at, key, set(temperament, kind, value));
            }
        }
    }

    fn emotion_type(&mut self, at: &Place, text: &str) -> Option<EmotionType> {
        self.check("unknown-emotion", || at.clone(), text.parse())
    }

    fn event(&mut self, at: &Place, key: &str, text: &Text) -> Option<Event> {
        self.check("bad-event", || at.at(key), text.as_str().parse())
    }

    fn memory(
        &mut self,
        at: &Place,
        memory: &doc::Memory,
    ) -> Option<(u64, Event, Time, EmotionSet)> {
        let emotions = self.each(at, "emotions", &memory.emotions, |compiler, at, kind| {
            compiler.emotion_type(at, kind.as_str())
        });
        let event = self.event(at, "event", &memory.event)?;
        Some((
            memory.id.unwrap_or(1).into(),
            event,
            Time::ticks(memory.tick),
            emotions.into_iter().collect(),
        ))
    }
}

fn plain_belief(text: &str) -> Result<Belief, NameError> {
    let refused = || {
        NameError::new(
            format!("`{}` is not a belief", excerpt(text)),
            "write it as `Has(Key) = True`",
        )
    };
    let condition: Condition =
        if text.contains('=') { text.parse()? } else { return Err(refused()) };
    match (condition.sides(), condition.operator()) {
        ([Operand::Name(name), Operand::Name(value)], Operator::Equal) => Belief::new(name, value),
        _ => Err(refused()),
    }
}
