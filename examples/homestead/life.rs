//! The settler's cycle: look, deliberate, and do one atomic action while time passes.

use fatima::knowledge_base::Rng;
use fatima::needs::goals::{Agenda, ByPriority, Goal, Note, Step, Verdict};
use fatima::needs::{Activity, Blueprint, Body, Change, Law, Measure, NameError, Needs};
use fatima::needs::{Physiology, Regulation, Span, When};
use fatima::wfn::symbol;

use crate::memory::Memory;
use crate::mind::{Action, Atom, Mind, NAP, advert, innate_goals};
use crate::world::{Cell, Kind, World};

/// The time of day at which the story opens.
pub(crate) const DAWN: Span = Span::hours(8);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Found(Kind, usize),
    Took(Kind, usize),
    Thought(Note),
}

pub(crate) struct Life {
    pub(crate) world: World,
    pub(crate) needs: Needs,
    pub(crate) memory: Memory,
    pub(crate) agenda: Agenda<Action, Atom>,
    pub(crate) at: Cell,
    pub(crate) heading: usize,
    pub(crate) diary: Vec<(Span, Entry)>,
    /// Each goal that it knows of, with its place if it has one.
    goals: Vec<(Goal, Option<Cell>)>,
    rng: Rng,
}

/// The human preset, but the kidneys slow down in sleep. At an even rate the bladder turns urgent
/// after 6.4 hours, and would end every night early.
fn physiology() -> Result<Physiology, NameError> {
    let flow = |per_hour| Law::Flow { to: symbol!("Bladder"), per_hour, measure: Measure::One };
    let mut blueprint = Blueprint::human();
    for water in blueprint.levels.iter_mut().filter(|level| level.name == symbol!("Water")) {
        water.regulation.retain(|regulation| !matches!(regulation.law, Law::Flow { .. }));
        water.regulation.push(Regulation::new(When::Awake, flow(75.0)));
        water.regulation.push(Regulation::new(When::Asleep, flow(37.5)));
    }
    Physiology::new(blueprint)
}

impl Life {
    pub(crate) fn new(seed: u64, supplies: f64) -> Result<Life, NameError> {
        let mut rng = Rng::resume(seed, 0);
        let world = World::new(&mut rng, supplies);
        Ok(Life {
            needs: Needs::new(&physiology()?, Body::default(), DAWN),
            memory: Memory::blank(),
            agenda: Agenda::default(),
            at: world.things[0].at,
            heading: 0,
            diary: Vec::new(),
            goals: innate_goals()?.into_iter().map(|goal| (goal, None)).collect(),
            world,
            rng,
        })
    }

    /// What has ended it: no energy at all, or a tenth of its weight lost as water.
    pub(crate) fn collapse(&self) -> Option<&'static str> {
        let body = self.needs.body();
        let lost = body.water_litres() - self.needs.level(&symbol!("Water"))? / 1000.0;
        let is_starved = self.needs.level(&symbol!("Energy"))? <= 0.0;
        is_starved.then_some("hunger").or((lost >= 0.1 * body.kg()).then_some("thirst"))
    }

    pub(crate) fn cycle(&mut self) -> Result<(), NameError> {
        let now = self.needs.now();
        for id in self.memory.look(&self.world, self.at, now) {
            let thing = &self.world.things[id];
            self.goals.extend(advert(id, thing)?.map(|goal| (goal, Some(thing.at))));
            self.diary.push((now, Entry::Found(thing.kind, id)));
        }
        let placed = self.goals.iter().map(|(goal, place)| {
            goal.clone().at_distance(place.map_or(0, |place| place.distance(self.at)).into())
        });
        let goals: Vec<Goal> = placed.collect::<Result<_, _>>()?;

        let Life { memory, needs, at, heading, rng, agenda, .. } = self;
        let mind = &mut Mind { memory, needs, at: *at, heading: *heading, rng };
        let mut notes =
            agenda.deliberate(&needs.drives(), &goals, &mut ByPriority::default(), mind);
        let atom = match agenda.next(mind) {
            Step::Act(atom) => Some(atom),
            Step::Failed(note) => {
                notes.push(note);
                None
            }
            Step::Idle => None,
        };
        // A goal that cannot be had is refused in every cycle, which is news only with an outcome.
        let is_refusal =
            |it: &Note| matches!(it.verdict, Verdict::Infeasible | Verdict::Undermines(_));
        if !notes.iter().all(is_refusal) {
            self.diary.extend(notes.into_iter().map(|note| (now, Entry::Thought(note))));
        }
        self.act(atom)
    }

    fn act(&mut self, atom: Option<Atom>) -> Result<(), NameError> {
        let (activity, span) = match atom {
            Some(Atom::Forward) => (Activity::Light, Span::seconds(30)),
            Some(Atom::Left | Atom::Right) => (Activity::Light, Span::seconds(5)),
            Some(Atom::Take(_) | Atom::Void) => (Activity::Light, Span::minutes(3)),
            Some(Atom::Doze | Atom::Rest) => (Activity::Idle, NAP),
            None => (Activity::Idle, Span::minutes(2)),
        };
        self.needs.apply(if atom == Some(Atom::Doze) { &Change::Sleep } else { &Change::Wake })?;
        self.needs.apply(&Change::Activity(activity))?;
        match atom {
            Some(Atom::Forward) if self.world.is_open(self.at.ahead(self.heading)) => {
                self.at = self.at.ahead(self.heading);
            }
            Some(Atom::Forward) => self.give_up(),
            Some(Atom::Left) => self.heading = (self.heading + 3) % 4,
            Some(Atom::Right) => self.heading = (self.heading + 1) % 4,
            Some(Atom::Take(id)) => self.take(id)?,
            Some(Atom::Void) => drop(self.needs.apply(&Change::Empty(symbol!("Bladder")))?),
            Some(Atom::Doze | Atom::Rest) | None => {}
        }
        self.needs.advance(span);
        self.world.regrow(span);
        Ok(())
    }

    fn take(&mut self, id: usize) -> Result<(), NameError> {
        let thing = self.world.things[id];
        match (thing.at == self.at).then(|| self.world.take(id)).flatten() {
            Some(portion) => {
                self.needs.apply(&Change::Consume(portion.parse()?, 1.0))?;
                self.diary.push((self.needs.now(), Entry::Took(thing.kind, id)));
            }
            None => self.give_up(),
        }
        Ok(())
    }

    fn give_up(&mut self) {
        let now = self.needs.now();
        self.diary.extend(self.agenda.abandon().map(|note| (now, Entry::Thought(note))));
    }
}
