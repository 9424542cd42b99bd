//! An inventory as a component: things change hands, food spoils, and rules can count both.

use std::collections::BTreeMap;

use fatima::knowledge_base::{Registry, SolveError, Solver};
use fatima::rpc::{Context, Data, Error};
use fatima::wfn::{EventKind, NameError, symbol};
use fatima::{Character, Component, Decision, Event, Name, Signature, Time};
use serde::{Deserialize, Serialize};

/// A character wants to eat what will spoil within this time.
const SOON: Time = Time::ticks(2);

pub(crate) struct Inventory;

/// What a scenario file says under `components.inventory`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    room: usize,
    #[serde(default)]
    items: Vec<String>,
    /// For how many ticks each kind of food keeps in this bag.
    #[serde(default)]
    keeps: BTreeMap<String, u64>,
}

/// What one character carries.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bag {
    room: usize,
    keeps: Vec<(Name, u64)>,
    items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
struct Item {
    kind: Name,
    spoils_at_tick: Option<u64>,
}

/// A save holds what play changes and not the settings, so that an edit to those reaches it.
#[derive(Serialize, Deserialize)]
struct SavedBag {
    version: u32,
    items: Vec<(String, Option<u64>)>,
}

impl Item {
    fn spoils_at(&self) -> Option<Time> {
        self.spoils_at_tick.map(Time::ticks)
    }

    fn is_spoiled_by(&self, time: Time) -> bool {
        self.spoils_at().is_some_and(|spoils| spoils <= time)
    }
}

impl Bag {
    pub(crate) fn count(&self, kind: &Name) -> usize {
        self.items.iter().filter(|item| item.kind == *kind).count()
    }

    fn put(&mut self, kind: Name, now: Time) -> Result<(), NameError> {
        if self.items.len() >= self.room {
            return Err(NameError::new(format!("there is no room for `{kind}`"), "drop something"));
        }
        let keeps = self.keeps.iter().find(|(food, _)| *food == kind);
        let spoils_at_tick = keeps.map(|(_, ticks)| now.tick().saturating_add(*ticks));
        self.items.push(Item { kind, spoils_at_tick });
        Ok(())
    }

    fn take(&mut self, kind: &Name) -> Result<(), NameError> {
        let position = self.items.iter().position(|item| item.kind == *kind);
        let lacking = || NameError::new(format!("there is no `{kind}` to part with"), "get one");
        self.items.remove(position.ok_or_else(lacking)?);
        Ok(())
    }
}

impl Component for Inventory {
    const KEY: &'static str = "inventory";
    type State = Bag;

    fn start(&self, character: &Character, settings: &Data) -> Result<Bag, NameError> {
        let settings: Settings = settings.read()?;
        let mut bag = Bag { room: settings.room, keeps: Vec::new(), items: Vec::new() };
        for (food, ticks) in settings.keeps {
            bag.keeps.push((food.parse()?, ticks));
        }
        for kind in settings.items {
            bag.put(kind.parse()?, character.state().now)?;
        }
        Ok(bag)
    }

    fn register(&self, registry: &mut Registry) -> Result<(), NameError> {
        let doc = "How many things of a kind one carries.";
        let carries = Signature::new("Carries").value("kind").steady().with_doc(doc);
        registry.add(carries.answered_by(|call| match (call.part::<Bag>(), call.arg(0)) {
            (Some(bag), Some(kind)) => call.answer(Name::from(bag.count(&kind) as i32)),
            _ => Ok(()),
        }))
    }

    /// `Give(kind)` moves a thing from the subject to the target, and `Eat(kind)` uses one up.
    fn perceive(&self, context: &mut Context<'_, '_, Bag>, event: &Event) -> Result<(), Error> {
        let (EventKind::ActionEnd, [verb, kind]) = (event.kind(), event.what().parts()) else {
            return Ok(());
        };
        let me = context.character().name().clone();
        let is_gift = *verb == symbol!("Give");
        if *event.subject() == me && (is_gift || *verb == symbol!("Eat")) {
            context.state_mut().take(kind)?;
        }
        if *event.target() == me && is_gift {
            let now = context.now();
            context.state_mut().put(kind.clone(), now)?;
        }
        Ok(())
    }

    fn next_wake(&self, bag: &Bag) -> Option<Time> {
        bag.items.iter().filter_map(Item::spoils_at).min()
    }

    /// Throws out what has spoiled. Each loss is an event, so the character can feel about it.
    fn advance(&self, context: &mut Context<'_, '_, Bag>) -> Result<(), Error> {
        let now = context.now();
        let items = &mut context.state_mut().items;
        let spoiled: Vec<Item> = items.extract_if(.., |item| item.is_spoiled_by(now)).collect();
        for item in spoiled {
            let spoiling = Name::compose(symbol!("Spoils"), [item.kind])?;
            context.raise(Event::action(context.character().name(), spoiling, Name::NIL)?)?;
        }
        Ok(())
    }

    fn decide(
        &self,
        bag: &Bag,
        character: &Character,
        _: &mut Solver<'_>,
        layer: Option<&Name>,
    ) -> Result<Vec<Decision>, SolveError> {
        let soon = character.state().now.checked_add(SOON).filter(|_| layer.is_none());
        let mut decisions = Vec::new();
        for item in &bag.items {
            if soon.is_some_and(|soon| item.is_spoiled_by(soon)) {
                let eat = Name::compose(symbol!("Eat"), [item.kind.clone()])?;
                decisions.push(Decision::new(eat, Name::NIL, 2.0));
            }
        }
        Ok(decisions)
    }

    fn explain(&self, bag: &Bag) -> Option<String> {
        let lines = bag.items.iter().map(|item| match item.spoils_at_tick {
            Some(tick) => format!("{}, which spoils at tick {tick}", item.kind),
            None => item.kind.to_string(),
        });
        Some(lines.collect::<Vec<String>>().join("\n"))
    }

    fn save(&self, bag: &Bag) -> Result<Data, NameError> {
        let items = bag.items.iter().map(|item| (item.kind.to_string(), item.spoils_at_tick));
        Data::new(&SavedBag { version: 1, items: items.collect() })
    }

    fn restore(&self, bag: &mut Bag, _: &Name, saved: &Data) -> Result<(), NameError> {
        let saved: SavedBag = saved.read()?;
        if saved.version != 1 {
            return Err(NameError::new("this bag is from a newer game", "update the game"));
        }
        bag.items.clear();
        for (kind, spoils_at_tick) in saved.items {
            bag.items.push(Item { kind: kind.parse()?, spoils_at_tick });
        }
        Ok(())
    }
}
