//! Noting what became of goals and plans, while the solver is recording.

use fatima_knowledge_base::{Attempt, Moment, RuleId, Verdict as Outcome};
use fatima_wfn::Name;

use super::Run;
use crate::state::Key;
use crate::{Happening, Verdict, matches};

impl Run<'_, '_> {
    /// A try of the plan at a position for a goal.
    pub(super) fn plan_attempt(
        &self,
        at: usize,
        goal: &Name,
        outcome: Outcome,
        why: String,
    ) -> Attempt {
        RuleId::new("hap/plans", at).tried(
            &self.library.source.plans()[at].label(),
            goal,
            outcome,
            why,
        )
    }

    /// Notes the news of a goal that has a rule.
    pub(super) fn note_goal(&mut self, key: Key, news: &Happening) {
        let Some(pursuit) = self.state.nodes[key].pursuit() else { return };
        let Some(at) = pursuit.rule else { return };
        let label = self.library.source.goals()[at].label();
        let id = RuleId::new("hap/goals", at);
        self.solver.note(|| id.tried(&label, &pursuit.name, Outcome::Applied, news.to_string()));
    }

    /// Notes how each plan for a goal stood when the arbiter chose. `tested` has each plan whose
    /// conditions the arbiter tested, the moment before that, and whether they held.
    pub(super) fn note_arbitration(
        &mut self,
        key: Key,
        mut tested: Vec<(usize, Moment, bool)>,
        chosen: Option<usize>,
    ) {
        let (library, owner) = (self.library, &self.state.owner);
        let Some(pursuit) = self.state.nodes[key].pursuit() else { return };
        let goal = &pursuit.name;
        let among = tested.iter().filter(|(_, _, has_held)| *has_held).count() as u32;
        let winner = chosen.map_or("", |at| library.source.plans()[at].name()).to_owned();
        for &at in library.plans_for(goal) {
            if !matches(library.source.plans()[at].goal(), goal, owner) {
                continue;
            }
            let own = tested.iter().position(|(plan, ..)| *plan == at);
            let mut obstacle = |moment| {
                let found =
                    self.solver.aside(moment, |solver| library.obstacle(solver, at, goal, owner));
                (Outcome::Failed, found.unwrap_or(Verdict::Precondition(None)))
            };
            let (outcome, verdict) =
                match (own.map(|own| tested.swap_remove(own)), pursuit.failure_of(at)) {
                    _ if chosen == Some(at) => (Outcome::Applied, Verdict::Running(among)),
                    (_, Some(failed)) => (Outcome::Failed, Verdict::Failed(failed.fault)),
                    (Some((_, _, true)), _) => {
                        (Outcome::Held, Verdict::Forestalled(winner.clone()))
                    }
                    (Some((_, moment, false)), _) => obstacle(moment),
                    // The arbiter stopped short of it, having found a more specific one.
                    (None, _) => {
                        let now = self.solver.moment();
                        let stands = self.solver.aside(now, |solver| {
                            let before = solver.moment();
                            let ways =
                                solver.aside(before, |solver| library.plans[at].ways(solver, goal));
                            Ok(match ways.is_some_and(|ways| !ways.is_empty()) {
                                true => (Outcome::Held, Verdict::LessSpecific(winner.clone())),
                                false => {
                                    (Outcome::Failed, library.obstacle(solver, at, goal, owner)?)
                                }
                            })
                        });
                        stands.unwrap_or((Outcome::Failed, Verdict::Precondition(None)))
                    }
                };
            let why = match &verdict {
                Verdict::Forestalled(other) => format!("applies, but \"{other}\" won the lot"),
                other => other.to_string(),
            };
            let mut attempt = self.plan_attempt(at, goal, outcome, why);
            if let Verdict::Precondition(Some(failure)) = verdict {
                attempt.condition = Some(failure.position);
            }
            self.solver.note(|| attempt);
        }
    }
}
