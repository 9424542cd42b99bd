//! The parts of an explanation about mood, goals, attitudes and other minds.

use fatima_emotional_appraisal::{Feeling, Goal, Setting};

use super::EmotionReport;
use crate::Character;

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> Option<String> {
    let parts: Vec<String> = parts.collect();
    (!parts.is_empty()).then(|| parts.join(separator))
}

fn standing(goal: &Goal) -> String {
    let name = goal.name();
    match goal.likelihood() {
        1.0 if goal.is_settled() => {
            format!("{name} is reached, and stays so until it is set again")
        }
        _ if goal.is_settled() => format!("{name} is lost, and stays so until it is set again"),
        likelihood => format!(
            "wants {name}, of significance {} and likelihood {likelihood}",
            goal.significance()
        ),
    }
}

impl Character {
    pub(super) fn report_on(&self, feeling: Feeling) -> EmotionReport {
        EmotionReport {
            emotion: feeling.emotion().clone(),
            intensity: feeling.intensity(),
            account: feeling.account(self.rules.appraisal()),
        }
    }

    /// Where the mood is heading, unless it is at rest or follows the classic defaults.
    pub(super) fn explain_mood(&self) -> Option<String> {
        let temperament = self.state.emotions.temperament();
        let rest = temperament.resting_mood();
        let (last, set) = self.state.emotions.last_mood();
        if rest == 0.0 && (!temperament.is_steady() || last.get() == 0.0) {
            return None;
        }
        let is_personal = rest != temperament.get(Setting::RestingMood);
        let source = if is_personal { ", where personality puts it" } else { "" };
        let (now, last) = (self.mood(), last.get());
        Some(format!(
            "{now:.2}, which was {last:.2} at tick {set} and returns to {rest:.2}{source}"
        ))
    }

    pub(super) fn explain_settled_goals(&self) -> Option<String> {
        let settled = self.state.emotions.goals().iter().filter(|goal| goal.is_settled());
        joined(settled.map(standing), "\n")
    }

    pub(super) fn explain_attitudes(&self) -> Option<String> {
        let attitudes = self.state.emotions.attitudes();
        let each = attitudes.as_set().map(|(thing, liking, fading_since)| match fading_since {
            Some(set) => format!(
                "{thing} {:+.2} (fading from {liking:+.2} at tick {set})",
                attitudes.get(thing)
            ),
            None => format!("{thing} {liking:+.2}"),
        });
        joined(each, ", ")
    }

    pub(super) fn explain_familiarity(&self) -> Option<String> {
        let known = self.state.emotions.attitudes().acquaintances();
        joined(known.map(|(who, familiarity)| format!("{who} {familiarity:.2}")), ", ")
    }

    /// What it takes each agent to want and feel, if it knows of any goal of theirs.
    pub(super) fn explain_other_minds(&self) -> Option<String> {
        let now = self.state.now;
        let mut lines = Vec::new();
        for (who, state) in self.state.others.with_goals() {
            lines.push(format!("{who}, in a mood of {:.2}", state.mood(now).get()));
            let goals = state.goals().iter().map(standing);
            let emotions = state.emotions(now).map(|feeling| self.report_on(feeling).to_string());
            for text in goals.chain(emotions) {
                lines.extend(text.lines().map(|line| format!("  {line}")));
            }
        }
        joined(lines.into_iter(), "\n")
    }
}
