//! The toolkit's routes under one instance of a scenario.

use std::sync::Arc;

use fatima_rpc::Character;
use fatima_scenario::{Error, Request, Scenario};
use fatima_wfn::{Event, EventKind, Name, Time, excerpt};
use serde_json::{Map, Value, json};

use super::{field, no_route, say, text, views, wrong_method};
use crate::call::{Answer, Call};
use crate::fault::{Code, Fault, Outcome};
use crate::hub::{Entry, Hub, Slot, Turn};

pub(super) struct Instance<'c> {
    hub: &'c Hub,
    call: &'c Call,
    entry: Arc<Entry>,
    /// Instance 0 has none: it is the original.
    slot: Option<Arc<Slot>>,
}

/// Whom an effect's change is put down to. The toolkit's routes differ in this.
#[derive(Clone, Copy)]
enum Subject {
    Actor,
    Observer,
}

const EVENTS: &str = r#"send a list like ["Event(Action-End, Ann, Wave, Bob)"]"#;
const ACTIONS: &str = r#"send a list like [{"Subject": "Ann", "Action": "Wave", "Target": "Bob"}]"#;

impl<'c> Instance<'c> {
    pub(super) fn find(
        hub: &'c Hub,
        call: &'c Call,
        name: &str,
        number: &str,
    ) -> Outcome<Instance<'c>> {
        let entry = hub.scenario(call, name)?;
        let slot = match number.parse::<u32>().ok() {
            Some(0) => None,
            parsed => {
                let id = parsed.and_then(|number| entry.instances.read().get(&number).cloned());
                let missing = || {
                    Fault::new(
                        Code::NotFound,
                        format!("there is no instance `{}`", excerpt(number)),
                    )
                };
                Some(hub.session(call, &id.ok_or_else(missing)?)?)
            }
        };
        Ok(Instance { hub, call, entry, slot })
    }

    pub(super) fn route(&self, steps: &[&str]) -> Outcome {
        let Instance { hub, call, .. } = *self;
        match (call.head.method.as_str(), steps) {
            ("DELETE", []) => {
                hub.delete_session(call, self.changeable()?, say("Instance deleted.")?)
            }
            ("GET", ["characters"]) => self.look(|scenario| {
                let all = scenario
                    .characters()
                    .map(|(handle, character)| views::feelings(handle, character));
                Answer::ok(&all.collect::<Vec<_>>())
            }),
            ("GET", ["tick"]) => self.look(|scenario| Answer::ok(&scenario.now().tick())),
            ("POST", ["tick"]) => self.tick(),
            ("POST", ["actions"]) => self.act(),
            ("POST", ["worldmodel"]) => {
                let events = self.events()?;
                self.play(|turn| {
                    turn.each(&events, |turn, event| {
                        enact(turn, event, Subject::Observer).map(drop)
                    })?;
                    say(format!("{} event(s) perceived by ", events.len()))
                })
            }
            ("POST", ["characters", who, "perceptions"]) => {
                let events = self.events()?;
                self.play(|turn| {
                    let who = character(turn.scenario(), who)?.0.clone();
                    turn.each(&events, |turn, event| {
                        Ok(turn.scenario_mut().perceive_by([&who], event)?)
                    })?;
                    say(format!("{} event(s) perceived by {who}", events.len()))
                })
            }
            ("GET", ["characters", who, "decisions"]) => match &self.slot {
                Some(_) => self.play(|turn| decide(turn, who)),
                None => self.look(|original| decide(&mut Turn::new(&mut original.clone()), who)),
            },
            ("GET", ["characters", who, part @ ("emotions" | "beliefs" | "memories")]) => self
                .look(|scenario| {
                    let (handle, character) = character(scenario, who)?;
                    Answer::ok(&match *part {
                        "emotions" => views::feelings(handle, character),
                        "beliefs" => views::beliefs(character),
                        _ => views::memories(character),
                    })
                }),
            (_, [] | ["characters" | "tick" | "actions" | "worldmodel"])
            | (
                _,
                [
                    "characters",
                    _,
                    "perceptions" | "decisions" | "emotions" | "beliefs" | "memories",
                ],
            ) => Err(wrong_method(call)),
            _ => Err(no_route()),
        }
    }

    fn changeable(&self) -> Outcome<&Slot> {
        self.slot.as_deref().ok_or_else(|| {
            Fault::new(Code::Conflict, "instance 0 is the original, and cannot be changed")
                .hint("use instance 1, or create another")
        })
    }

    fn look(&self, read: impl FnOnce(&Scenario) -> Outcome) -> Outcome {
        match &self.slot {
            Some(slot) => self.hub.look(slot, read),
            None => read(&*self.hub.original(&self.entry)?),
        }
    }

    fn play(&self, work: impl FnOnce(&mut Turn) -> Outcome) -> Outcome {
        self.hub.play(self.call, self.changeable()?, work)
    }

    fn events(&self) -> Outcome<Vec<Event>> {
        read_each(self.call.json::<Vec<String>>(EVENTS)?, |event| Ok(event.parse()?))
    }

    fn tick(&self) -> Outcome {
        const HINT: &str = "send a whole number of ticks, or no body for 1";
        let count = self
            .call
            .optional_json::<Option<Value>>(HINT)?
            .map(|count| text(&count).parse::<u64>());
        let count = count
            .transpose()
            .map_err(|_| Fault::new(Code::Malformed, "the body is no count").hint(HINT))?;
        self.play(|turn| {
            turn.handle(&Request::from_json(json!({ "op": "tick", "n": count }))?)?;
            // With no count, the toolkit ticks once and says that it has not.
            say(format!("Updated {} ticks!", count.unwrap_or(0)))
        })
    }

    fn act(&self) -> Outcome {
        let events = read_each(self.call.json::<Vec<Map<String, Value>>>(ACTIONS)?, |action| {
            let part = |name| field(&action, name).map(text).filter(|text| !text.trim().is_empty());
            let needed = |name| {
                part(name).ok_or_else(|| {
                    Fault::new(Code::Malformed, format!("the action has no `{name}`")).hint(ACTIONS)
                })
            };
            let target = part("Target").unwrap_or_else(|| "-".to_owned());
            Ok(Event::action(&*needed("Subject")?, &*needed("Action")?, &*target)?)
        })?;
        self.play(|turn| {
            let mut effects = 0;
            turn.each(&events, |turn, event| {
                enact(turn, event, Subject::Actor).map(|count| effects += count)
            })?;
            say(format!("{} actions(s) executed and {effects} effects triggered", events.len()))
        })
    }
}

