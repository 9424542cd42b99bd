//! What the C# toolkit opened, in any of its versions, opens here.

use fatima_formats::{Loaded, Loader, Problems};
use serde_json::{Value, json};

/// Reads files from their roots. A list is a storage file, and is taken as it is.
fn read(files: &[(&str, Value)]) -> Result<Loaded, Problems> {
    Loader::new().read(files.iter().map(|(name, root)| {
        let file = if root.is_array() { root.clone() } else { json!({ "root": root }) };
        (name, format!("{file:#}"))
    }))
}

fn through_native(loaded: &Loaded) -> Loaded {
    Loader::new().read([("native.json", loaded.document.to_json())]).unwrap()
}

fn through_toolkit(loaded: &Loaded) -> Loaded {
    let files = loaded.to_toolkit();
    Loader::new().read([("a.json", files.scenario), ("b.json", files.storage)]).unwrap()
}

fn messages(loaded: &Loaded) -> Vec<&str> {
    loaded.warnings.iter().map(|warning| warning.diagnostic.message.as_str()).collect()
}

fn cast(loaded: &Loaded) -> Vec<&str> {
    loaded.document.characters.iter().map(|character| character.name.as_str()).collect()
}

fn feeling_after(loaded: &Loaded, event: &str) -> String {
    let mut scenario = loaded.scenario.clone();
    scenario.perceive(event).unwrap();
    scenario.character("Uma").unwrap().strongest_emotion().unwrap().to_string()
}

fn believes(loaded: &mut Loaded, who: &str, condition: &str) -> bool {
    !loaded.scenario.character_mut(who).unwrap().query([condition]).unwrap().is_empty()
}

fn mind(name: &str) -> Value {
    json!({ "Perspective": name, "Knowledge": {} })
}

#[test]
fn flat_praiseworthiness_judges_the_subject_in_every_format() {
    for (pattern, subject, expected) in [
        ("Event(Action-End, *, Spill(*), *)", "Vic", "Anger 4.0 toward Vic"),
        ("Event(Action-End, *, Spill(*), *)", "Uma", "Remorse 4.0"),
        ("Event(Action-End, *, Spill([subject]), *)", "Vic", "Anger 4.0 toward Vic"),
        ("Event(Action-End, [who], Spill(Tea), *)", "Vic", "Anger 4.0 toward Vic"),
        ("Event(Action-End, Vic, Spill(*), *)", "Vic", "Anger 4.0 toward Vic"),
        ("Event(Action-End, SELF, Spill(*), *)", "Uma", "Remorse 4.0"),
        ("Event(Action-End, Uma, Spill(*), *)", "Uma", "Remorse 4.0"),
        ("*", "Vic", "Anger 4.0 toward Vic"),
    ] {
        let rule = json!({ "EventName": pattern, "Desirability": -2, "Praiseworthiness": -6 });
        let original = read(&[
            (
                "uma.rpc",
                json!({ "KnowledgeBase": mind("Uma"), "EmotionalAppraisalAssetSource": "a.ea" }),
            ),
            ("a.ea", json!({ "AppraisalRules": { "Rules": [rule] } })),
        ])
        .unwrap();
        let native = through_native(&original);
        let exported = through_toolkit(&native);
        for loaded in [&original, &native, &exported] {
            let felt =
                feeling_after(loaded, &format!("Event(Action-End, {subject}, Spill(Tea), -)"));
            assert!(felt.starts_with(expected), "{pattern}: {felt}");
        }
        assert!(native.to_toolkit().warnings.is_empty(), "{pattern}");
    }
}

#[test]
fn every_older_way_of_listing_characters_opens() {
    for listing in [
        json!({ "Characters": [{ "Name": "Uma", "Source": "uma.rpc" }] }),
        json!({ "Characters": ["uma.rpc"] }),
        json!({ "CharacterFiles": ["uma.rpc"] }),
    ] {
        let character =
            json!({ "CharacterName": "Uma", "_emotionalDecisionMakingAssetSource": "a.edm" });
        let rules = json!({ "ActionTendencies": [{ "Action": "Hum" }] });
        let mut loaded =
            read(&[("s.iat", listing), ("uma.rpc", character), ("a.edm", rules)]).unwrap();
        assert_eq!((cast(&loaded), messages(&loaded)), (vec!["Uma"], vec![]));
        assert_eq!(loaded.scenario.character_mut("Uma").unwrap().decide().unwrap().len(), 1);
    }
}

