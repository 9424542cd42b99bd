//! Playing a scenario through the session protocol.
#![allow(dead_code, reason = "each test file uses a part")]

pub(crate) mod script;

use fatima::{Loader, Scenario};
use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct Game(pub(crate) Scenario);

pub(crate) fn errors(document: &Value) -> String {
    Loader::new().read([("test.json", document.to_string())]).unwrap_err().to_string()
}

/// The reply to a request, even if it is a refusal.
pub(crate) fn ask(scenario: &mut Scenario, request: Value) -> Value {
    serde_json::from_str(&scenario.handle_json(&request.to_string())).unwrap()
}

fn texts(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().to_owned()).collect()
}

impl Game {
    pub(crate) fn new(document: &Value) -> Game {
        let loaded = Loader::new().seed(7).read([("test.json", format!("{document:#}"))]);
        Game(loaded.unwrap_or_else(|errors| panic!("{errors}")).scenario)
    }

    pub(crate) fn send(&mut self, request: Value) -> Value {
        let reply: Value = serde_json::from_str(&self.0.handle_json(&request.to_string())).unwrap();
        assert_eq!(reply["ok"], true, "{request}: {reply}");
        reply
    }

    pub(crate) fn act(&mut self, who: &str, action: &str, target: &str) {
        self.0.act(who, action, target).unwrap();
    }

    pub(crate) fn tick(&mut self, ticks: u64) {
        self.0.tick(ticks).unwrap();
    }

    /// The actions of one round.
    pub(crate) fn step(&mut self) -> Vec<String> {
        texts(&self.send(json!({ "op": "step" }))["deeds"], "action")
    }

    pub(crate) fn ask(&mut self, who: &str, belief: &str) -> String {
        self.send(json!({ "op": "ask", "who": who, "belief": belief }))["value"]
            .as_str()
            .unwrap()
            .into()
    }

    pub(crate) fn number(&mut self, who: &str, belief: &str) -> f64 {
        self.ask(who, belief).parse().unwrap()
    }

    pub(crate) fn state(&mut self, who: &str) -> Value {
        self.send(json!({ "op": "state", "who": who }))
    }

    pub(crate) fn emotions(&mut self, who: &str) -> Vec<String> {
        texts(&self.state(who)["emotions"], "type")
    }

    pub(crate) fn decisions(&mut self, who: &str) -> Vec<String> {
        texts(&self.send(json!({ "op": "decide", "who": who }))["decisions"], "action")
    }

    pub(crate) fn explanation(&mut self, who: &str) -> String {
        self.send(json!({ "op": "explain", "who": who }))["text"].as_str().unwrap().into()
    }

    /// The codes of the loader's warnings and of `check`.
    pub(crate) fn warnings(&self) -> Vec<&'static str> {
        let own = self.0.definition().lint(self.0.registry());
        own.iter().chain(&fatima::analysis::check(&self.0)).map(|found| found.code).collect()
    }

    /// A save taken before any request, through its text, must give the same replies and the same
    /// saves from there on.
    pub(crate) fn assert_resumable(document: &Value, script: &[Value]) {
        let mut game = Game::new(document);
        let steps: Vec<_> =
            script.iter().map(|it| (game.0.save().to_string(), game.send(it.clone()))).collect();
        for (from, (saved, _)) in steps.iter().enumerate() {
            let mut resumed = Game::new(document);
            assert_eq!(resumed.0.load(&saved.parse().unwrap()).unwrap(), [""; 0]);
            for (request, (saved, reply)) in script.iter().zip(&steps).skip(from) {
                assert_eq!(resumed.0.save().to_string(), *saved, "from step {from}");
                assert_eq!(resumed.send(request.clone()), *reply, "from step {from}");
            }
        }
    }
}
