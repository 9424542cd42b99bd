//! The woggles' bodies and their world: how long actions take, and what comes of them.

use fatima::em::Occasion;
use fatima::hap::Outcome::{Failure, Success};
use fatima::hap::{Action, Happening, Library};
use fatima::{Event, Name, Time};

use crate::Outcome;
use crate::minds::{self, CAST, PLACES};
use crate::woggle::Woggle;

struct Doing {
    action: Action,
    deed: String,
    ticks_left: u32,
    is_paused: bool,
}

struct Body {
    at: Name,
    energy: i32,
    boredom: i32,
    /// It will not fight before this tick.
    parted_until: u64,
    doing: Vec<Doing>,
}

impl Body {
    /// What an onlooker would say that it is doing.
    fn main_deed(&self) -> Option<&Doing> {
        self.doing.iter().find(|it| !it.is_paused && !["Blink", "Turn"].contains(&&*it.deed))
    }
}

pub(crate) struct World {
    woggles: Vec<Woggle>,
    bodies: Vec<Body>,
    tick: u64,
    log: Vec<String>,
}

/// The ticks that a deed takes, and the energy.
fn cost(deed: &str) -> (u32, i32) {
    match deed {
        "Go" => (3, 3),
        "Invite" => (5, 0),
        "Jump" | "Turn" => (4, 7),
        "Shove" => (3, 4),
        "Sniff" | "Cower" | "Part" => (2, 1),
        "Sleep" => (20, -100),
        _ => (1, 0),
    }
}

impl World {
    pub(crate) fn new(seed: u64) -> Outcome<World> {
        let registry = minds::registry()?;
        let library = Library::new(&registry, minds::behaviours()?)?;
        let (mut woggles, mut bodies) = (Vec::new(), Vec::new());
        for (temper, place) in CAST.iter().zip(PLACES) {
            woggles.push(Woggle::new(temper, &registry, &library, seed)?);
            let (at, doing) = (place.parse()?, Vec::new());
            bodies.push(Body { at, energy: 100, boredom: 0, parted_until: 0, doing });
        }
        Ok(World { woggles, bodies, tick: 0, log: Vec::new() })
    }

    pub(crate) fn woggles(&self) -> impl Iterator<Item = &Woggle> {
        self.woggles.iter()
    }

    /// Lets each woggle sense, think and act, and gives the lines of the log.
    pub(crate) fn tick(&mut self) -> Outcome<Vec<String>> {
        for who in 0..self.woggles.len() {
            self.sense(who)?;
            let (happenings, told) = self.woggles[who].think(Time::ticks(self.tick))?;
            told.into_iter().for_each(|line| self.say(who, line));
            happenings.into_iter().try_for_each(|happening| self.obey(who, happening))?;
        }
        (0..self.woggles.len()).try_for_each(|who| self.act(who))?;
        self.tick += 1;
        Ok(std::mem::take(&mut self.log))
    }

    fn say(&mut self, who: usize, what: impl std::fmt::Display) {
        self.log.push(format!("{:>4}  {:<6} {what}", self.tick, CAST[who].name));
    }

