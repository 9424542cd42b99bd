//! Answering "why?" and "why not?" from the record.

use fatima_knowledge_base::{Place, Verdict};
use fatima_wfn::{Name, NameErrorKind, Time, excerpt};

use super::catalogue::Entry;
use crate::state::{Call, Purpose, Record};
use crate::{BeatKind, Definition, Error, Scenario, Trial, TrialKind};

/// How many rules that some words fit are answered for, and for how many characters.
const MOST_FOUND: usize = 5;
const MOST_ASKED: usize = 5;

/// Whether a place is another, or is inside it.
fn is_within(place: &Place, outer: &Place) -> bool {
    place
        .as_str()
        .strip_prefix(outer.as_str())
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Whether it makes no difference who asks about a place.
fn is_shared(place: &Place) -> bool {
    !["/rules/", "/dialogue/"].iter().any(|list| place.as_str().starts_with(list))
}

impl Call {
    fn is_choice(&self) -> bool {
        self.purpose == Purpose::Choice
    }

    /// Whether the game asked for a character's decisions, or the character did one.
    fn is_turn_of(&self, who: &Name) -> bool {
        matches!(&self.purpose, Purpose::Decisions(asked) if asked == who)
            || self.has_deed(|actor| actor == who)
    }

    fn has_deed(&self, by: impl Fn(&Name) -> bool) -> bool {
        self.trials.iter().any(|trial| trial.is_behind_a_deed() && by(&trial.who))
    }
}

/// The record, as one character is asked about it.
pub(super) struct Inquiry<'i> {
    pub(super) definition: &'i Definition,
    pub(super) catalogue: &'i [Entry],
    pub(super) who: &'i Name,
    /// The name by which its rules know it.
    pub(super) name: &'i Name,
    pub(super) rule_sets: &'i [usize],
    record: &'i Record,
    now: Time,
}

