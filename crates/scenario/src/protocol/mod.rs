//! The one dispatcher behind the command line and every other front end.

mod explained;
mod faculties;
mod reply;
mod request;
#[cfg(feature = "schema")]
mod schema;

use fatima_knowledge_base::{Belief, Perspective};
use fatima_rpc::{Character, Identity};
use fatima_wfn::{Name, Time};
pub use reply::Reply;
use reply::{Bindings, Body, Decided};
use request::Op;
pub use request::{Reach, Request};

use crate::printed::Printed;
use crate::{Error, Happening, Scenario};

impl Scenario {
    /// Answers one line of the session protocol with another. It never fails: a fault is a reply
    /// with `"ok": false`, and changes nothing.
    pub fn handle_json(&mut self, request: &str) -> String {
        let reply = request.parse().and_then(|request| self.handle(&request));
        let json = reply.map(|reply| serde_json::to_string(&reply));
        match json {
            Ok(Ok(json)) => json,
            Ok(Err(error)) => Reply::failure(error),
            Err(error) => Reply::failure(error),
        }
    }

    /// Answers a request that is already read.
    pub fn handle(&mut self, request: &Request) -> Result<Reply, Error> {
        let done = |()| Body::Done {};
        let body = match &request.0 {
            Op::Describe {} => Body::Description {
                name: self.definition().name.clone(),
                characters: self.characters().map(|(handle, _)| handle.into()).collect(),
                lines: self.dialogue().lines().len(),
            },
            Op::Perceive { event, who: None } => self.perceive(&event.0).map(done)?,
            Op::Perceive { event, who: Some(who) } => self.perceive_by(who, &event.0).map(done)?,
            Op::Act { who, action, target } => self.act(&who.0, &action.0, &target.0).map(done)?,
            Op::Tick { n } => self.advance(n.unwrap_or(Time::ticks(1))).map(done)?,
            Op::Tell { who, belief, value, certainty, perspective } => {
                let belief =
                    Belief::new(&belief.0, &value.0)?.with_certainty(certainty.unwrap_or(1.0));
                let belief = belief
                    .map_err(|error| Error::Malformed(format!("in `tell.certainty`: {error}")))?;
                let perspective = perspective.as_deref().cloned().unwrap_or(Perspective::OWN);
                self.consult(who, |me| me.believe(belief.in_perspective(perspective))).map(done)?
            }
            Op::Ask { who, belief } => Body::Value {
                value: Printed(self.consult(who, |me| me.ask(&belief.0))?.unwrap_or_default()),
            },
            Op::Query { who, conditions } => {
                let solutions = self.consult(who, |me| me.solve(conditions))?;
                Body::Solutions { solutions: solutions.into_iter().map(Bindings).collect() }
            }
            Op::Decide { who, layer } => self.decisions(who, layer.as_deref())?,
            Op::State { who } => self.consult(who, |me| Body::state(me))?,
            Op::Memories { who } => Body::memories(self.character(&who.0)?),
            Op::Consolidate { who } => self.consult(who, Character::consolidate).map(done)?,
            Op::Needs { who, change } => {
                self.consult(who, |me| me.change_needs(change)).map(done)?
            }
            Op::Identity { who, category, name, salience } => {
                let character = self.character_mut(&who.0)?;
                match name {
                    Some(name) => character.activate(Identity::new(
                        &name.0,
                        &category.0,
                        salience.unwrap_or(1.0),
                    )?),
                    None => character.deactivate(category),
                }
                Body::Done {}
            }
            Op::Explain { who, layer } => {
                let explanation = self.consult(who, |me| me.explain(layer.as_deref()))?;
                Body::Explained(Box::new(explained::explained(&explanation)))
            }
            Op::Save {} => Body::Saved { snapshot: Box::new(self.save()) },
            Op::Load { snapshot } => Body::Loaded { notes: self.load(snapshot)? },
            Op::Start {} => self.report(Scenario::start)?,
            Op::Step { player } => self.report(|scenario| scenario.step(player.as_deref()))?,
            Op::Choices { who } => Body::choices(self.choices(&who.0)?, self.character(&who.0)?),
            Op::Choose { who, choice } => {
                let choices = self.choices(&who.0)?;
                let choice = choices.get(*choice as usize).ok_or_else(|| {
                    let message = format!(
                        "`{}` has {} choice(s), and none is number {choice}",
                        who.0,
                        choices.len()
                    );
                    Error::refused(message, "choices count from 0")
                })?;
                self.report(|scenario| scenario.choose(&who.0, choice))?
            }
            Op::Join { who, like: Some(like) } => {
                self.report(|scenario| scenario.join_as(&who.0, &like.0))?
            }
            Op::Join { who, like: None } => self.report(|scenario| scenario.enter(&who.0))?,
            Op::Leave { who } => self.report(|scenario| scenario.leave(&who.0))?,
        };
        Ok(Reply::new(body))
    }

    fn consult<T>(
        &mut self,
        who: &Name,
        call: impl FnOnce(&mut Character) -> Result<T, fatima_rpc::Error>,
    ) -> Result<T, Error> {
        call(self.character_mut(who)?).map_err(|error| Error::Character { who: who.clone(), error })
    }

    fn report(
        &mut self,
        play: impl FnOnce(&mut Scenario) -> Result<Vec<Happening>, Error>,
    ) -> Result<Body, Error> {
        Ok(Body::round(&play(self)?, self))
    }

    /// One transaction, since filling in an utterance can fail after the rules have written.
    fn decisions(&mut self, who: &Name, layer: Option<&Name>) -> Result<Body, Error> {
        let at = self.cast.position(who)?;
        self.atomically(None, |stage| {
            stage.with(at, |me| {
                let ranked = me.decide(layer)?;
                let is_empty = ranked.is_empty();
                let decisions = ranked.into_iter().map(|one| Decided::new(me.character(), one));
                let decisions = decisions.collect::<Result<_, _>>()?;
                let doubted = layer.filter(|_| is_empty);
                let notes = doubted.and_then(|layer| misspelt_layer(me.character(), layer));
                Ok(Body::Decisions { decisions, notes: Vec::from_iter(notes) })
            })
        })
    }
}

/// Asking for a layer that a character lacks is no error, since a game may ask all for the same.
fn misspelt_layer(character: &Character, layer: &Name) -> Option<String> {
    let meant = character.rules().decisions().layer_meant_by(layer)?;
    Some(format!("no rule has the layer `{}`; did you mean `{meant}`?", fatima_wfn::excerpt(layer)))
}

impl Reply {
    /// The JSON of the reply to a request that failed.
    pub fn failure(error: impl std::fmt::Display) -> String {
        serde_json::json!({ "ok": false, "error": error.to_string() }).to_string()
    }
}
