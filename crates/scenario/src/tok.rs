//! The parts of a rule set that belong to Hap, Em and the mood machine.

use fatima_hap::{Behaviours, Plan, Step, StepKind};
use fatima_knowledge_base::{Conditions, Diagnostic, Place, Registry};
use fatima_rpc::RulesBuilder;
use fatima_wfn::{Name, NameError};

use crate::Definition;

fn numbered<'t, T>(
    at: &Place,
    key: &str,
    items: &'t [T],
) -> impl Iterator<Item = (Place, &'t T)> + use<'t, T> {
    let list = at.at(key);
    items.iter().enumerate().map(move |(at, item)| (list.at(at), item))
}

impl Definition {
    fn behaviours(&self) -> impl Iterator<Item = (Place, &Behaviours)> {
        let sets = numbered(&Place::default(), "rules", &self.rule_sets);
        sets.filter_map(|(at, set)| Some((at.at("hap"), set.hap.as_ref()?)))
    }

    pub(crate) fn with_tok(
        &self,
        builder: RulesBuilder,
        sets: &[usize],
    ) -> Result<RulesBuilder, NameError> {
        sets.iter().filter_map(|&at| self.rule_sets.get(at)).try_fold(builder, |builder, set| {
            let builder = set.hap.iter().try_fold(builder, RulesBuilder::behaviours)?;
            let builder = set.em.iter().try_fold(builder, RulesBuilder::sensibility)?;
            set.mood_machine.iter().try_fold(builder, RulesBuilder::mood_machine)
        })
    }

    /// Every plan, with its place.
    pub fn plans(&self) -> impl Iterator<Item = (Place, &Plan)> {
        self.behaviours().flat_map(|(at, hap)| numbered(&at, "plans", hap.plans()))
    }

    /// Every step of every plan, with its place.
    pub fn steps(&self) -> impl Iterator<Item = (Place, &Step)> {
        self.plans().flat_map(|(at, plan)| numbered(&at, "steps", plan.steps()))
    }

    /// The belief and the value of every mental act, with its place.
    pub fn thoughts(&self) -> impl Iterator<Item = (Place, &Name, &Name)> {
        self.steps().filter_map(|(at, step)| match step.kind() {
            StepKind::Think { belief, value } => Some((at, belief, value)),
            _ => None,
        })
    }

    /// The longest wait that a plan spells out, in whole ticks.
    pub(crate) fn longest_wait(&self) -> u64 {
        let plans = self.rule_sets.iter().flat_map(|set| &set.hap).flat_map(Behaviours::plans);
        let waits = plans.flat_map(Plan::steps).filter_map(|step| match step.kind() {
            StepKind::Wait(Some(ticks)) => ticks.as_number(),
            _ => None,
        });
        waits.fold(0.0, f64::max) as u64
    }

    /// Each list of conditions, with the place of the list.
    pub(crate) fn tok_conditions(&self) -> Vec<(Place, &Conditions)> {
        let mut all = Vec::new();
        for (at, hap) in self.behaviours() {
            for (at, goal) in numbered(&at, "goals", hap.goals()) {
                all.push((at.at("until"), goal.success_test()));
                let estimates = numbered(&at, "estimates", goal.estimates());
                all.extend(estimates.map(|(at, it)| (at.at("conditions"), it.conditions())));
            }
            let demons = numbered(&at, "demons", hap.demons());
            all.extend(demons.map(|(at, it)| (at.at("conditions"), it.conditions())));
        }
        for (at, role) in numbered(&Place::default(), "characters", &self.roles) {
            let remedies = role.needs.as_ref().map_or(&[][..], |needs| needs.remedies());
            let remedies = numbered(&at.at("needs"), "remedies", remedies);
            all.extend(remedies.map(|(at, remedy)| (at.at("conditions"), remedy.conditions())));
        }
        for (at, plan) in self.plans() {
            all.extend([
                (at.at("conditions"), plan.precondition()),
                (at.at("context"), plan.context()),
            ]);
            for (key, who) in [("blame", plan.blame()), ("credit", plan.credit())] {
                all.extend(who.map(|who| (at.at(key).at("conditions"), who.conditions())));
            }
        }
        all.extend(self.steps().map(|(at, step)| (at.at("until"), step.success_test())));
        for (at, set) in numbered(&Place::default(), "rules", &self.rule_sets) {
            let (at, Some(em)) = (at.at("em"), &set.em) else { continue };
            let lists = (numbered(&at, "standards", em.standards())
                .map(|(at, it)| (at, it.conditions())))
            .chain(numbered(&at, "rules", em.rules()).map(|(at, it)| (at, it.conditions())))
            .chain(numbered(&at, "presences", em.presences()).map(|(at, it)| (at, it.conditions())))
            .chain(numbered(&at, "features", em.features()).map(|(at, it)| (at, it.conditions())));
            all.extend(lists.map(|(at, conditions)| (at.at("conditions"), conditions)));
        }
        all
    }

    /// The findings within one rule set. A goal may be served by a plan of another set, and a
    /// subtype may come from another.
    pub(crate) fn lint_tok(&self, at: usize, registry: &Registry) -> Vec<Diagnostic> {
        let set = &self.rule_sets[at];
        let others = || self.rule_sets.iter().enumerate().filter(|it| it.0 != at).map(|it| it.1);
        let is_own = |found: &Diagnostic, list: &str, count: usize| {
            let rest = found.place.as_str().strip_prefix(list);
            rest.and_then(|it| it.split('/').next()?.parse::<usize>().ok())
                .is_none_or(|at| at < count)
        };
        let hap = set.hap.iter().flat_map(|own| {
            let borrowed = others().flat_map(|it| &it.hap).flat_map(Behaviours::plans);
            let found = borrowed.cloned().fold(own.clone(), Behaviours::plan).lint(registry);
            found.into_iter().filter(|it| is_own(it, "/plans/", own.plans().len()))
        });
        let em = set.em.iter().flat_map(|own| {
            let borrowed = others().flat_map(|it| &it.em).flat_map(|it| it.subtypes());
            let found = borrowed.cloned().fold(own.clone(), |em, it| em.subtype(it)).lint(registry);
            found.into_iter().filter(|it| is_own(it, "/subtypes/", own.subtypes().len()))
        });
        let moods = set.mood_machine.iter().flat_map(|it| it.lint());
        let within = |key: &'static str| move |found: Diagnostic| found.within(&Place::new(key));
        hap.map(within("hap"))
            .chain(em.map(within("em")))
            .chain(moods.map(within("mood_machine")))
            .collect()
    }
}
