//! From a document's text to the engine's types, with an error for everything that is wrong.
//!
//! A name that cannot be read is reported and then treated as missing, so that the names beside
//! it are still read and nothing is reported twice. A rule, a line or a character gets a stand-in
//! for such a name, so that the rest of it can still be checked.

mod character;
mod dialogue;
mod em;
mod feelings;
mod hap;
mod memory;
mod mood_machine;
mod needs;
mod rules;

use std::sync::Arc;

use fatima_emotional_appraisal::Temperament;
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_rpc::Empathy;
use fatima_scenario::Definition;
use fatima_wfn::validate::with_words_joined;
use fatima_wfn::{IntoName, Name, NameError, Time, symbol};
use fatima_world_model::{Effect, EffectRule, Timeout};
use indexmap::IndexMap;

use crate::document::{self as doc, Document, Text};

#[derive(Default)]
struct Compiler {
    /// The version of the format, which sets the defaults.
    version: u32,
    /// The temperament of a character that says nothing of its own, which all such share.
    usual_temperament: Arc<Temperament>,
    errors: Vec<Diagnostic>,
    dropped: Vec<Place>,
}

/// What could be made of a document.
pub(crate) struct Compiled {
    /// It is complete, and may be played, only if there are no errors.
    pub(crate) definition: Definition,
    pub(crate) errors: Vec<Diagnostic>,
    /// The parts of the document that the definition lacks, because of an error within them.
    pub(crate) dropped: Vec<Place>,
}

pub(crate) fn compile(
    document: &Document,
    registry: &fatima_knowledge_base::Registry,
    language: Option<&str>,
) -> Compiled {
    let usual_temperament = Arc::new(match document.effective_dynamics() {
        doc::Dynamics::Steady => Temperament::steady(),
        doc::Dynamics::Classic => Temperament::default(),
    });
    let mut compiler =
        Compiler { version: document.fatima, usual_temperament, ..Compiler::default() };
    let mut definition = Definition::default();
    let top = Place::default();
    definition.name.clone_from(&document.name);
    definition.description.clone_from(&document.description);
    definition.semantics = document.semantics.into();
    definition.empathy = document.empathy.map(|empathy| match empathy {
        doc::Empathy::Everyone => Empathy::Everyone,
        doc::Empathy::Concerned => Empathy::Concerned,
        doc::Empathy::Nobody => Empathy::Nobody,
    });
    definition.player =
        document.player.as_ref().and_then(|player| compiler.name(&top, "player", player));
    definition.supplied = compiler.each(&top, "supplied", &document.supplied, Compiler::name_at);
    definition.rule_sets = compiler.each(&top, "rules", &document.rules, Compiler::rule_set);
    let sets = compiler.set_names(&document.rules);
    definition.roles =
        compiler.each(&top, "characters", &document.characters, |compiler, at, character| {
            compiler.role(at, character, &sets, registry)
        });
    definition.world = compiler.each(&top, "world", &document.world, Compiler::world_rule);
    definition.timeouts = compiler.each(&top, "timeouts", &document.timeouts, Compiler::timeout);
    compiler.dialogue(&document.dialogue, language, &mut definition);
    Compiled { definition, errors: compiler.errors, dropped: compiler.dropped }
}

/// The stand-in for an event pattern that cannot be read.
fn any_event() -> Name {
    Name::compose(symbol!("Event"), [Name::WILDCARD; 4]).unwrap_or_default()
}

/// The stand-in for the name of a character or a state that cannot be read.
fn nearest_symbol(text: &Text) -> Name {
    let joined = with_words_joined(text.as_str());
    let is_plain = |name: &Name| name.is_ground() && !name.is_nil() && !name.is_self();
    joined.filter(|name| name.as_symbol().is_some() && is_plain(name)).unwrap_or(symbol!("Unnamed"))
}

/// Applies a setting that may be left out.
fn optionally<T, V>(
    built: T,
    value: Option<V>,
    set: impl FnOnce(T, V) -> Result<T, NameError>,
) -> Result<T, NameError> {
    match value {
        Some(value) => set(built, value),
        None => Ok(built),
    }
}

impl Compiler {
    /// Whether a mechanism is on that version 2 has by default, and version 1 only if it asks.
    fn is_on(&self, asked: Option<bool>) -> bool {
        asked.unwrap_or(self.version >= 2)
    }

    fn check<T>(
        &mut self,
        code: &'static str,
        place: impl FnOnce() -> Place,
        result: Result<T, NameError>,
    ) -> Option<T> {
        result.map_err(|error| self.errors.push(Diagnostic::refused(code, place(), &error))).ok()
    }

