//! Effects, and the rules that attach them to actions.

use std::fmt;

use fatima_knowledge_base::{Diagnostic, Lint, Place, Registry, rule_label};
use fatima_wfn::{Event, IntoName, Name, NameError, Time, excerpt, symbol};

/// A property takes a new value, for one observer or for all.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The belief that changes.
    pub property: Name,
    /// Its new value. A composed value is evaluated in each observer's beliefs; `-` deletes.
    pub value: Name,
    /// Who perceives the change; `*` is everyone.
    pub observer: Name,
    /// How long after its cause it happens.
    pub delay: Time,
}

impl Effect {
    /// A change that everyone perceives at once.
    pub fn new(property: impl IntoName, value: impl IntoName) -> Result<Effect, NameError> {
        let (property, value) = (property.into_name()?, value.into_name()?);
        if !property.is_composed() && !property.is_variable() {
            let message = format!("`{property}` is not a property");
            return Err(NameError::new(message, "write a composed name, such as `State(Door)`"));
        }
        Ok(Effect { property, value, observer: Name::WILDCARD, delay: Time::ZERO })
    }

    /// Lets only one agent perceive it.
    pub fn seen_by(self, observer: impl IntoName) -> Result<Effect, NameError> {
        Ok(Effect { observer: observer.into_name()?, ..self })
    }

    /// Lets it happen later.
    pub fn after(self, delay: impl Into<Time>) -> Effect {
        Effect { delay: delay.into(), ..self }
    }

    /// The effect with values for its variables, unless one has none or it holds a stray `*`.
    #[inline]
    pub(crate) fn instance(
        &self,
        fill: impl Fn(&Name) -> Result<Name, NameError>,
    ) -> Result<Option<Effect>, NameError> {
        let (property, value) = (fill(&self.property)?, fill(&self.value)?);
        let effect = Effect { property, value, observer: fill(&self.observer)?, delay: self.delay };
        let is_complete = effect.property.is_composed()
            && effect.property.is_ground()
            && !effect.value.has_variable()
            && !effect.value.is_wildcard()
            && !effect.observer.has_variable();
        Ok(is_complete.then_some(effect))
    }

    pub(crate) fn lint_all(
        effects: &[Effect],
        registry: &Registry,
        mut lint: Lint,
    ) -> Vec<Diagnostic> {
        for (at, effect) in effects.iter().enumerate() {
            let place = Place::new("effects").at(at);
            lint.output(&place.at("belief"), &effect.property);
            lint.expression(&place.at("value"), &effect.value);
            lint.output(&place.at("observer"), &effect.observer);
            if effect.property.has_wildcard() || effect.value.is_wildcard() {
                let message =
                    format!("the effect `{}` holds `*`, so it is skipped", excerpt(effect));
                let warning = Diagnostic::warning("wildcard-in-effect", place.clone(), message);
                lint.warn(warning.with_hint("use a variable that the event binds"));
            }
            if effect.writes_meta_belief(registry) {
                let name = excerpt(&effect.property);
                let message = format!("`{name}` is a meta-belief, so this effect is skipped");
                let warning =
                    Diagnostic::warning("writes-meta-belief", place.at("belief"), message);
                lint.warn(warning.with_hint(
                    "its value is computed; to change mood or emotions, write an appraisal rule",
                ));
            }
        }
        lint.finish()
    }

    /// The belief that it writes, without any `ToM(who, ...)` around it.
    pub fn belief(&self) -> &Name {
        let mut name = &self.property;
        while let [head, _, inner] = name.parts()
            && *head == symbol!("ToM")
        {
            name = inner;
        }
        name
    }

    /// Whether its property is computed, and so cannot be changed.
    #[inline]
    pub fn writes_meta_belief(&self, registry: &Registry) -> bool {
        let is_own = || *self.belief() == self.property;
        registry.signature_of(self.belief()).is_some_and(|meta| !(meta.is_writable() && is_own()))
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.property, self.value)?;
        if !self.observer.is_wildcard() {
            write!(f, ", seen by {}", self.observer)?;
        }
        if self.delay > Time::ZERO {
            write!(f, ", after {} ticks", self.delay)?;
        }
        Ok(())
    }
}

/// "After an action like this, these things change."
#[derive(Clone, Debug, PartialEq)]
pub struct EffectRule {
    event: Name,
    priority: i32,
    effects: Vec<Effect>,
}

impl EffectRule {
    /// A rule with priority 1 for the events that match `pattern`.
    pub fn on(pattern: impl IntoName) -> Result<EffectRule, NameError> {
        let event = pattern.into_name()?;
        Event::check_pattern(&event)?;
        Ok(EffectRule { event, priority: 1, effects: Vec::new() })
    }

    /// Sets the priority. Of the rules that match an action, only the highest applies.
    pub fn with_priority(self, priority: i32) -> EffectRule {
        EffectRule { priority, ..self }
    }

    /// Adds an effect after the others.
    pub fn then(mut self, effect: Effect) -> EffectRule {
        self.effects.push(effect);
        self
    }

    /// The pattern of its events.
    pub fn event(&self) -> &Name {
        &self.event
    }

    /// Its priority.
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// Its effects, in order.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// Warnings for whatever keeps an effect from working.
    pub fn lint(&self, registry: &Registry) -> Vec<Diagnostic> {
        let mut lint = Lint::new(registry, std::slice::from_ref(&self.event));
        if self.event.has_self() && !self.effects.is_empty() {
            let message = "the world has no `SELF`, so this rule matches no character's name";
            let warning = Diagnostic::warning("self-in-world-model", Place::new("event"), message);
            lint.warn(warning.with_hint("use a variable, or the character's name"));
        }
        Effect::lint_all(&self.effects, registry, lint)
    }

    /// What errors and reports call the rule that stands at a 0-based position.
    pub fn label(&self, position: usize) -> String {
        rule_label("world-model", position, None, &self.event)
    }
}
