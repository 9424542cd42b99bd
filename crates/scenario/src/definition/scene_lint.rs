//! The mistakes in scenes that show without playing them.

use fatima_knowledge_base::{Diagnostic, Lint, Place, Registry, nearest};
use fatima_wfn::listing::listing;
use fatima_wfn::{Hasher, Name, NameError, NameErrorKind, excerpt};
use indexmap::{IndexMap, IndexSet};

use crate::{Beat, BeatKind, Definition, Scene};

impl Definition {
    /// What keeps the scenes from being played.
    pub(crate) fn scene_errors(&self) -> Vec<Diagnostic> {
        let mut checker = Checker {
            definition: self,
            scenes: IndexMap::default(),
            characters: self.roles.iter().map(|role| role.handle()).collect(),
            errors: Vec::new(),
            reported: IndexSet::default(),
        };
        for (position, scene) in self.scenes.iter().enumerate() {
            if checker.scenes.insert(scene.name(), scene).is_some() {
                let place = Place::new("scenes").at(position).at("name");
                let message = format!("there are two scenes called `{}`", scene.name());
                checker.error("duplicate-scene", place, message, "give each its own name");
            }
        }
        for (position, scene) in self.scenes.iter().enumerate() {
            checker.beats(&Place::new("scenes").at(position).at("beats"), scene.beats(), scene);
        }
        if let Some(opening) = self.opening.as_ref().filter(|opening| !opening.is_nil()) {
            checker.call(Place::new("opening"), opening.head(), &[]);
        }
        checker.errors
    }

    /// A warning for each doubtful condition, blank and effect in the scenes.
    pub(crate) fn lint_scenes(&self, registry: &Registry) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (position, scene) in self.scenes.iter().enumerate() {
            let above = Lint::new(registry, &scene.role_variables());
            let list = Place::new("scenes").at(position).at("beats");
            lint_beats(&list, scene.beats(), &above, registry, &mut found);
        }
        found
    }

    /// The scene that is called `name`, if it takes a cast of this size.
    pub(crate) fn check_call<'s>(
        name: &Name,
        scene: Option<&'s Scene>,
        cast_size: usize,
        known: impl Iterator<Item = &'s Name> + Clone,
    ) -> Result<&'s Scene, NameError> {
        let Some(scene) = scene else {
            let hint = match nearest(name, known.clone()) {
                Some(close) => format!("did you mean `{close}`?"),
                None if known.clone().next().is_none() => "the story has no scenes".to_owned(),
                None => format!("the scenes are {}", listing(known, 12)),
            };
            return Err(NameError::new(
                format!("there is no scene called `{}`", excerpt(name)),
                hint,
            )
            .of_kind(NameErrorKind::NotFound));
        };
        let roles = scene.roles().len();
        if roles != cast_size {
            let message = format!("`{name}` has {roles} role(s), and is given {cast_size}");
            return Err(NameError::new(message, format!("the scene is `{}`", scene.heading())));
        }
        Ok(scene)
    }
}

fn lint_beats(
    list: &Place,
    beats: &[Beat],
    above: &Lint,
    registry: &Registry,
    found: &mut Vec<Diagnostic>,
) {
    for (position, beat) in beats.iter().enumerate() {
        let place = list.at(position);
        let mut lint = above.clone();
        lint.conditions(&place.at("conditions"), beat.conditions());
        if let Some((variable, _)) = beat.capture() {
            lint.bind(variable);
        }
        for formula in beat.spoken().into_iter().flat_map(|line| line.quoted_beliefs()) {
            lint.expression(&place.at(beat.words_key()), formula);
        }
        if let Some(listener) = beat.listener() {
            lint.output(&place.at("to"), listener);
        }
        match beat.kind() {
            BeatKind::Action { action, .. } => lint.output(&place.at("action"), action),
            BeatKind::Set(effect) => effect.lint(&place.at("set"), registry, &mut lint),
            BeatKind::Go(call) => lint.output(&place.at("go"), call),
            _ => {}
        }
        found.extend(lint.take_findings());
        if !beat.followers().is_empty() {
            lint_beats(&place.at("then"), beat.followers(), &lint, registry, found);
        }
    }
}

