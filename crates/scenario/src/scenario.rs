//! The scenario's own interface. Each call that can change it runs on a [`Stage`].

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;

use fatima_dialogue::Dialogue;
use fatima_expression::Face;
use fatima_hear::Listener;
use fatima_knowledge_base::{Oracle, Registry, Rng};
use fatima_rpc::{Character, Data, Date, Decision, Journal, Masks, Rules};
use fatima_wfn::{Event, IntoEvent, IntoName, Name, Time};
use fatima_world_model::WorldModel;

use crate::cast::Cast;
use crate::ending::Outlook;
use crate::scene::graph::SceneGraph;
use crate::stage::{EffectSubject, Stage};
use crate::state::{
    Conversations, Fixed, Progress, Purpose, Record, Situation, SpokenLine, Timers,
};
use crate::{Definition, Error, Happening};

/// Characters who share a world. A clone shares the rules, and nothing that can change.
///
/// ```
/// use fatima_rpc::{Character, Rules};
/// use fatima_scenario::Scenario;
/// use fatima_world_model::{Effect, EffectRule, WorldModel};
///
/// let giving = EffectRule::on("Event(Action-End, *, Give([thing]), [taker])")?
///     .then(Effect::new("Owner([thing])", "[taker]")?);
/// let mut scenario = Scenario::new("Gifts", WorldModel::new([giving], []));
/// let rules = Rules::builder().build();
/// scenario.join(Character::new("Ann", &rules)?)?;
/// scenario.join(Character::new("Bo", &rules)?)?;
///
/// scenario.act("Ann", "Give(Ring)", "Bo")?;
/// assert_eq!(scenario.character_mut("Bo")?.ask("Owner(Ring)")?, Some("Bo".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors in play
/// A call that *plays* has characters perceive, decide or grow older, and applies the effects of
/// what happens. Any such call can fail in these ways, and then changes nothing for anybody:
///
/// - [`Error::Character`] if a rule or a component of one character fails, or the call passes its
///   [limit of work](Self::set_work_limit).
/// - [`Error::Refused`] if too many delayed effects are waiting or a scene loops without a word
///   (`Limit`), if an effect would fall due after the last tick (`OutOfRange`), or if an action, an
///   effect or the cast of a scene cannot be made of what the rules give.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) fixed: Arc<Fixed>,
    pub(crate) cast: Cast,
    pub(crate) progress: Progress,
    pub(crate) timers: Timers,
    pub(crate) conversations: Conversations,
    pub(crate) latest_lines: Vec<SpokenLine>,
    pub(crate) host: Host,
    /// Empty between calls; kept for its memory.
    pub(crate) journal: Journal,
}

/// By the handle of each character whose face has been asked for.
type Faces = BTreeMap<Name, Box<(Face, Masks)>>;

/// Builds a scenario from a document, and gives its warnings too; or else gives its errors.
type Reader = dyn Fn(&Data) -> Result<(Scenario, Vec<String>), String> + Send + Sync;

/// What the program around a scenario has set up. A save holds none of it, and a load keeps it.
#[derive(Clone, Default)]
pub(crate) struct Host {
    /// What has happened during [`Scenario::report`].
    pub(crate) reported: Option<Vec<Happening>>,
    /// What has been tried, while [`Scenario::set_recording`] is on.
    pub(crate) record: Option<Record>,
    /// What looking ahead last found. Anything that changes the scenario drops it.
    pub(crate) outlook: Option<Outlook>,
    /// The most bytes that a binary save in a request may unpack to, if not the usual.
    pub(crate) unpacking_limit: Option<usize>,
    /// What [`Scenario::set_work_limit`] was last given.
    pub(crate) work_limit: Option<NonZeroU64>,
    /// What [`Scenario::set_listener`] was last given.
    pub(crate) listener: Listener,
    /// The faces that [`Scenario::face`] moves. A load drops them.
    pub(crate) faces: Faces,
    pub(crate) reader: Option<Arc<Reader>>,
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").finish_non_exhaustive()
    }
}

impl Scenario {
    /// An empty scene with paper semantics, for characters built in code to [join](Self::join).
    pub fn new(name: &str, world: WorldModel) -> Scenario {
        let definition = Definition {
            name: name.to_owned(),
            world: world.rules().to_vec(),
            timeouts: world.timeouts().to_vec(),
            ..Definition::default()
        };
        let registry = Rules::standard_registry();
        let world = Arc::new(world.compiled_with(&registry));
        let dialogue = Arc::default();
        let scenes = SceneGraph::default();
        Scenario::assemble(
            Fixed::new(definition, registry, world, dialogue, scenes, Vec::new()),
            Cast::default(),
        )
    }

