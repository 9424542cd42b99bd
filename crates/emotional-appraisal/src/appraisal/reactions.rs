//! Compiling reactions, and deriving their appraisal variables for an event.

use std::collections::HashMap;
use std::slice::from_ref;

use fatima_knowledge_base::{Query, Registry, Row, SolveError, Solver, Template, Verdict};
use fatima_wfn::{Hasher, Name};

use super::{Appraisal, AppraisalRules, Judgement};
use crate::emotion::MOST;
use crate::reaction_rule::variables_for;
use crate::{AppraisalRule, AppraisalVariable, EmotionType, EmotionType::*, ReactionRule};

/// One reaction, for one pattern of events.
#[derive(Clone, Debug)]
pub(super) struct Compiled {
    /// The position of the reaction among those that were given.
    source: usize,
    /// The position of the first reaction to the same thing.
    topic: usize,
    is_about_belief: bool,
    query: Query,
    emotions: Vec<Caused>,
}

#[derive(Clone, Debug)]
struct Caused {
    kind: EmotionType,
    intensity: Template,
    toward: Template,
    concerns_target: bool,
    variables: Vec<(AppraisalVariable, f64)>,
}

impl AppraisalRules {
    /// Adds reactions after the rules, compiled against the meta-beliefs in `registry`.
    pub fn with_reactions(mut self, registry: &Registry, reactions: &[ReactionRule]) -> Self {
        let mut topics = HashMap::with_hasher(Hasher::default());
        for (source, reaction) in reactions.iter().enumerate() {
            let topic = *topics.entry(reaction.topic()).or_insert(source);
            for rule in reaction.events().into_iter().flat_map(AppraisalRule::on) {
                let mut rule = rule.with_conditions(reaction.conditions().clone());
                let label = rule.reaction.insert(reaction.label()).clone();
                let query = Query::new(registry, &label, from_ref(rule.event()), rule.conditions());
                let emotions = reaction.feelings.iter().map(|wanted| Caused {
                    kind: wanted.kind,
                    intensity: query.template(&wanted.intensity),
                    toward: query.template(&wanted.toward),
                    concerns_target: reaction.concerns_target(wanted.kind),
                    variables: variables_for(wanted.kind),
                });
                let emotions = emotions.collect();
                let is_about_belief = reaction.is_about_belief();
                self.reactions.push(Compiled { source, topic, is_about_belief, query, emotions });
                self.by_event.insert(rule.event().args(), self.rules.len() as u32);
                self.rules.push(rule);
            }
        }
        self
    }

    /// The position of the reaction for which the rule at a position stands, if it does.
    #[doc(hidden)]
    pub fn reaction_at(&self, rule: usize) -> Option<usize> {
        self.reaction(rule as u32).map(|compiled| compiled.source)
    }

    /// Whether it matters to any rule that a change of belief is news.
    #[inline]
    #[doc(hidden)]
    pub fn heeds_news(&self) -> bool {
        self.reactions.iter().any(|compiled| compiled.is_about_belief)
    }

    fn reaction(&self, rule: u32) -> Option<&Compiled> {
        self.reactions.get((rule as usize).checked_sub(self.compiled.len())?)
    }

    #[inline(never)]
    pub(super) fn react(
        &self,
        appraisal: &mut Appraisal<'_>,
        rule: u32,
        solver: &mut Solver<'_>,
    ) -> Result<(), SolveError> {
        let Some(reaction) = self.reaction(rule) else { return Ok(()) };
        let event = appraisal.event.name();
        let rows = solver.attempt(&reaction.query, from_ref(event), || self.written(rule))?;
        if rows.is_empty() {
            return Ok(());
        }
        let stays = |earlier| self.reaction(earlier).is_none_or(|old| old.topic != reaction.topic);
        for attempt in solver.attempts_mut().into_iter().flatten() {
            let earlier = attempt.rule.position as u32;
            let has_fired = attempt.rule.list == "appraisal" && appraisal.fired.contains(&earlier);
            if has_fired && !stays(earlier) {
                attempt.verdict = Verdict::Held;
                attempt.why =
                    "holds, but a later reaction to the same thing takes its place".into();
            }
        }
        appraisal.judgements.retain(|judgement| stays(judgement.rule));
        appraisal.fired.retain(|&mut earlier| stays(earlier));
        appraisal.fired.push(rule);
        for caused in &reaction.emotions {
            let frame = appraisal.judgements.last().map_or(0, |last| last.frame).wrapping_add(1);
            for row in rows.iter() {
                let judged = caused.judge(appraisal, row, solver.me(), (rule, frame));
                judged.map_err(|error| error.in_rule(reaction.query.label()))?;
            }
        }
        Ok(())
    }
}

impl Caused {
    fn judge(
        &self,
        appraisal: &mut Appraisal<'_>,
        row: Row<'_>,
        me: &Name,
        (rule, frame): (u32, u16),
    ) -> Result<(), SolveError> {
        let intensity = row.number(&self.intensity).filter(|&intensity| intensity > 0.0);
        let Some((intensity, toward)) = intensity.zip(row.fill(&self.toward)?) else {
            return Ok(());
        };
        let value = intensity.min(MOST);
        if self.variables.is_empty() {
            let variable = AppraisalVariable::GoalProbability;
            let prospect = Some(self.kind);
            return appraisal.set(Judgement {
                variable,
                target: toward,
                value,
                rule,
                frame,
                prospect,
            });
        }
        let event = appraisal.event;
        let object = match self.kind {
            Pride | Shame | Gratification | Remorse => me,
            _ if !toward.is_nil() => &toward,
            _ if self.concerns_target && !event.target().is_nil() => event.target(),
            _ => event.subject(),
        };
        let object = if object == me { Name::SELF } else { object.clone() };
        for &(variable, share) in &self.variables {
            let is_aimed = variable != AppraisalVariable::Desirability;
            let target = if is_aimed { object.clone() } else { Name::NIL };
            let value = value * share;
            appraisal.set(Judgement { variable, target, value, rule, frame, prospect: None })?;
        }
        Ok(())
    }
}