fn read_each<T>(items: Vec<T>, read: impl Fn(T) -> Outcome<Event>) -> Outcome<Vec<Event>> {
    items
        .into_iter()
        .enumerate()
        .map(|(at, item)| read(item).map_err(|fault| fault.at(at)))
        .collect()
}

fn character<'s>(scenario: &'s Scenario, who: &str) -> Outcome<(&'s Name, &'s Character)> {
    let name = who.parse::<Name>().ok();
    scenario.characters().find(|(handle, _)| Some(*handle) == name.as_ref()).ok_or_else(|| {
        Fault::new(Code::NotFound, format!("there is no character called `{}`", excerpt(who)))
    })
}

fn decide(turn: &mut Turn, who: &str) -> Outcome {
    let handle = character(turn.scenario(), who)?.0.to_string();
    let reply =
        Answer::ok(&turn.handle(&Request::from_json(json!({ "op": "decide", "who": handle }))?)?)?;
    Answer::ok(&views::decisions(&reply.body)?)
}

/// Everyone perceives an event and then its effects, whose number it gives. The protocol's `act`
/// will not do: it takes only the cast's finished actions, and lets the semantics pick the subject.
fn enact(turn: &mut Turn, event: &Event, subject: Subject) -> Outcome<usize> {
    let scenario = turn.scenario_mut();
    let effects = scenario.world().effects_of(event).map_err(Error::from)?;
    // Only a native scenario has delays, and only `act` can keep an effect waiting.
    if effects.iter().any(|effect| effect.delay > Time::ZERO) {
        if event.kind() != EventKind::ActionEnd {
            return Err(Fault::new(Code::Refused, "only an Action-End can have delayed effects"));
        }
        scenario.act(event.subject(), event.what(), event.target())?;
        return Ok(effects.len());
    }
    scenario.perceive(event)?;
    let cast = scenario.characters().map(|(handle, it)| (handle.clone(), it.name().clone()));
    let cast: Vec<(Name, Name)> = cast.collect();
    for effect in &effects {
        if effect.writes_meta_belief(scenario.registry()) {
            continue;
        }
        for (handle, name) in cast.iter().filter(|(_, name)| effect.observer.covers(name)) {
            let subject = match subject {
                Subject::Actor => event.subject(),
                Subject::Observer => name,
            };
            let noticed =
                scenario.character_mut(handle)?.atomically(|me| me.notice(subject, effect));
            noticed.map_err(|error| Error::Character { who: handle.clone(), error })?;
        }
    }
    Ok(effects.len())
}