    pub(crate) fn assemble(fixed: impl Into<Arc<Fixed>>, mut cast: Cast) -> Scenario {
        cast.fill_places();
        let fixed = fixed.into();
        let mut scenario = Scenario {
            timers: Timers::new(fixed.world.timeouts().len()),
            fixed,
            cast,
            progress: Progress::default(),
            conversations: Conversations::default(),
            latest_lines: Vec::new(),
            host: Host::default(),
            journal: Journal::default(),
        };
        scenario.set_seed(0);
        scenario
    }

    /// Restarts every random choice from a seed. The same seed gives the same story everywhere.
    pub fn set_seed(&mut self, seed: u64) {
        self.host.outlook = None;
        self.progress.seed = seed;
        self.progress.rng = Rng::derived(seed, &Name::WILDCARD);
        for (handle, character) in self.cast.members.keys().zip(&mut self.cast.characters) {
            character.state_mut().rng = Rng::derived(seed, handle);
        }
    }

    /// Lets an oracle decide every random choice of those now in the cast, and of the world.
    pub fn consult_oracle(&mut self, oracle: &Arc<dyn Oracle>) {
        let own = self.cast.characters.iter_mut().map(|character| &mut character.state_mut().rng);
        own.chain([&mut self.progress.rng]).for_each(|rng| rng.consult(oracle.clone()));
    }

    /// Has the turn loop report each character's reasons before it decides. Off by default.
    pub fn set_explaining(&mut self, explaining: bool) {
        self.progress.explaining = explaining;
    }

    /// Limits the solver's steps in one call, such as a round or a tick, over all characters and
    /// events. By default only each question and each event has a limit.
    pub fn set_work_limit(&mut self, steps: Option<NonZeroU64>) {
        self.host.work_limit = steps;
        self.journal.set_work_limit(steps);
    }

    /// The rules that a character with these rule sets, given by position, would have, apart from
    /// Hap, Em and the mood machine.
    pub fn rules_of(&self, rule_sets: &[usize]) -> Rules {
        let Fixed { definition, registry, dialogue, world, .. } = &*self.fixed;
        definition.rules_builder(rule_sets, registry, dialogue, world).build()
    }

    /// The solver's steps in all its calls that succeeded, as a measure of the time that they took.
    #[doc(hidden)]
    pub fn steps_taken(&self) -> u64 {
        self.journal.kept_steps()
    }

    /// The seed that the scenario's random choices began from.
    pub fn seed(&self) -> u64 {
        self.progress.seed
    }

    /// The definition that the scenario was built from. One made by [`new`](Self::new) has only its
    /// name and its world.
    pub fn definition(&self) -> &Definition {
        &self.fixed.definition
    }

    /// The meta-beliefs that the scenario's rules can use.
    pub fn registry(&self) -> &Registry {
        &self.fixed.registry
    }

    /// Every line that can be said: those of the definition, and then those of its scenes. A
    /// [`Deed`](crate::Deed) and a [`Choice`](crate::Choice) refer to a line by its position here.
    pub fn dialogue(&self) -> &Dialogue {
        &self.fixed.dialogue
    }

    /// The world model, which has the effects of actions and the timeouts.
    pub fn world(&self) -> &WorldModel {
        &self.fixed.world
    }

    /// The time that has passed since the story began.
    pub fn now(&self) -> Time {
        self.progress.now
    }

    /// The day and the time of day on its [clock](Definition::story_clock).
    pub fn date(&self) -> Date {
        self.fixed.clock.date(self.now())
    }

    /// The handle and character of each who is in the scene, in turn order.
    pub fn characters(&self) -> impl Iterator<Item = (&Name, &Character)> {
        self.cast.present().map(|at| (self.cast.handle(at), &self.cast.characters[at]))
    }

    /// The character with this handle, whether or not it is in the scene.
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if there is no such character.
    pub fn character(&self, who: impl IntoName) -> Result<&Character, Error> {
        Ok(&self.cast.characters[self.cast.position(&who.into_name()?)?])
    }

    /// The position, among the definition's roles, of the one whose rules a character has.
    pub fn role_of(&self, who: &Name) -> Option<usize> {
        self.cast.members.get(who)?.role
    }

