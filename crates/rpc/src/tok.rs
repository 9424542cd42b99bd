//! Hap and Em in a character: decisions adopt goals, plans give decisions, and Em feels about both.

use fatima_decision_making::Decision;
use fatima_em::{EmState, GoalEvent, GoalNews, Occasion};
use fatima_emotional_appraisal::Emotion;
use fatima_hap::{Action, Demon, GoalChange, GoalReport, Happening, Outcome, Tree};
use fatima_wfn::validate::overlap;
use fatima_wfn::{Event, EventKind, Name, NameError, symbol};

use crate::{Character, Error, State, Stirring, Transaction};

impl Character {
    /// Its active plan tree, if its rules have behaviours.
    #[inline]
    pub fn plans(&self) -> Option<&Tree> {
        self.state.faculties.as_ref()?.plans.as_ref()
    }

    /// The style that its behavioural features give to an action, if any does.
    #[inline]
    pub fn style(&self, action: &Name) -> Result<Option<Name>, Error> {
        let Some((em, own)) = self.rules.0.em.as_ref().zip(self.em_state()) else {
            return Ok(None);
        };
        Ok(em.style(&mut self.solver(), own, &self.state.emotions, self.state.now, action)?)
    }

    /// Its behavioural features that are on, strongest first.
    pub fn features(&self) -> Result<Vec<fatima_em::Feature>, Error> {
        let Some((em, own)) = self.rules.0.em.as_ref().zip(self.em_state()) else {
            return Ok(Vec::new());
        };
        Ok(em.features(&mut self.solver(), own, &self.state.emotions, self.state.now)?)
    }

    fn em_state(&self) -> Option<&EmState> {
        self.state.faculties.as_ref()?.em.as_ref()
    }

    pub(crate) fn explain_plans(&self) -> Result<Option<String>, Error> {
        let Some(tree) = self.plans() else { return Ok(None) };
        let choices = tree.explain(&mut self.solver())?;
        let text = choices
            .iter()
            .fold(tree.to_string(), |text, it| format!("{text}{}\n", it.to_string().trim_end()));
        Ok(Some(if text.is_empty() { "no goals".to_owned() } else { text }))
    }

    pub(crate) fn explain_em(&self) -> Result<Option<String>, Error> {
        let Some(em) = &self.rules.0.em else { return Ok(None) };
        let branches = em.branches(&self.state.emotions, self.state.now);
        let lines = branches.iter().map(ToString::to_string);
        let lines: Vec<_> = lines.chain(self.features()?.iter().map(ToString::to_string)).collect();
        Ok((!lines.is_empty()).then(|| lines.join("\n")))
    }
}

fn is_doing(doing: &Event, action: &Action) -> bool {
    *doing.what() == action.action && *doing.target() == action.target
}