impl Beat {
    /// The key under which a document has its words.
    pub(crate) fn words_key(&self) -> &'static str {
        match self.kind() {
            BeatKind::Choice => "choice",
            BeatKind::Narration => "narration",
            _ => "text",
        }
    }

    /// Whether a role says or does anything in these beats, and so must be a character.
    fn any_by(beats: &[Beat], role: &Name) -> bool {
        beats
            .iter()
            .any(|beat| beat.speaker() == Some(role) || Beat::any_by(beat.followers(), role))
    }
}

struct Checker<'c> {
    definition: &'c Definition,
    scenes: IndexMap<&'c Name, &'c Scene, Hasher>,
    characters: IndexSet<&'c Name, Hasher>,
    errors: Vec<Diagnostic>,
    /// The unknown names that have an error already. `-` stands for the missing player.
    reported: IndexSet<Name, Hasher>,
}

impl Checker<'_> {
    fn error(&mut self, code: &'static str, place: Place, message: String, hint: &str) {
        self.errors.push(Diagnostic::error(code, place, message).with_hint(hint));
    }

    fn beats(&mut self, list: &Place, beats: &[Beat], scene: &Scene) {
        let mut position = 0;
        for group in Beat::groups(beats) {
            if group[0].is_alternative() {
                let message = "there is no line before this `or` for it to be an alternative to";
                let hint = "line `or` up with the line that it replaces; choices need no `or`";
                self.error("bad-alternative", list.at(position), message.to_owned(), hint);
            }
            for beat in group {
                self.beat(&list.at(position), beat, scene);
                position += 1;
            }
        }
    }

    fn beat(&mut self, place: &Place, beat: &Beat, scene: &Scene) {
        if let Some(speaker) = beat.speaker() {
            self.character(place.at("speaker"), speaker, scene.roles());
        }
        match beat.kind() {
            BeatKind::Line(_) | BeatKind::Choice => {
                let named = beat.listener().filter(|who| !who.is_variable() && !who.is_nil());
                if let Some(who) = named {
                    self.character(place.at("to"), who, scene.roles());
                }
            }
            BeatKind::Go(call) => self.call(place.at("go"), call.head(), call.args()),
            _ => {}
        }
        let needs_player = *beat.kind() == BeatKind::Choice && self.definition.player.is_none();
        if needs_player && self.reported.insert(Name::NIL) {
            let message = "this is a choice for the player, and the story has no player".to_owned();
            self.error("no-player", place.clone(), message, "name one, as in `player You`");
        }
        if beat.spoken().is_none() && (beat.is_once() || !beat.followers().is_empty()) {
            let message = "only `when` can stand under `set`, `go` or `end`".to_owned();
            self.error("bad-beat", place.clone(), message, "put it under a line or a choice");
        }
        if !beat.followers().is_empty() {
            self.beats(&place.at("then"), beat.followers(), scene);
        }
    }

    fn character(&mut self, place: Place, who: &Name, roles: &[Name]) {
        let is_role = |variable: &str| roles.iter().any(|role| role.as_symbol() == Some(variable));
        let is_known = self.characters.contains(who) || who.as_variable().is_some_and(is_role);
        if is_known || !self.reported.insert(who.clone()) {
            return;
        }
        let hint = match nearest(who, roles.iter().chain(self.characters.iter().copied())) {
            _ if *who == fatima_wfn::symbol!("or") => {
                "name the speaker after `or`, as in `or Ann: Hello.`".to_owned()
            }
            Some(close) => format!("did you mean `{close}`?"),
            None if who.as_symbol().is_none() || who.is_self() => {
                "name a character, or a role of this scene".to_owned()
            }
            None => format!("add `character {who}`, or make it a role of this scene"),
        };
        let message = format!("there is no character or role called `{}`", excerpt(who));
        self.error("unknown-character", place, message, &hint);
    }

    fn call(&mut self, place: Place, name: &Name, cast: &[Name]) {
        let scene = self.scenes.get(name).copied();
        match Definition::check_call(name, scene, cast.len(), self.scenes.keys().copied()) {
            Ok(scene) => {
                for (role, who) in scene.role_variables().iter().zip(cast) {
                    let is_known =
                        who.is_variable() || who.is_self() || self.characters.contains(who);
                    if !is_known && Beat::any_by(scene.beats(), role) {
                        self.character(place.clone(), who, &[]);
                    }
                }
            }
            Err(error) => self.errors.push(Diagnostic::refused("unknown-scene", place, &error)),
        }
    }
}