#[test]
fn a_character_without_a_name_takes_the_listed_one_or_gets_one() {
    let listing = json!({ "Characters": [{ "Name": "Uma", "Source": "x.rpc" }, "x.rpc"] });
    let loaded = read(&[("s.iat", listing), ("x.rpc", json!({ "CharacterName": null }))]).unwrap();
    assert_eq!(cast(&loaded), ["Uma", "Character2"]);
    assert_eq!(messages(&loaded), ["this character has no name, and is called `Character2`"]);
}

#[test]
fn a_character_without_beliefs_has_those_of_its_appraisal_asset() {
    let knowledge = json!({ "SELF": { "Job(Agent)": "Baker" }, "Universal": { "Is(Day)": true } });
    let asset = json!({
        "MoodHalfLifeDecayTime": 30, "EmotionalState": { "Mood": 4 }, "AppraisalRules": { "Rules": [] },
        "KnowledgeBase": { "Perspective": "Agent", "Knowledge": knowledge },
    });
    let character = json!({ "CharacterName": "Uma", "_emotionalAppraisalAssetSource": "a.ea" });
    let mut loaded = read(&[("uma.rpc", character), ("a.ea", asset)]).unwrap();
    assert_eq!(messages(&loaded), [""; 0]);
    for condition in ["Job(SELF) = Baker", "ToM(Vic, Is(Day)) = True", "Mood(SELF) = 4"] {
        assert!(believes(&mut loaded, "Uma", condition), "{condition}");
    }
    assert_eq!(loaded.document.characters[0].temperament.mood_half_life, Some(30.0));
}

#[test]
fn a_lone_asset_or_dialogue_opens_with_no_cast_and_converts() {
    let line = json!({ "CurrentState": "Start", "NextState": "End", "Utterance": "Hm." });
    let effect = json!({ "PropertyName": "Is(Lit)", "NewValue": true });
    let world =
        json!({ "dictionary": [{ "key": "Event(Action-End, *, Light, *)", "value": [effect] }] });
    for (root, list) in [
        (
            json!({ "AppraisalRules": { "Rules": [{ "EventName": "*", "Desirability": 1 }] } }),
            "/rules/0/appraisal",
        ),
        (json!({ "ActionTendencies": [{ "Action": "Hum" }] }), "/rules/0/decisions"),
        (json!({ "AttributionRules": [{ "Target": "[t]", "Value": 5 }] }), "/rules/0/importance"),
        (
            json!({ "SocialExchanges": [{ "Name": "Chat", "Steps": ["Ask"] }] }),
            "/rules/0/exchanges",
        ),
        (json!({ "Effects": world }), "/world"),
        (json!({ "ScenarioName": null, "AgentDialogues": [line] }), "/dialogue"),
    ] {
        let loaded = read(&[("lone", root)]).unwrap();
        for converted in [through_native(&loaded), through_toolkit(&loaded)] {
            let document = serde_json::to_value(&converted.document).unwrap();
            assert_eq!(document.pointer(list).unwrap().as_array().unwrap().len(), 1, "{list}");
            assert!(cast(&converted).is_empty());
        }
    }
}

#[test]
fn only_a_lone_character_opens_without_its_assets() {
    let character = json!({ "CharacterName": "Uma", "SocialImportanceAssetSource": "far.si" });
    let files = [("uma.rpc", character), ("s.iat", json!({ "CharacterSources": ["uma.rpc"] }))];
    let loaded = read(&files[..1]).unwrap();
    assert_eq!(
        messages(&loaded),
        ["the rules in far.si are left out, because there is no such file"]
    );
    assert_eq!(read(&files).unwrap_err()[0].diagnostic.code, "unreadable");
}

#[test]
fn an_empty_asset_is_known_by_its_class() {
    let types = json!([{ "TypeId": 0, "ClassName": "SocialImportance.SocialImportanceAsset, X" }]);
    let file = json!({ "root": { "classId": 0 }, "types": types }).to_string();
    assert_eq!(Loader::new().read([("a.si", file)]).unwrap().document.rules[0].name, "a.si");
}

#[test]
fn numbers_out_of_range_and_old_words_are_adapted() {
    let memory = json!({ "Id": 1, "Type": "Action-Finished", "Subject": "Vic", "Action": "Trip" });
    let emotion = json!({ "EmotionType": "Pitty", "Intensity": 12, "CauseId": 1, "Target": "Vic" });
    let character = json!({
        "KnowledgeBase": { "Perspective": "Uma", "Knowledge": { "SELF": { "Is(Day)": "True, 7" } } },
        "EmotionalState": { "Mood": -11, "EmotionalPool": [emotion] },
        "AutobiographicMemory": { "records": [memory] },
        "Goals": [{ "Name": "Rest", "Significance": -1, "Likelihood": 2 }],
    });
    let mut loaded = read(&[("uma.rpc", character)]).unwrap();
    let codes: Vec<_> = loaded.warnings.iter().map(|warning| warning.diagnostic.code).collect();
    assert_eq!(codes, ["adapted"; 7]);
    for condition in [
        "EventId(Action-End, Vic, Trip, -) = 1",
        "EmotionIntensity(SELF, Pity) = 10",
        "Mood(SELF) = -10",
        "GoalLikelihood(Rest) = 1",
        "Is(Day) = True",
    ] {
        assert!(believes(&mut loaded, "Uma", condition), "{condition}");
    }
}

