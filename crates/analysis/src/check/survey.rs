//! One walk over a scenario that notes what it reads, writes and calls, for all the checks.

use fatima_dialogue::Dialogue;
use fatima_hap::StepKind;
use fatima_knowledge_base::{Param, Place, Registry, Signature};
use fatima_rpc::RuleSet;
use fatima_scenario::{Definition, Role, Scenario};
use fatima_wfn::{Name, symbol};

pub(super) struct Survey<'s> {
    pub(super) definition: &'s Definition,
    pub(super) registry: &'s Registry,
    pub(super) dialogue: &'s Dialogue,
    /// The stored beliefs that are looked up, with `*` for each part that is not known yet.
    pub(super) reads: Vec<(Place, Name)>,
    /// The beliefs that characters start with, and their values.
    pub(super) initial: Vec<(Name, &'s Name)>,
    /// The beliefs that effects, timeouts, mental acts and `Tell` write, and their values.
    pub(super) changes: Vec<(Name, &'s Name)>,
    /// Every use of a meta-belief, however deeply nested.
    pub(super) calls: Vec<(Place, &'s Name, &'s Signature)>,
}

impl<'s> Survey<'s> {
    pub(super) fn of(scenario: &'s Scenario) -> Survey<'s> {
        let (definition, registry) = (scenario.definition(), scenario.registry());
        let (reads, initial, changes, calls) = Default::default();
        let dialogue = scenario.dialogue();
        let mut survey = Survey { definition, registry, dialogue, reads, initial, changes, calls };
        let beliefs = definition.roles.iter().flat_map(|role| &role.beliefs);
        survey.initial =
            beliefs.map(|belief| (survey.stored(&belief.name), &belief.value)).collect();
        for (_, effect) in definition.effects() {
            survey.changes.push((survey.stored(&effect.property), &effect.value));
        }
        for (_, belief, value) in definition.thoughts() {
            survey.changes.push((survey.stored(belief), value));
        }
        for (place, name) in definition.looked_up() {
            survey.look_up(&place, name);
        }
        for (at, timeout) in definition.timeouts.iter().enumerate() {
            survey.look_up(&Place::new("timeouts").at(at).at("belief"), timeout.belief());
        }
        survey
    }

    /// Each rule of the kind that stands under `key`, with its place.
    pub(super) fn rules<R: 's>(
        &self,
        key: &'static str,
        pick: fn(&RuleSet) -> &Vec<R>,
    ) -> impl Iterator<Item = (Place, &'s R)> + use<'s, R> {
        self.definition.rule_sets.iter().enumerate().flat_map(move |(set, named)| {
            let list = Place::new("rules").at(set).at(key);
            pick(&named.rules).iter().enumerate().map(move |(at, rule)| (list.at(at), rule))
        })
    }

    /// The action of each decision rule, and of each step of a plan.
    pub(super) fn actions(&self) -> impl Iterator<Item = &'s Name> + use<'s> {
        let decided = self.rules("decisions", |set| &set.decisions).map(|(_, rule)| rule.action());
        decided.chain(self.planned_actions())
    }

    pub(super) fn planned_actions(&self) -> impl Iterator<Item = &'s Name> + use<'s> {
        self.definition.steps().filter_map(|(_, step)| match step.kind() {
            StepKind::Act { action, .. } => Some(action),
            _ => None,
        })
    }

    /// The roles who may evaluate what stands at a place.
    pub(super) fn users(&self, place: &Place) -> impl Iterator<Item = &'s Role> {
        let mut steps = place.as_str().split('/').skip(1);
        let (list, position) = (steps.next(), steps.next().and_then(|at| at.parse().ok()));
        let uses = move |at: usize, role: &Role| match (list, position) {
            (Some("rules"), Some(set)) => role.rule_sets.contains(&set),
            (Some("characters"), Some(character)) => at == character,
            _ => true,
        };
        let roles = self.definition.roles.iter().enumerate();
        roles.filter(move |(at, role)| uses(*at, role)).map(|(_, role)| role)
    }

    /// The place and arguments of each use of one meta-belief.
    pub(super) fn calls_of(&self, head: Name) -> impl Iterator<Item = (&Place, &'s [Name])> {
        let calls = self.calls.iter().filter(move |(_, call, _)| *call.head() == head);
        calls.map(|(place, call, _)| (place, call.args()))
    }

    fn look_up(&mut self, place: &Place, name: &'s Name) {
        if !name.is_composed() {
            return;
        }
        let Some(signature) = self.registry.signature_of(name) else {
            // The loader has warned of a meta-belief with the wrong number of arguments.
            if self.registry.signature_called(name.head()).is_none() {
                self.reads.push((place.clone(), self.stored(name)));
            }
            return name.args().iter().for_each(|arg| self.look_inside(place, arg));
        };
        self.calls.push((place.clone(), name, signature));
        for (at, (arg, (_, kind))) in name.args().iter().zip(signature.params()).enumerate() {
            match kind {
                Param::Value | Param::Choice | Param::Belief => self.look_up(place, arg),
                Param::Property => {
                    let value = name.args().get(at + 1).unwrap_or(arg);
                    self.changes.push((self.stored(arg), value));
                    without_tom(arg).args().iter().for_each(|arg| self.look_inside(place, arg));
                }
                _ => self.look_inside(place, arg),
            }
        }
    }

    /// In a name that is only matched, just the meta-beliefs are evaluated.
    fn look_inside(&mut self, place: &Place, part: &'s Name) {
        match self.registry.signature_of(part) {
            Some(_) => self.look_up(place, part),
            None => part.args().iter().for_each(|arg| self.look_inside(place, arg)),
        }
    }

    /// The pattern of the beliefs that a name may come to.
    fn stored(&self, name: &Name) -> Name {
        let name = without_tom(name);
        let is_unknown = |part: &Name| {
            part.is_variable() || part != name && self.registry.signature_of(part).is_some()
        };
        name.replace(&|part| is_unknown(part).then_some(Name::WILDCARD)).unwrap_or(name.clone())
    }
}

/// Perspectives are not told apart, since an observer or `ToM` may be anybody.
pub(super) fn without_tom(mut name: &Name) -> &Name {
    while let [head, _, inner] = name.parts()
        && *head == symbol!("ToM")
    {
        name = inner;
    }
    name
}
