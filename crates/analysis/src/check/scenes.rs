//! Scenes that are never reached, and lines in them that are never said.

use fatima_knowledge_base::{Condition, Diagnostic, Place};
use fatima_scenario::{Beat, BeatKind, Role, Scene};
use fatima_wfn::{Hasher, Name, excerpt};
use indexmap::{IndexMap, IndexSet};

use super::findings::{FEW, Findings, listed};
use super::spelling::Speller;
use super::survey::Survey;

pub(super) fn unreached(survey: &Survey, findings: &mut Findings) {
    let definition = survey.definition;
    let scenes: IndexMap<&Name, &Scene, Hasher> =
        definition.scenes.iter().map(|scene| (scene.name(), scene)).collect();
    if scenes.is_empty() {
        return;
    }
    let mut pending: Vec<&Name> =
        definition.opening_scene().map(|at| definition.scenes[at].name()).into_iter().collect();
    let mut speller = Speller::new();
    for (place, action) in survey.placed_actions() {
        let Some(call) = Scene::begun_by(action).filter(|call| !call.is_variable()) else {
            continue;
        };
        let known = scenes.get(call.head());
        let (message, hint) = match known.map(|scene| scene.roles().len()) {
            Some(roles) if roles == call.args().len() => (None, String::new()),
            Some(roles) => (
                Some(format!("`{}` has {roles} role(s), so this never begins it", call.head())),
                "give somebody for each role".to_owned(),
            ),
            None => (
                Some(format!(
                    "there is no scene called `{}`, so this begins nothing",
                    excerpt(call.head())
                )),
                speller.suggest(call.head(), scenes.keys().copied()).map_or(
                    format!("the scenes are {}", listed(scenes.keys())),
                    |close| {
                        pending.push(close);
                        format!("did you mean `{close}`?")
                    },
                ),
            ),
        };
        if let Some(message) = message.filter(|_| !survey.gaps.mention(call.head())) {
            findings
                .add(Diagnostic::warning("unknown-scene", place.clone(), message).with_hint(hint));
        }
        pending.extend((!place.as_str().starts_with("/scenes")).then_some(call.head()));
    }
    let by_game = definition.supplied.iter().filter_map(Scene::begun_by).map(Name::head);
    pending.extend(by_game);
    let begins_any = survey.actions().filter_map(Scene::begun_by).any(Name::is_variable);
    // With no way in at all, the scenes are there for a game to begin.
    if begins_any
        || pending.iter().any(|name| name.is_wildcard())
        || pending.is_empty() && definition.player.is_none()
    {
        return;
    }
    pending.extend(scenes.keys().filter(|name| survey.gaps.mention(name)));

    let mut reached: IndexSet<&Name, Hasher> = IndexSet::default();
    let mut is_any_unknown = false;
    while let Some(name) = pending.pop() {
        match scenes.get(name) {
            Some(scene) if reached.insert(name) => destinations(scene.beats(), &mut pending),
            Some(_) => {}
            None => is_any_unknown = true,
        }
    }
    // A misspelt `go` has its own error, and may be all that keeps a scene from being reached.
    if is_any_unknown || survey.gaps.mention(&fatima_wfn::symbol!("player")) {
        return;
    }
    let unreached: Vec<(usize, &Scene)> = definition
        .scenes
        .iter()
        .enumerate()
        .filter(|(_, scene)| !reached.contains(scene.name()))
        .collect();
    for (position, scene) in &unreached {
        let name = scene.name();
        let place = Place::new("scenes").at(position).at("name");
        let warning = Diagnostic::warning(
            "unreachable-scene",
            place,
            format!("the scene `{name}` is never reached"),
        );
        let hint = format!(
            "lead there with `go {name}`; if the game begins it, list `Begin({name})` under `supplied`"
        );
        // Many are folded into one finding, as if they were all about the same thing.
        let subject = if unreached.len() > 4 * FEW { Name::NIL } else { (*name).clone() };
        findings.add_for(&subject, warning.with_hint(hint));
    }
}

/// Adds the scenes that some beats go on with or begin.
fn destinations<'b>(beats: &'b [Beat], found: &mut Vec<&'b Name>) {
    for beat in beats {
        match beat.kind() {
            BeatKind::Go(call) => found.push(call.head()),
            BeatKind::Action { action, .. } => {
                found.extend(Scene::begun_by(action).map(Name::head))
            }
            _ => {}
        }
        destinations(beat.followers(), found);
    }
}

pub(super) fn dead_lines(survey: &Survey, findings: &mut Findings) {
    let roles = survey.definition.roles.iter().map(|role| (role.handle(), role)).collect();
    let mut judge = Judge { survey, findings, roles };
    for (position, scene) in survey.definition.scenes.iter().enumerate() {
        judge.beats(&Place::new("scenes").at(position).at("beats"), scene.beats());
    }
}

struct Judge<'j, 'f> {
    survey: &'j Survey<'j>,
    findings: &'j mut Findings<'f>,
    roles: IndexMap<&'j Name, &'j Role, Hasher>,
}

impl Judge<'_, '_> {
    fn warn(&mut self, place: Place, message: String, hint: String) {
        let warning = Diagnostic::warning("unsaid-line", place.clone(), message);
        self.findings.add_for(place, warning.with_hint(hint));
    }