#[test]
fn an_entry_that_the_engine_refuses_costs_only_itself() {
    let beliefs = json!({ "Mood(Uma)": "3, 1", "Gone(It)": null, "Is(Day)": "True, 1" });
    let character = json!({
        "KnowledgeBase": { "Perspective": "Uma", "Knowledge": { "SELF": beliefs } },
        "EmotionalState": {
            "EmotionalPool": [{ "EmotionType": "Boredom", "Intensity": 1 }],
            "AppraisalConfiguration": { "MoodHalfLifeDecayTime": 0 },
        },
        "AutobiographicMemory": { "records": [{ "Id": 1, "Type": "Dream", "Subject": "Uma", "Action": "Fly" }] },
        "Goals": [{ "Name": "Please([x])" }, null],
    });
    let exchanges = json!([
        { "Name": null, "Description": "Unfinished" },
        { "Name": "Echo", "Steps": ["Say", "Say"] },
        { "Name": "Chat", "Steps": ["Ask"] },
    ]);
    let decisions = json!([
        { "Action": null },
        { "Action": "Nap", "Conditions": { "Set": ["[x](Uma) = True"] } },
        { "Action": "Give([unbound])" },
    ]);
    let storage = json!([
        "CommeillFautAsset", { "root": { "SocialExchanges": exchanges } },
        "EmotionalDecisionMakingAsset", { "root": { "ActionTendencies": decisions } },
    ]);
    let scenario = json!({ "Characters": [character] });
    let mut loaded = read(&[("scenario.json", scenario), ("storage.json", storage)]).unwrap();
    let (last, dropped) = loaded.warnings.split_last().unwrap();
    let codes: Vec<_> = dropped.iter().map(|warning| warning.diagnostic.code).collect();
    assert_eq!(codes, ["dropped"; 9], "{}", loaded.warnings);
    // A rule that moved up is still found where it was written.
    assert!(
        last.render(false).contains(r#""Action": "Give([unbound])""#),
        "{}",
        last.render(false)
    );
    assert_eq!(loaded.document.rules[0].exchanges[0].name.as_str(), "Chat");
    assert!(believes(&mut loaded, "Uma", "Is(Day) = True"));
}

#[test]
fn a_slip_that_the_toolkit_refuses_too_is_an_error() {
    for (rule, code) in [
        (json!({ "Action": "Eat(" }), "bad-name"),
        (json!({ "Action": "Eat", "Conditions": { "Set": ["Is(Day) == True"] } }), "bad-condition"),
        (json!({ "Acton": "Eat" }), "unknown-key"),
    ] {
        let problems = read(&[("a.edm", json!({ "ActionTendencies": [rule] }))]).unwrap_err();
        assert_eq!(problems[0].diagnostic.code, code);
    }
}

fn with_world(world: Value) -> Loaded {
    let scenario = json!({ "Characters": [{ "KnowledgeBase": mind("Uma") }], "WorldModel": world });
    read(&[("scenario.json", scenario), ("storage.json", json!([]))]).unwrap()
}

#[test]
fn a_world_model_that_lists_actions_is_read() {
    let action = |name: &str, conditions: &[&str]| {
        json!({
            "Name": format!("Event(Action-End, [s], {name}, *)"),
            "Effects": [{ "PropertyName": "Lit(Lamp)", "NewValue": "[s]", "NewCertainty": 1 }],
            "Conditions": { "ConditionSet": conditions, "Agents": [] },
        })
    };
    let mut loaded = with_world(
        json!({ "Actions": [action("Light", &[]), action("Relight", &["Is(Day) = False"])] }),
    );
    assert_eq!(messages(&loaded), ["`Conditions` is left out"]);
    loaded.scenario.act("Uma", "Light", "-").unwrap();
    assert!(believes(&mut loaded, "Uma", "Lit(Lamp) = Uma"));
}

#[test]
fn a_world_model_of_an_unknown_shape_is_said_to_be_gone() {
    let loaded = with_world(json!({ "Operators": [{ "On": "Light" }] }));
    let expected =
        "the whole world model is left out, because no rule can be read from its `Operators`";
    assert_eq!(messages(&loaded), [expected]);
}