    /// The character with this handle, to tell it something or ask it directly. Nobody else
    /// perceives what is done this way, and it is in no [report](Self::report).
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if there is no such character.
    pub fn character_mut(&mut self, who: impl IntoName) -> Result<&mut Character, Error> {
        let at = self.cast.position(&who.into_name()?)?;
        self.host.outlook = None;
        Ok(&mut self.cast.characters[at])
    }

    /// Everyone in the scene perceives an event. It has no effects.
    ///
    /// # Errors
    /// [`Error::Refused`] if what is given is no event. Otherwise as for any call that
    /// [plays](Scenario#errors-in-play).
    pub fn perceive(&mut self, event: impl IntoEvent) -> Result<(), Error> {
        let event = event.into_event()?;
        self.atomically(None, |stage| stage.announce(event))
    }

    /// Only these characters perceive an event, each once. It has no effects.
    ///
    /// # Errors
    /// [`Error::Refused`] if what is given is no event, or a witness is unknown (`NotFound`).
    /// Otherwise as for any call that [plays](Scenario#errors-in-play).
    pub fn perceive_by(
        &mut self,
        witnesses: impl IntoIterator<Item = impl IntoName>,
        event: impl IntoEvent,
    ) -> Result<(), Error> {
        let event = event.into_event()?;
        let positions = witnesses.into_iter().map(|who| self.cast.position(&who.into_name()?));
        let mut positions = positions.collect::<Result<Vec<usize>, _>>()?;
        positions.sort_unstable();
        positions.dedup();
        self.atomically(None, |stage| {
            stage.note(|| Happening::Announced(event.clone()));
            stage.show(positions, &event)
        })
    }

    /// A character does something: its witnesses perceive the `Action-End`, then its effects apply.
    /// Those are everyone in the scene or, if there are places, those who are awake in its place.
    /// An action that [takes time](crate::Timing) only starts, and ends as time passes.
    ///
    /// # Errors
    /// [`Error::Refused`] if there is no such character (`NotFound`), or it is not in the scene
    /// (`Invalid`); and in a town, for a `Go` to an unknown place (`NotFound`) or a `Recount` or
    /// `Claim` that cannot be told. Otherwise as for any call that
    /// [plays](Scenario#errors-in-play).
    pub fn act(
        &mut self,
        who: impl IntoName,
        action: impl IntoName,
        target: impl IntoName,
    ) -> Result<(), Error> {
        self.direct(&who.into_name()?, &action.into_name()?, &target.into_name()?, None)
    }

    /// The game has a character do something, perhaps before witnesses whom it names by position.
    #[inline]
    pub(crate) fn direct(
        &mut self,
        who: &Name,
        action: &Name,
        target: &Name,
        witnesses: Option<Vec<usize>>,
    ) -> Result<(), Error> {
        let at = self.cast.actor(who)?;
        let actor = self.cast.characters[at].name();
        let action = action.with_self(actor)?;
        let target = target.with_self(actor)?;
        if self.cast.places.are_kept() {
            self.situation().check_in_town(at, &action, &target, witnesses.is_some())?;
            if self.cast.goes_nowhere(at, &action) {
                return Ok(());
            }
        }
        self.atomically(None, |stage| {
            stage.named_witnesses = witnesses;
            stage.direct(at, action, target)
        })
    }

    /// Everyone perceives an event of any kind and subject, and then its effects, whose number this
    /// gives. The C# toolkit's routes need this.
    #[doc(hidden)]
    pub fn enact(&mut self, event: &Event, subject: EffectSubject) -> Result<usize, Error> {
        self.atomically(None, |stage| {
            stage.note(|| Happening::Announced(event.clone()));
            stage.enact_with(event, subject)
        })
    }

    /// What a character would like to do, on one layer or on all, best first. Unlike asking the
    /// [character](Self::character_mut) itself, this can be [reported](Self::report).
    ///
    /// While it is doing something, `Busy(action)` takes the place of what its rules give.
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if there is no such character, and [`Error::Character`] if
    /// one of its rules or plans fails.
    pub fn decide(
        &mut self,
        who: impl IntoName,
        layer: Option<&Name>,
    ) -> Result<Vec<Decision>, Error> {
        self.decide_and(&who.into_name()?, layer, |_, decisions| Ok(decisions))
    }

    /// Has a character decide, and makes something of that within the same call.
    #[inline]
    pub(crate) fn decide_and<T>(
        &mut self,
        who: &Name,
        layer: Option<&Name>,
        make: impl FnOnce(&Character, Vec<Decision>) -> Result<T, fatima_rpc::Error>,
    ) -> Result<T, Error> {
        let at = self.cast.position(who)?;
        self.atomically(None, |stage| {
            if let Some(record) = &mut stage.record {
                record.purpose = Purpose::Decisions(stage.cast.handle(at).clone());
            }
            let decisions = stage.decide(at, layer, |me| me.decide(layer))?;
            stage.with(at, |me| make(me.character(), decisions))
        })
    }

