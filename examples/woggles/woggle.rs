//! One woggle's mind: Hap and Em, joined through its beliefs and its emotional state.

use std::any::Any;

use fatima::em::{Em, EmState, GoalEvent, GoalNews, Occasion};
use fatima::emotional_appraisal::{EmotionalState, Setting};
use fatima::hap::{GoalChange, GoalReport, Happening, Library, Tree};
use fatima::knowledge_base::{KnowledgeBase, Registry, Rng, Solver};
use fatima::{EmotionType, Name, Temperament, Time};

use crate::Outcome;
use crate::minds::{self, CAST, DEEDS, PLACES, Temper};

pub(crate) struct Woggle {
    pub(crate) beliefs: KnowledgeBase,
    pub(crate) tree: Tree,
    pub(crate) feelings: EmotionalState,
    em: Em,
    own: EmState,
    rng: Rng,
    was_aggressive: bool,
}

impl Woggle {
    pub(crate) fn new(
        temper: &Temper,
        registry: &Registry,
        library: &Library,
        seed: u64,
    ) -> Outcome<Woggle> {
        let mut beliefs = KnowledgeBase::with_registry(temper.name, registry.clone())?;
        // A woggle's day is eventful, and at the usual rate its mood would soon be at an extreme.
        let mut temperament = Temperament::default();
        temperament.set(Setting::EmotionOnMood, 0.05)?.set(Setting::EmotionHalfLife, 10.0)?;
        let mut feelings = EmotionalState::new(temperament);
        beliefs.tell("Patience(SELF)", temper.patience)?;
        beliefs.tell("Reluctance(SELF)", temper.reluctance)?;
        beliefs.tell("Peaceful(SELF)", temper.provoked_by.is_none())?;
        for place in PLACES {
            beliefs.tell(format!("Place({place})"), true)?;
            beliefs.tell(format!("Pleasant({place})"), true)?;
        }
        for other in CAST.iter().map(|other| other.name).filter(|&other| other != temper.name) {
            beliefs.tell(format!("Other({other})"), true)?;
            feelings.attitudes_mut().set(other.parse()?, 0.2)?;
            for deed in DEEDS {
                beliefs.tell(format!("Deed({deed})"), true)?;
                beliefs.tell(format!("Times({other}, {deed})"), 0)?;
            }
        }
        Ok(Woggle {
            tree: Tree::new(library, beliefs.owner())?,
            em: Em::new(registry, minds::sensibility(temper)?)?,
            own: EmState::default(),
            rng: Rng::derived(seed, beliefs.owner()),
            was_aggressive: false,
            beliefs,
            feelings,
        })
    }

    pub(crate) fn name(&self) -> &Name {
        self.beliefs.owner()
    }

    /// Lends Em's state to a solver, and then keeps what the solver wrote and drew.
    fn solve<T>(
        &mut self,
        now: Time,
        work: impl FnOnce(&mut Solver, &mut Tree, &Em) -> T,
    ) -> Outcome<T> {
        let mind = [&self.em as &dyn Any, &self.own, &self.feelings, &now];
        let mut solver = Solver::with_mind(&self.beliefs, &mind, self.rng.clone());
        let result = work(&mut solver, &mut self.tree, &self.em);
        let effects = solver.finish();
        self.rng = effects.rng;
        for belief in effects.beliefs {
            self.beliefs.store(belief)?;
        }
        Ok(result)
    }

    /// Feels what an occasion calls for, and says what is worth telling.
    pub(crate) fn feel(&mut self, occasion: Occasion, now: Time) -> Outcome<Option<String>> {
        let stirrings = self.solve(now, |solver, _, em| em.appraise(solver, occasion))??;
        let felt = self.em.apply(stirrings, &mut self.own, &mut self.feelings, now);
        let felt = felt.iter().filter(|it| it.peak() >= 2.0 && it.kind() != EmotionType::Love);
        let felt: Vec<String> = felt
            .map(|it| {
                let name = it.subtype().cloned().unwrap_or(it.kind().name());
                let is_aimed = !it.target().is_nil() && !it.target().is_self();
                let toward =
                    if is_aimed { format!(" toward {}", it.target()) } else { String::new() };
                format!("{name} {:.1}{toward}", it.peak())
            })
            .collect();
        Ok((!felt.is_empty()).then(|| format!("feels {}", felt.join(", "))))
    }

    /// One Hap cycle, with Em listening. It gives what happened, and what is worth telling.
    pub(crate) fn think(&mut self, now: Time) -> Outcome<(Vec<Happening>, Vec<String>)> {
        let mut told = Vec::from_iter(self.feel(Occasion::Reflection, now)?);
        let happenings = self.solve(now, |solver, tree, _| tree.cycle(solver, now))??;
        for happening in &happenings {
            match happening {
                Happening::FeaturesChanged => self.own.set_planned(self.tree.features()),
                Happening::Goal(report) => {
                    let Some(news) = news(report)? else { continue };
                    let felt = self.feel(Occasion::Goal(&news), now)?;
                    told.extend(felt.map(|felt| format!("{felt}: {news}")));
                }
                _ => {}
            }
        }
        let (own, feelings) = (self.own.clone(), self.feelings.clone());
        let features =
            self.solve(now, |solver, _, em| em.features(solver, &own, &feelings, now))??;
        let aggressive = features.iter().find(|feature| feature.name.to_string() == "Aggressive");
        let was_aggressive = std::mem::replace(&mut self.was_aggressive, aggressive.is_some());
        told.extend(aggressive.filter(|_| !was_aggressive).map(|it| format!("turns {it}")));
        Ok((happenings, told))
    }

    /// The style that its features give to an action.
    pub(crate) fn style(&mut self, action: &Name, now: Time) -> Outcome<Option<Name>> {
        let style =
            self.solve(now, |solver, _, _| solver.ask(format!("ActionStyle({action})")))??;
        Ok(style.filter(|style| !style.is_nil()))
    }
}

/// Hap's report as Em takes it.
fn news(report: &GoalReport) -> Outcome<Option<GoalNews>> {
    let event = match report.change {
        GoalChange::Adopted => GoalEvent::Adopted,
        GoalChange::Likelihood(now) => GoalEvent::Likelihood(now),
        GoalChange::Setback => GoalEvent::Setback,
        GoalChange::Succeeded => GoalEvent::Succeeded,
        GoalChange::Failed => GoalEvent::Failed,
        GoalChange::Dropped => GoalEvent::Dropped,
        _ => return Ok(None),
    };
    let news = GoalNews::new(&report.goal, event)?.with_likelihood(report.likelihood)?;
    let news = news.with_importance(report.importance.success, report.importance.failure)?;
    Ok(Some(news.due_to(&report.responsible)?))
}