    /// The result of building something from the field `key`.
    fn accept<T>(&mut self, at: &Place, key: &str, result: Result<T, NameError>) -> Option<T> {
        self.check("bad-value", || at.at(key), result)
    }

    fn name(&mut self, at: &Place, key: &str, text: &Text) -> Option<Name> {
        self.check("bad-name", || at.at(key), text.into_name())
    }

    fn name_at(&mut self, at: &Place, text: &Text) -> Option<Name> {
        self.check("bad-name", || at.clone(), text.into_name())
    }

    /// A field that may be left out.
    fn name_or(
        &mut self,
        at: &Place,
        key: &str,
        text: &Option<Text>,
        default: Name,
    ) -> Option<Name> {
        text.as_ref().map_or(Some(default), |text| self.name(at, key, text))
    }

    fn each<S, T>(
        &mut self,
        at: &Place,
        key: &str,
        items: &[S],
        mut compile: impl FnMut(&mut Compiler, &Place, &S) -> Option<T>,
    ) -> Vec<T> {
        let list = at.at(key);
        items
            .iter()
            .enumerate()
            .filter_map(|(position, item)| self.part(list.at(position), item, &mut compile))
            .collect()
    }

    /// Compiles the part at `place`, or notes that it is dropped.
    fn part<S, T>(
        &mut self,
        place: Place,
        written: &S,
        compile: impl FnOnce(&mut Compiler, &Place, &S) -> Option<T>,
    ) -> Option<T> {
        let compiled = compile(self, &place, written);
        if compiled.is_none() {
            self.dropped.push(place);
        }
        compiled
    }

    /// Starts a rule on the pattern under the key `event`, or on a stand-in for it.
    fn rule_on<T>(
        &mut self,
        at: &Place,
        pattern: &Text,
        start: impl Fn(Name) -> Result<T, NameError>,
    ) -> Option<T> {
        let pattern = self.name(at, "event", pattern);
        let rule = pattern.and_then(|pattern| self.accept(at, "event", start(pattern)));
        rule.or_else(|| start(any_event()).ok())
    }

    /// Gives each entry of the map under `key` to `set`, and reports a refusal at that entry.
    fn numbers(
        &mut self,
        at: &Place,
        key: &str,
        entries: &IndexMap<String, f64>,
        mut set: impl FnMut(&str, f64) -> Result<(), NameError>,
    ) {
        for (name, &value) in entries {
            self.accept(&at.at(key), name, set(name, value));
        }
    }

    fn span(&mut self, at: &Place, ticks: f64) -> Option<Time> {
        let refused = || NameError::new(format!("a wait cannot be {ticks} ticks"), "use 0 or more");
        self.accept(at, "after", Time::from_f64(ticks).ok_or_else(refused))
    }

    fn effect(&mut self, at: &Place, effect: &doc::Effect) -> Option<Effect> {
        let (belief, value) =
            (self.name(at, "belief", &effect.belief), self.name(at, "value", &effect.value));
        let observer = self.name_or(at, "observer", &effect.observer, Name::WILDCARD);
        let (delay, observer) = (self.span(at, effect.after), observer?);
        let built = Effect::new(belief?, value?).and_then(|effect| effect.seen_by(observer));
        Some(self.accept(at, "belief", built)?.after(delay?))
    }

    fn world_rule(&mut self, at: &Place, rule: &doc::WorldRule) -> Option<EffectRule> {
        let built = self.rule_on(at, &rule.event, EffectRule::on)?;
        let effects = self.each(at, "effects", &rule.effects, Compiler::effect);
        Some(
            effects
                .into_iter()
                .fold(built.with_priority(rule.priority.unwrap_or(1)), EffectRule::then),
        )
    }

    fn timeout(&mut self, at: &Place, timeout: &doc::Timeout) -> Option<Timeout> {
        let (belief, after) =
            (self.name(at, "belief", &timeout.belief), self.span(at, timeout.after));
        let unless = timeout.unless.as_ref().map(|unless| self.name(at, "unless", unless));
        let effects = self.each(at, "effects", &timeout.effects, Compiler::effect);
        let mut built = self.check("bad-value", || at.clone(), Timeout::new(belief?, after?))?;
        if let Some(unless) = unless {
            built = self.accept(at, "unless", built.unless(unless?))?;
        }
        Some(effects.into_iter().fold(built, Timeout::then))
    }
}