    /// Has a character [give up](Character::cancel) its action in progress, or all that
    /// [take time](crate::Timing), and says whether it had one. Nobody perceives an event.
    ///
    /// # Errors
    /// [`Error::Refused`] (`NotFound`) if there is no such character.
    pub fn cancel(&mut self, who: impl IntoName) -> Result<bool, Error> {
        self.with_one(&who.into_name()?, |me| Ok(me.cancel()))
    }

    /// A call that changes only one character.
    #[inline]
    pub(crate) fn with_one<T>(
        &mut self,
        who: &Name,
        change: impl FnOnce(&mut fatima_rpc::Transaction) -> Result<T, fatima_rpc::Error>,
    ) -> Result<T, Error> {
        let at = self.cast.position(who)?;
        self.atomically(None, |stage| {
            let result = stage.with(at, change)?;
            stage.note_stirrings(at);
            Ok(result)
        })
    }

    /// Lets whole ticks pass for everyone, and fires the timers that fall due.
    ///
    /// # Errors
    /// [`Error::Refused`] (`OutOfRange`) if the clock would pass its last tick. Otherwise as for
    /// any call that [plays](Scenario#errors-in-play).
    pub fn tick(&mut self, ticks: u64) -> Result<(), Error> {
        self.advance(Time::ticks(ticks))
    }

    /// Lets any span of time pass for everyone, such as a frame's fraction of a tick, and fires the
    /// timers that fall due.
    ///
    /// # Errors
    /// [`Error::Refused`] (`OutOfRange`) if the clock would pass its last tick. Otherwise as for
    /// any call that [plays](Scenario#errors-in-play).
    pub fn advance(&mut self, span: Time) -> Result<(), Error> {
        self.journal.put_off_upkeep();
        let advanced = self.atomically(None, |stage| stage.advance(span));
        self.journal.finish_upkeep(&mut self.cast.characters);
        advanced
    }

    pub(crate) fn situation(&self) -> Situation<'_> {
        Situation { fixed: &self.fixed, cast: &self.cast, conversations: &self.conversations }
    }

    /// Plays [atomically](Self::atomically), and gives what happened.
    pub(crate) fn logged(
        &mut self,
        play: impl FnOnce(&mut Stage) -> Result<(), Error>,
    ) -> Result<Vec<Happening>, Error> {
        let mut log = Vec::new();
        self.atomically(Some(&mut log), play)?;
        self.note_latest_lines(&log);
        Ok(log)
    }

    /// Plays one call on a stage. If it fails, every part of the scenario takes its changes back.
    #[inline]
    pub(crate) fn atomically<T>(
        &mut self,
        log: Option<&mut Vec<Happening>>,
        play: impl FnOnce(&mut Stage) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Scenario { fixed, cast, progress, timers, conversations, host, journal, .. } = self;
        host.outlook = None;
        let before = progress.clone();
        let reported_before = host.reported.as_ref().map_or(0, Vec::len);
        // The record reads the trials of this call alone, so it needs a log apart from any report.
        let mut for_record = Vec::new();
        let mut own_log = log.or(host.record.is_some().then_some(&mut for_record));
        let log = own_log.as_deref_mut().or(host.reported.as_mut());
        let result = play(&mut Stage {
            fixed,
            cast,
            progress,
            timers,
            conversations,
            journal,
            log,
            record: host.record.as_mut(),
            named_witnesses: None,
            is_scripted: false,
            errands: None,
        });
        if let Some(record) = &mut host.record {
            let kept = own_log.as_deref().filter(|_| result.is_ok());
            record.close(kept.map_or(&[], Vec::as_slice), progress.now);
        }
        if result.is_ok() {
            journal.clear();
            timers.keep();
            conversations.keep();
            cast.keep_moves();
            if let Some((reported, own_log)) = host.reported.as_mut().zip(own_log) {
                reported.extend_from_slice(own_log);
            }
        } else {
            journal.roll_back(&mut cast.characters);
            timers.roll_back();
            conversations.roll_back();
            cast.undo_moves();
            *progress = before;
            if let Some(reported) = &mut host.reported {
                reported.truncate(reported_before);
            }
        }
        result
    }
}