impl Inquiry<'_> {
    /// The position of the call with the turn that an author means: that of the character's latest
    /// deed or of the game's latest `decide` for it, and not a silent round after that, unless the
    /// story has moved on since.
    pub(super) fn turn(&self) -> usize {
        let calls = &self.record.calls;
        let has_player = calls.iter().any(|call| call.is_choice());
        let moves_on = |call: &Call| call.is_choice() || !has_player && call.has_deed(|_| true);
        let own_turn = calls.iter().rposition(|call| call.is_turn_of(self.who));
        let own_turn = own_turn.filter(|&at| {
            !calls[at].is_choice() && !calls.range(at + 1..).any(|call| moves_on(call))
        });
        let is_decision =
            |trial: &Trial| trial.who == *self.who && trial.rule.as_str().contains("/decisions/");
        let latest = || calls.iter().rposition(|call| call.trials.iter().any(is_decision));
        own_turn.or_else(latest).unwrap_or(calls.len().saturating_sub(1))
    }

    /// The wanted trials of one call, which are the character's own unless their rule is shared.
    pub(super) fn in_call(&self, call: usize, is_wanted: &dyn Fn(&Trial) -> bool) -> Vec<Trial> {
        let all = self.record.calls.get(call).into_iter().flat_map(|call| &call.trials);
        let mut found: Vec<Trial> = Vec::new();
        for trial in all
            .filter(|trial| (trial.who == *self.who || is_shared(&trial.rule)) && is_wanted(trial))
        {
            // A feature is tested more than once in a turn, and only the last of those counts.
            let is_outdated = |old: &Trial| {
                let are_tests = old.kind == TrialKind::Test && trial.kind == TrialKind::Test;
                old == trial || (are_tests && old.rule == trial.rule && old.about == Name::NIL)
            };
            found.retain(|old| !is_outdated(old));
            found.push(trial.clone());
        }
        found
    }

    /// The latest call that has any wanted trial, and those trials.
    pub(super) fn latest(&self, is_wanted: &dyn Fn(&Trial) -> bool) -> Option<(usize, Vec<Trial>)> {
        let each =
            (0..self.record.calls.len()).rev().map(|call| (call, self.in_call(call, is_wanted)));
        each.into_iter().find(|(_, trials)| !trials.is_empty())
    }

    /// A reason of the present moment for which something at a place does not happen.
    pub(super) fn obstacle(&self, place: &Place, why: String) -> Trial {
        let entry = self.catalogue.iter().find(|entry| entry.place == *place);
        let label = entry.map(|entry| excerpt(&entry.label)).unwrap_or_default();
        Trial::new(self.who, self.now, place.clone(), label).with(Verdict::Failed, why)
    }

    fn untried(&self, entry: &Entry) -> Trial {
        let since = Some(self.record.since).filter(|since| *since > Time::ZERO);
        let since = since.map(|since| format!(" since tick {since}")).unwrap_or_default();
        self.obstacle(&entry.place, format!("has not been tried{since}: {}", entry.why_untried))
    }

    pub(super) fn uses(&self, place: &Place) -> bool {
        self.rule_sets.iter().any(|set| is_within(place, &Place::new("rules").at(set)))
    }

    fn about(&self, entry: &Entry) -> Vec<Trial> {
        let place = &entry.place;
        let steps: Vec<&str> = place.as_str().split('/').skip(1).collect();
        let trials = match steps[..] {
            ["dialogue", position] => return self.about_line(position.parse().unwrap_or(0), place),
            ["scenes", ..] => return self.about_beat(entry, true),
            ["rules", set, ..] if !self.uses(place) => {
                let name = &self.definition.rule_sets[set.parse().unwrap_or(0_usize)].name;
                return vec![self.obstacle(
                    place,
                    format!("{} does not use the rule set \"{name}\"", self.who),
                )];
            }
            ["rules", _, "decisions", _] => {
                self.in_call(self.turn(), &|trial| trial.rule == *place)
            }
            _ => Vec::new(),
        };
        if !trials.is_empty() {
            return trials;
        }
        // What a plan gives, or an effect sets, may come calls after its conditions were tested.
        let tested =
            self.latest(&|trial| is_within(&trial.rule, place) && trial.kind == TrialKind::Test);
        let latest = self.latest(&|trial| is_within(&trial.rule, place));
        match (tested, latest) {
            (Some((earlier, tests)), Some((later, rest))) if earlier < later => {
                [tests, rest].concat()
            }
            (_, Some((_, trials))) => trials,
            _ => vec![self.untried(entry)],
        }
    }

    /// The latest trials of a scene or a part of one; or else what kept conversations from it.
    fn about_beat(&self, entry: &Entry, may_follow_jumps: bool) -> Vec<Trial> {
        if let Some((_, trials)) = self.latest(&|trial| trial.rule == entry.place) {
            return trials;
        }
        let mut reasons = vec![self.untried(entry)];
        let find = |place: &Place| self.catalogue.iter().find(|other| other.place == *place);
        if let Some(above) = entry.place.parent().and_then(|list| find(&list.parent()?)) {
            let mut earlier = self.about_beat(above, may_follow_jumps);
            // If what it stands under was reached, a jump on the way may have left it out.
            let is_jump = |trial: &Trial| {
                let kind = self.definition.beat_at(&trial.rule).map(|beat| beat.kind());
                matches!(kind, Some(BeatKind::Go(_) | BeatKind::End))
                    && trial.verdict == Verdict::Applied
            };
            if earlier.iter().any(|trial| trial.verdict == Verdict::Applied) {
                let jump =
                    self.latest(&|trial| is_within(&trial.rule, &above.place) && is_jump(trial));
                let as_obstacle = |trial: Trial| trial.with(Verdict::Held, "left before it");
                earlier =
                    jump.into_iter().flat_map(|(_, trials)| trials).map(as_obstacle).collect();
            }
            reasons.extend(earlier);
        } else if may_follow_jumps {
            let name = entry.label.trim_start_matches("scene ").parse::<Name>().unwrap_or_default();
            let leads_here =
                |kind: &BeatKind| matches!(kind, BeatKind::Go(call) if *call.head() == name);
            let jumps =
                self.definition.beats().into_iter().filter(|(_, beat)| leads_here(beat.kind()));
            let jumps = jumps.filter_map(|(place, _)| find(&place)).take(MOST_FOUND);
            reasons.extend(jumps.flat_map(|jump| self.about_beat(jump, false)));
        }
        reasons
    }

    /// The latest trials of each of its rules, from the player's last choice to its turn.
    fn recent(&self) -> Vec<Trial> {
        let turn = self.turn();
        let choice = self.record.calls.iter().take(turn + 1).rposition(|call| call.is_choice());
        let mut found: Vec<Trial> = Vec::new();
        for call in choice.unwrap_or(turn)..=turn {
            let latest = self.in_call(call, &|trial| trial.who == *self.who);
            let is_outdated = |old: &Trial| {
                latest.iter().any(|new| {
                    new.rule == old.rule
                        && (new.about == old.about || new.rule.as_str().contains("/decisions/"))
                })
            };
            found.retain(|old| !is_outdated(old));
            found.extend(latest);
        }
        found
    }
}