impl Transaction<'_> {
    fn plans_mut(&mut self) -> Option<&mut Tree> {
        self.me.state.faculties.as_mut()?.plans.as_mut()
    }

    /// What a character with plans decides: the actions that they are running, ranked among what
    /// its rules give. `Pursue(goal)` and `Abandon(goal)` go to the tree instead.
    #[cold]
    pub(crate) fn decide_with_plans(&mut self) -> Result<Vec<Decision>, Error> {
        self.back_up_faculties();
        let (mut decisions, mut urged) = (Vec::new(), Vec::new());
        for decision in self.think(|rules, solver| rules.decisions().decide(solver, None))? {
            if self.obey(&decision.action, Some(decision.utility), &mut urged)? {
                self.journal.stirrings.extend(decision.rule.map(Stirring::Steered));
            } else {
                decisions.push(decision);
            }
        }
        let goals = self.me.body().map(|body| body.goals()).unwrap_or_default();
        if let Some(tree) = self.plans_mut() {
            for (goal, priority, acts) in goals {
                if (acts || tree.has_adopted(&goal)) && tree.adopt(&goal, Some(priority))? {
                    urged.push(goal);
                }
            }
        }
        self.cycle(&urged)?;

        let running: Vec<Action> = self.me.plans().into_iter().flat_map(Tree::actions).collect();
        let mut busy = None;
        if let Some(doing) = &self.me.state.doing {
            decisions.clear();
            busy = self.me.busy(None)?.filter(|_| !running.iter().any(|it| is_doing(doing, it)));
        }
        decisions
            .extend(running.into_iter().map(|it| Decision::new(it.action, it.target, it.priority)));
        decisions.sort_by(|a, b| b.utility.total_cmp(&a.utility));
        let mut ranked = Vec::from_iter(busy);
        for decision in decisions {
            if !ranked.iter().any(|better| better.is_same_act(&decision)) {
                ranked.push(decision);
            }
        }
        Ok(ranked)
    }

    /// Carries out `Pursue(goal)` or `Abandon(goal)`, and says whether the action was one of them.
    fn obey(
        &mut self,
        action: &Name,
        priority: Option<f64>,
        adopted: &mut Vec<Name>,
    ) -> Result<bool, Error> {
        let (Some(tree), [verb, goal]) = (self.plans_mut(), action.parts()) else {
            return Ok(false);
        };
        if *verb == symbol!("Pursue") {
            adopted.extend(tree.adopt(goal, priority)?.then(|| goal.clone()));
        } else if *verb == symbol!("Abandon") {
            let happenings = tree.drop_goal(goal)?;
            self.follow(happenings)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Tells the tree that one of the character's own actions has ended, or as `Fail(action)` failed.
    pub(crate) fn report_to_plans(&mut self, event: &Event) -> Result<(), Error> {
        let is_own = event.kind() == EventKind::ActionEnd && event.subject() == self.me.name();
        let Some(tree) = self.plans_mut().filter(|_| is_own) else { return Ok(()) };
        let (action, outcome) = match event.what().parts() {
            [verb, action] if *verb == symbol!("Fail") => (action, Outcome::Failure),
            _ => (event.what(), Outcome::Success),
        };
        tree.report_action(action, event.target(), outcome);
        self.stop_doing(|doing| doing.what() == action && doing.target() == event.target());
        self.obey(event.what(), None, &mut Vec::new()).map(drop)
    }

    /// One cycle of Hap. It works on a copy, since conditions may ask about the tree.
    /// `urged` are the goals that rules and needs have just adopted.
    pub(crate) fn cycle(&mut self, urged: &[Name]) -> Result<(), Error> {
        let (Some(mut tree), now) = (self.me.plans().cloned(), self.me.state.now) else {
            return Ok(());
        };
        let mut happenings = self.think(|_, solver| Ok(tree.cycle(solver, now)?))?;
        let repeating = tree.library().source().demons().iter().filter(|demon| demon.repeats());
        let patterns: Vec<&Name> = urged.iter().chain(repeating.map(Demon::goal)).collect();
        hush(&mut happenings, urged, |goal| patterns.iter().any(|it| overlap(it, goal)));
        self.me.state.faculties.get_or_insert_default().plans = Some(tree);
        self.follow(happenings)
    }

    fn follow(&mut self, happenings: Vec<Happening>) -> Result<(), Error> {
        for happening in happenings {
            match happening {
                Happening::Cancelled(action) | Happening::Suspended(action) => {
                    self.stop_doing(|doing| is_doing(doing, &action));
                }
                Happening::Goal(report) if self.me.rules.0.em.is_some() => {
                    if let Some(news) = news(report)? {
                        self.muse(Occasion::Goal(&news))?;
                    }
                }
                Happening::FeaturesChanged => {
                    self.me.state.faculties.iter_mut().for_each(|it| it.show_plans())
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Has Em feel about an occasion, and gives the emotions that are new.
    pub(crate) fn consult_em(&mut self, occasion: Occasion) -> Result<Vec<Emotion>, Error> {
        let Some(em) = self.me.rules.0.em.clone() else { return Ok(Vec::new()) };
        let stirrings = self.think(|_, solver| em.appraise(solver, occasion))?;
        let State { faculties, emotions, now, .. } = &mut self.me.state;
        let own = faculties.get_or_insert_default().em.get_or_insert_default();
        Ok(em.apply(stirrings, own, emotions, *now))
    }
}

/// Removes the news of each goal that ended as soon as it began and would be adopted again at once,
/// and of its subgoals. Otherwise a character would feel it anew each time that it was asked.
fn hush(happenings: &mut Vec<Happening>, urged: &[Name], recurs: impl Fn(&Name) -> bool) {
    let (mut kept, mut began) = (Vec::with_capacity(happenings.len()), None::<(Name, usize)>);
    for happening in happenings.drain(..) {
        if let Happening::Goal(GoalReport { goal, change, depth: 0, .. }) = &happening {
            let start = began.as_ref().filter(|it| it.0 == *goal).map(|it| it.1);
            match change {
                GoalChange::Adopted => began = Some((goal.clone(), kept.len())),
                GoalChange::Succeeded | GoalChange::Failed
                    if start.is_some() && recurs(goal) || urged.contains(goal) =>
                {
                    let is_its = |it: &mut Happening| matches!(it, Happening::Goal(news) if news.depth > 0 || news.goal == *goal);
                    kept.extract_if(start.unwrap_or(kept.len()).., is_its).for_each(drop);
                    began = None;
                    continue;
                }
                _ => {}
            }
        }
        kept.push(happening);
    }
    *happenings = kept;
}

fn news(report: GoalReport) -> Result<Option<GoalNews>, NameError> {
    let event = match report.change {
        GoalChange::Adopted => GoalEvent::Adopted,
        GoalChange::Likelihood(now) => GoalEvent::Likelihood(now),
        GoalChange::Setback => GoalEvent::Setback,
        GoalChange::Succeeded => GoalEvent::Succeeded,
        GoalChange::Failed => GoalEvent::Failed,
        GoalChange::Dropped => GoalEvent::Dropped,
        _ => return Ok(None),
    };
    let news = GoalNews::new(report.goal, event)?.with_likelihood(report.likelihood)?;
    let news = news.with_importance(report.importance.success, report.importance.failure)?;
    news.due_to(report.responsible).map(Some)
}
