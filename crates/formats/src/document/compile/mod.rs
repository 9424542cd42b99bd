//! From a document's text to the engine's types, with an error for everything that is wrong.
//!
//! A name that cannot be read is reported and then treated as missing, so that the names beside
//! it are still read and nothing is reported twice.

mod character;
mod em;
mod hap;
mod memory;
mod mood_machine;
mod needs;
mod rules;

use fatima_dialogue::Line;
use fatima_knowledge_base::{Diagnostic, Place};
use fatima_rpc::Empathy;
use fatima_scenario::Definition;
use fatima_wfn::{Name, NameError, Time};
use fatima_world_model::{Effect, EffectRule, Timeout};
use indexmap::IndexMap;

use super::{self as doc, Document, Text};

#[derive(Default)]
struct Compiler {
    errors: Vec<Diagnostic>,
}

/// The definition, which is complete only if there are no errors.
pub(crate) fn compile(
    document: &Document,
    registry: &fatima_knowledge_base::Registry,
    language: Option<&str>,
) -> (Definition, Vec<Diagnostic>) {
    let (mut compiler, mut definition, top) =
        (Compiler::default(), Definition::default(), Place::default());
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
    definition.lines = compiler.each(&top, "dialogue", &document.dialogue, |compiler, at, line| {
        compiler.line(at, line, language)
    });
    (definition, compiler.errors)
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
        self.check("bad-name", || at.at(key), text.as_str().parse())
    }

    fn name_at(&mut self, at: &Place, text: &Text) -> Option<Name> {
        self.check("bad-name", || at.clone(), text.as_str().parse())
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
            .filter_map(|(position, item)| compile(self, &list.at(position), item))
            .collect()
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

    fn line(&mut self, at: &Place, line: &doc::Line, language: Option<&str>) -> Option<Line> {
        let fields = [
            ("from", &line.from),
            ("to", &line.to),
            ("meaning", &line.meaning),
            ("style", &line.style),
        ];
        let [from, to, meaning, style] = fields.map(|(key, text)| self.name(at, key, text));
        let (from, to, meaning, style) = (from?, to?, meaning?, style?);
        let built = Line::new(from, to, &line.text)
            .and_then(|line| line.with_meaning(meaning)?.with_style(style));
        let built = self.check("bad-value", || at.clone(), built)?;
        let built = if line.id.is_empty() { built } else { built.with_id(&line.id) };
        Some(language.map(|language| built.reworded(line.text_in(language))).unwrap_or(built))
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
        let event = self.name(at, "event", &rule.event);
        let effects = self.each(at, "effects", &rule.effects, Compiler::effect);
        let built = self.accept(at, "event", EffectRule::on(event?))?;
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