impl Scenario {
    fn inquiry<'i>(&'i self, who: &'i Name, catalogue: &'i [Entry]) -> Result<Inquiry<'i>, Error> {
        let Some(record) = &self.host.record else {
            let hint = "turn recording on before the calls that you will ask about";
            return Err(Error::refused("no record is being kept", hint));
        };
        let definition = self.definition();
        let name = if who.is_nil() { who } else { self.character(who)?.name() };
        let rule_sets = self.role_of(who).map_or(&[][..], |role| &definition.roles[role].rule_sets);
        Ok(Inquiry { definition, catalogue, who, name, rule_sets, record, now: self.now() })
    }

    /// What the [record](Self::set_recording) says of a line or a rule: what became of it when it was
    /// last tried, or what has kept it from being tried.
    ///
    /// `about` is a place such as `/rules/0/hap/plans/2`, or some words of the line or of the rule's
    /// label; of those that fit, the first five are answered for. With no `who`, the first five
    /// characters who have the rule, or could say the line, are asked.
    ///
    /// # Errors
    /// [`Error::Refused`] if no record is being kept (`Invalid`), or if there is no such character
    /// or nothing fits `about` (`NotFound`).
    pub fn why(&self, who: Option<&Name>, about: &str) -> Result<Vec<Trial>, Error> {
        let catalogue = self.definition().catalogue();
        let words = about.trim().to_lowercase();
        let fits = |entry: &&Entry| match words.starts_with('/') {
            true => entry.place.as_str() == words,
            false => !words.is_empty() && entry.label.to_lowercase().contains(&words),
        };
        let nobody = Name::NIL;
        let anybody = self.inquiry(who.unwrap_or(&nobody), &catalogue)?;
        let mut trials = Vec::new();
        for entry in catalogue.iter().filter(fits).take(MOST_FOUND) {
            if who.is_some() || is_shared(&entry.place) {
                trials.extend(anybody.about(entry));
                continue;
            }
            let all = self.characters().filter_map(|(who, _)| self.inquiry(who, &catalogue).ok());
            let able = all.filter(|one| one.uses(&entry.place) || one.could_say(&entry.place));
            let answers: Vec<Trial> =
                able.take(MOST_ASKED).flat_map(|one| one.about(entry)).collect();
            if answers.is_empty() {
                let why = "nobody who is here has a rule for it".to_owned();
                trials.push(anybody.obstacle(&entry.place, why));
            }
            trials.extend(answers);
        }
        if trials.is_empty() {
            let message = format!("no line or rule fits `{}`", excerpt(about));
            return Err(Error::refused_as(
                NameErrorKind::NotFound,
                message,
                "give a few words of a line, or a rule's name",
            ));
        }
        Ok(trials)
    }

    /// All that the [record](Self::set_recording) has of a character's latest turn: its deed's or
    /// its [`decide`](Self::decide)'s, unless the story has moved on since. That goes back to the
    /// player's last choice, if there has been one.
    ///
    /// # Errors
    /// [`Error::Refused`] if no record is being kept (`Invalid`), or there is no such character
    /// (`NotFound`).
    pub fn latest_trials(&self, who: &Name) -> Result<Vec<Trial>, Error> {
        Ok(self.inquiry(who, &[])?.recent())
    }
}