    /// Checks some beats, and says whether the story always leaves them by `go` or `end`.
    fn beats(&mut self, list: &Place, beats: &[Beat]) -> bool {
        let mut position = 0;
        for group in Beat::groups(beats) {
            let mut all_leave = true;
            for (offset, beat) in group.iter().enumerate() {
                let place = || list.at(position + offset);
                let is_jump = matches!(beat.kind(), BeatKind::Go(_) | BeatKind::End);
                all_leave &= is_jump
                    || !beat.followers().is_empty()
                        && self.beats(&place().at("then"), beat.followers());
                if let Some((message, hint)) =
                    contradiction(beat).or_else(|| self.outranked(beat, group))
                {
                    let is_damaged = (position..position + group.len())
                        .any(|at| self.survey.gaps.is_within(&list.at(at)));
                    if !is_damaged {
                        self.warn(place(), message, hint);
                    }
                }
            }
            let is_certain = |(offset, beat)| {
                self.is_always_available(beat)
                    && !self.survey.gaps.is_within(&list.at(position + offset))
            };
            let leaves = all_leave && group.iter().enumerate().any(is_certain);
            position += group.len();
            if leaves && position < beats.len() {
                let message =
                    "this is never reached: the story always leaves before it, by `go` or `end`"
                        .to_owned();
                self.warn(
                    list.at(position),
                    message,
                    "move it up, or give the `go` or `end` a `when`".to_owned(),
                );
            }
            if leaves {
                return true;
            }
        }
        false
    }

    fn is_always_available(&self, beat: &Beat) -> bool {
        let is_offstage =
            beat.speaker().and_then(|who| self.roles.get(who)).is_some_and(|role| role.offstage);
        beat.conditions().list().is_empty() && !beat.is_once() && !is_offstage
    }

    /// A line in a style that its speaker never favours loses to any plain one that is always there.
    fn outranked(&self, beat: &Beat, group: &[Beat]) -> Option<(String, String)> {
        let style = beat.spoken()?.style();
        let speaker = beat.speaker()?;
        let definition = self.survey.definition;
        // The player is offered all of its own.
        let may_be_player = definition.player.as_ref().is_some_and(|player| {
            speaker == player || speaker.is_variable() && self.is_ever_cast(player)
        });
        if style.is_nil()
            || !beat.conditions().list().is_empty()
            || may_be_player
            || self.survey.gaps.mention(style)
        {
            return None;
        }
        let is_plain = |other: &&Beat| other.spoken().is_some_and(|line| line.style().is_nil());
        let is_sure = |other: &&Beat| {
            self.is_always_available(other)
                && other.speaker().is_none_or(|who| who == speaker || !who.is_variable())
        };
        let winner = group.iter().filter(is_plain).find(is_sure)?;
        let favours = |set: &usize| {
            let set = &definition.rule_sets[*set];
            let by_em = set.em.iter().flat_map(|em| em.styles()).any(|own| own.style() == style);
            by_em || set.rules.styles.iter().any(|rule| rule.style() == style)
        };
        let is_favoured = match self.roles.get(speaker) {
            Some(role) => role.rule_sets.iter().any(favours),
            None => (0..definition.rule_sets.len()).any(|set| favours(&set)),
        };
        let who =
            self.roles.get(speaker).map_or("a character".to_owned(), |role| role.name.to_string());
        let known =
            definition.rule_sets.iter().flat_map(|set| &set.rules.styles).map(|rule| rule.style());
        let hint = match (!is_favoured).then(|| {
            Speller::new()
                .suggest_typo(style, known.filter(|own| *own != style).collect::<Vec<_>>())
        })? {
            Some(close) => format!("did you mean `~{close}`?"),
            None => format!("write `speak {style} when …` under {who}, or give this line a `when`"),
        };
        Some((
            format!(
                "this line can never win: nothing favours `{style}`, so `{}` always comes first",
                excerpt(winner)
            ),
            hint,
        ))
    }

    /// Whether a `go` or a `Begin` gives somebody a role, as far as can be told without playing.
    fn is_ever_cast(&self, who: &Name) -> bool {
        let calls = self.survey.beats.iter().filter_map(|(_, beat)| {
            if let BeatKind::Go(call) = beat.kind() { Some(call) } else { None }
        });
        let mut calls = calls.chain(self.survey.actions().filter_map(Scene::begun_by));
        calls.any(|call| {
            call.args().iter().any(|given| given == who || given.is_variable() || given.is_self())
        })
    }
}

/// A beat that needs both a condition and its negation.
fn contradiction(beat: &Beat) -> Option<(String, String)> {
    let conditions = beat.conditions().list();
    let is_denied = |condition: &&Condition| {
        let denial = format!("not {condition}").to_lowercase();
        conditions
            .iter()
            .any(|other| !other.is_comparison() && other.to_string().to_lowercase() == denial)
    };
    let both = conditions.iter().filter(|_| conditions.len() > 1).find(is_denied)?;
    Some((
        format!("this can never be said: it needs `{0}` and also `not {0}`", excerpt(both)),
        "take one of them out".to_owned(),
    ))
}