    /// Polls only the sensors that some active goal needs.
    fn sense(&mut self, who: usize) -> Outcome<()> {
        let (Woggle { tree, beliefs, .. }, own) = (&mut self.woggles[who], &self.bodies[who]);
        for sensor in tree.sensors() {
            match sensor.name().as_symbol() {
                Some("Eyes") => {
                    for (name, body) in CAST.iter().map(|temper| temper.name).zip(&self.bodies) {
                        let doing = body.main_deed();
                        beliefs.tell(format!("At({name})"), &body.at)?;
                        beliefs.tell(
                            format!("Doing({name})"),
                            doing.map_or("Nothing", |it| &it.deed),
                        )?;
                        let facing = doing.map(|it| it.action.target.clone()).unwrap_or_default();
                        beliefs.tell(format!("Facing({name})"), facing)?;
                    }
                }
                Some("Body") => {
                    beliefs.tell("Energy(SELF)", own.energy)?;
                    beliefs.tell("Boredom(SELF)", own.boredom)?;
                }
                _ => beliefs.tell("Parted(SELF)", self.tick < own.parted_until)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, who: usize, happening: Happening) -> Outcome<()> {
        let (doing, is_paused) =
            (&mut self.bodies[who].doing, matches!(happening, Happening::Suspended(_)));
        match happening {
            Happening::Started(action) => {
                let deed = action.action.head().to_string();
                let (ticks_left, _) = cost(&deed);
                doing.push(Doing { action: action.clone(), deed, ticks_left, is_paused });
                self.narrate(who, &action)?;
            }
            Happening::Suspended(action) | Happening::Resumed(action) => {
                doing
                    .iter_mut()
                    .filter(|it| it.action.id == action.id)
                    .for_each(|it| it.is_paused = is_paused);
                let verb = if is_paused { "breaks off" } else { "goes back to" };
                self.say(who, format_args!("{verb} {action}"));
            }
            Happening::Cancelled(action) => doing.retain(|it| it.action.id != action.id),
            _ => {}
        }
        Ok(())
    }

    fn narrate(&mut self, who: usize, action: &Action) -> Outcome<()> {
        let Action { target, goals, .. } = action;
        let line = match action.action.head().as_symbol().unwrap_or_default() {
            "Go" => {
                let style = self.woggles[who].style(&action.action, Time::ticks(self.tick))?;
                let verb = style.map_or("walks".to_owned(), |style| style.to_string());
                let why = match goals.iter().find(|goal| goal.head().as_symbol() == Some("Join")) {
                    Some(joining) => format!("to find {}", joining.args()[0]),
                    None => "to explore".to_owned(),
                };
                format!("{verb} to the {} {why}", action.action.args()[0])
            }
            "Invite" => format!("asks {target} to play"),
            "Accept" => format!("says yes to {target}"),
            "Refuse" => format!("turns {target} down"),
            "Jump" => "jumps and turns".to_owned(),
            "Shove" => format!("shoves {target}"),
            "Cower" => "cowers".to_owned(),
            "Part" => "steps between them".to_owned(),
            "Sleep" => "is worn out, and falls asleep".to_owned(),
            _ => return Ok(()),
        };
        self.say(who, line);
        Ok(())
    }

    fn act(&mut self, who: usize) -> Outcome<()> {
        let body = &mut self.bodies[who];
        body.boredom += 1;
        body.doing.iter_mut().filter(|it| !it.is_paused).for_each(|it| it.ticks_left -= 1);
        let done: Vec<Doing> = body.doing.extract_if(.., |it| it.ticks_left == 0).collect();
        for Doing { action, deed, .. } in done {
            let body = &mut self.bodies[who];
            body.energy = (body.energy - cost(&deed).1).clamp(0, 100);
            match &*deed {
                "Go" => body.at = action.action.args()[0].clone(),
                "Jump" | "Sleep" | "Invite" => body.boredom = 0,
                "Part" => self.bodies.iter_mut().for_each(|it| it.parted_until = self.tick + 15),
                "Accept" | "Refuse" => self.answer(who, &action.target, deed == "Accept"),
                _ => {}
            }
            // An invitation that runs its course has had no answer.
            self.woggles[who]
                .tree
                .report(action.id, if deed == "Invite" { Failure } else { Success });
            let event = Event::action(CAST[who].name, &action.action, &action.target)?;
            for witness in 0..self.woggles.len() {
                let felt =
                    self.woggles[witness].feel(Occasion::Event(&event), Time::ticks(self.tick))?;
                felt.into_iter().for_each(|line| self.say(witness, line));
            }
        }
        Ok(())
    }

    /// An answer ends the invitation that it answers.
    fn answer(&mut self, who: usize, asker: &Name, is_yes: bool) {
        let Some(asker) = self.woggles.iter().position(|woggle| woggle.name() == asker) else {
            return;
        };
        let (asked, body) = (self.woggles[who].name().clone(), &mut self.bodies[asker]);
        for invitation in
            body.doing.extract_if(.., |it| it.deed == "Invite" && it.action.target == asked)
        {
            self.woggles[asker]
                .tree
                .report(invitation.action.id, if is_yes { Success } else { Failure });
            body.boredom = 0;
        }
    }
}
