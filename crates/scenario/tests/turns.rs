//! The turn loop, timers, and characters who come and go.

use fatima_rpc::{
    AppraisalRule, AttributionRule, Character, DecisionRule, Line, Rules, RulesBuilder,
};
use fatima_scenario::{Ending, Happening, Next, Scenario, Story};
use fatima_wfn::Name;
use fatima_world_model::{Effect, EffectRule, Timeout, WorldModel};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn talkers() -> Outcome<RulesBuilder> {
    let speak = DecisionRule::new("Speak([cs], [ns], *, *)")?
        .at("[t]")?
        .when("Has(Floor) = SELF")?
        .when("DialogueState([t]) = [cs]")?
        .when("ValidDialogue([cs], [ns], *, *) = True")?;
    Ok(Rules::builder()
        .decision(speak)
        .line(Line::new("Start", "Asked", "Seen [[Lost(SELF)]]?")?)
        .line(Line::new("Asked", "End", "No.")?.with_style("Curt")?)
        .line(Line::new("Asked", "End", "No.")?.with_style("Curt")?)
        .line(Line::new("Asked", "End", "Sorry, no.")?))
}

fn scene(rules: RulesBuilder, floor: &str, timeouts: Vec<Timeout>) -> Outcome<Scenario> {
    let speak = EffectRule::on("Event(Action-End, [s], Speak(*, [ns], *, *), [t])")?
        .then(Effect::new("Has(Floor)", "[t]")?)
        .then(Effect::new("DialogueState([s])", "[ns]")?.seen_by("[t]")?);
    let light = EffectRule::on("Event(Action-End, [s], Light, -)")?
        .then(Effect::new("Fuses(Lit)", "Math(Fuses(Lit), Plus, 1)")?)
        .then(Effect::new("Bang([s])", true)?.after(3));
    let (rules, mut scenario) =
        (rules.build(), Scenario::new("Test", WorldModel::new([speak, light], timeouts)));
    for name in ["Ada", "Bo", "Cy"] {
        let mut character = Character::new(name, &rules)?;
        character.tell("Has(Floor)", floor)?;
        scenario.join(character)?;
    }
    scenario.character_mut("Ada")?.tell("DialogueState(Bo)", "Start")?;
    scenario.character_mut("Ada")?.tell("Lost(Ada)", "Tibbles")?;
    Ok(scenario)
}

fn ask(scenario: &mut Scenario, who: &str, belief: &str) -> String {
    scenario.character_mut(who).unwrap().ask(belief).unwrap().unwrap_or_default().to_string()
}

fn watch(mut story: Story) -> Outcome<(Vec<String>, Ending)> {
    let mut said = Vec::new();
    loop {
        let (happened, next) = story.advance()?;
        let deeds = happened.iter().filter_map(Happening::deed);
        said.extend(
            deeds.map(|deed| {
                format!("{} {}", deed.who, deed.utterance.as_deref().unwrap_or("acts"))
            }),
        );
        if let Next::End(ending) = next {
            return Ok((said, ending));
        }
    }
}

#[test]
fn a_round_announces_entrances_then_speech_then_having_nothing_to_say() -> Outcome {
    let mut scenario = scene(talkers()?, "Ada", vec![])?;
    let player: Name = "Bo".parse()?;
    let events = |happened: Vec<Happening>| -> Vec<String> {
        happened
            .iter()
            .filter_map(Happening::event)
            .map(|e| format!("{} {}", e.subject(), e.what()))
            .collect()
    };
    assert_eq!(
        events(scenario.step(Some(&player))?),
        [
            "Ada Enters",
            "Bo Enters",
            "Cy Enters",
            "Ada Speak(Start, Asked, -, -)",
            "Ada Has(Floor)",
            "Ada DialogueState(Ada)"
        ]
    );
    let choices = scenario.choices(&player)?;
    let words: Vec<_> = choices.iter().map(|choice| choice.utterance.as_deref().unwrap()).collect();
    assert_eq!(words, ["No.", "Sorry, no."]);
    assert_eq!(events(scenario.choose(&player, &choices[0])?)[0], "Bo Speak(Asked, End, -, Curt)");
    assert_eq!(events(scenario.step(Some(&player))?), ["Bo NoDialoguesLeft(Bo, End)"]);
    assert_eq!(ask(&mut scenario, "Bo", "Tick(SELF)"), "2");
    Ok(())
}

#[test]
fn a_spectator_always_reaches_an_end() -> Outcome {
    let (said, ending) = watch(Story::new(scene(talkers()?, "Ada", vec![])?))?;
    assert_eq!((said.len(), said[0].as_str(), ending), (2, "Ada Seen Tibbles?", Ending::Finished));

    let hum = || DecisionRule::new("Hum");
    let (said, ending) =
        watch(Story::new(scene(Rules::builder().decision(hum()?), "Ada", vec![])?))?;
    assert_eq!((said.len(), ending), (9, Ending::Repeating));

    let count = DecisionRule::new("Count([n])")?.when("Tick(SELF) = [n]")?;
    let endless = Story::new(scene(Rules::builder().decision(count), "Ada", vec![])?);
    assert_eq!(
        watch(endless.clone().limited_to(4)).map(|(said, end)| (said.len(), end))?,
        (12, Ending::OutOfTurns)
    );
    assert_eq!(watch(endless)?.0.len() as u64, 3 * Story::MOST_UNATTENDED_ROUNDS);
    Ok(())
}

#[test]
fn a_silent_holder_loses_the_floor_to_another_at_random() -> Outcome {
    let mut heirs = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let mut scenario = scene(talkers()?, "Cy", vec![Timeout::pass_the_floor(4)?])?;
        scenario.set_seed(seed);
        assert_eq!(
            watch(Story::new(scenario.clone()))?.0[0],
            "Ada Seen Tibbles?",
            "the pause is not the end"
        );
        scenario.tick(3)?;
        scenario.perceive("Event(Action-End, Cy, Speak(a, b, -, -), -)")?;
        scenario.tick(3)?;
        assert_eq!(ask(&mut scenario, "Bo", "Has(Floor)"), "Cy");
        scenario.tick(1)?;
        let heir = ask(&mut scenario, "Ada", "Has(Floor)");
        assert_eq!(ask(&mut scenario, "Cy", "Has(Floor)"), heir);
        heirs.insert(heir);
    }
    assert!(heirs.iter().eq(["Ada", "Bo"]));
    Ok(())
}

#[test]
fn a_delayed_effect_happens_on_its_tick_however_time_is_cut() -> Outcome {
    let mut scenario = scene(talkers()?, "Ada", vec![Timeout::pass_the_floor(50)?])?;
    scenario.character_mut("Bo")?.tell("Fuses(Lit)", 1)?;
    scenario.act("Ada", "Light", "-")?;
    assert_eq!(
        [ask(&mut scenario, "Ada", "Fuses(Lit)"), ask(&mut scenario, "Bo", "Fuses(Lit)")],
        ["-", "2"]
    );
    scenario.tick(2)?;
    assert_eq!(ask(&mut scenario, "Cy", "Bang(Ada)"), "-");
    scenario.tick(1 << 40)?;
    let ago = ask(&mut scenario, "Cy", "EventElapsedTime(EventId(*, Ada, Bang(Ada), True))");
    assert_eq!(ago, ((1u64 << 40) - 1).to_string());
    Ok(())
}

#[test]
fn those_who_leave_miss_things_and_keep_their_memories() -> Outcome {
    let mut scenario = scene(talkers()?, "Nobody", vec![])?;
    scenario.start()?;
    scenario.leave("Cy")?;
    scenario.act("Ada", "Whisper", "Bo")?;
    assert!(scenario.act("Cy", "Shout", "-").unwrap_err().to_string().contains("not in the scene"));
    scenario.tick(5)?;
    scenario.enter("Cy")?;
    scenario.join(Character::new("Di", &Rules::builder().build())?)?;
    let heard = ["Ada, Whisper, Bo", "Cy, Leaves, -", "Di, Enters, -"]
        .map(|event| ask(&mut scenario, "Cy", &format!("EventId(Action-End, {event})")) != "-1");
    assert_eq!(heard, [false, true, true]);
    assert_eq!(
        [ask(&mut scenario, "Di", "IsAgent(Ada)"), ask(&mut scenario, "Di", "Tick(SELF)")],
        ["True", "5"]
    );
    assert!(scenario.join(Character::new("ada", &Rules::builder().build())?).is_err());
    assert_eq!(scenario.remove("Di")?.name().to_string(), "Di");
    assert_eq!(scenario.characters().count(), 3);
    Ok(())
}

#[test]
fn when_one_character_fails_nobody_changes() -> Outcome {
    let rules = talkers()?
        .appraisal(AppraisalRule::on("Event(Action-End, *, *, *)")?.desirability(4)?)
        .appraisal(AppraisalRule::on("Event(*, *, DialogueState(*), *)")?.when("SI(Ada) > 0")?)
        .importance(AttributionRule::new("[t]", 1)?.when("SI([t]) > 0")?);
    let mut scenario = scene(rules, "Ada", vec![])?;
    let look = |scenario: &mut Scenario| {
        let requests = ["Ada", "Bo", "Cy"]
            .map(|who| ["state", "memories"].map(|op| format!(r#"{{"op":"{op}","who":"{who}"}}"#)));
        requests.iter().flatten().map(|request| scenario.handle_json(request)).collect::<Vec<_>>()
    };
    let before = look(&mut scenario);
    let error = scenario.step(None).unwrap_err().to_string();
    assert!(error.starts_with("Bo: in social importance rule 1"), "{error}");
    assert_eq!(look(&mut scenario), before);
    assert_eq!(scenario.start()?.iter().filter_map(Happening::event).count(), 3);
    Ok(())
}

#[test]
fn a_timeout_that_causes_delayed_effects_cannot_hold_up_a_long_tick() -> Outcome {
    let echo = Timeout::new("Has(Floor)", 2)?.then(Effect::new("Echo(Hall)", true)?.after(3));
    let mut scenario = scene(talkers()?, "Ada", vec![echo])?;
    scenario.tick(1 << 50)?;
    assert!((500..1000).contains(&scenario.character("Bo")?.state().record.iter().len()));
    Ok(())
}

#[test]
fn a_formula_may_hold_a_wildcard_and_a_dialogue_state_may_be_universal() -> Outcome {
    let count = EffectRule::on("Event(*, *, NoDialoguesLeft(Bo, Start), *)")?
        .then(Effect::new("Total(Held)", "CountSubs(Has(*))")?);
    let (mut scenario, mut ada) = (
        Scenario::new("Test", WorldModel::new([count], [])),
        Character::new("Ada", &Rules::builder().build())?,
    );
    ada.tell("Has(Floor)", "SELF")?;
    ada.tell("Has(Key)", true)?;
    ada.believe(
        fatima_knowledge_base::Belief::new("DialogueState(Bo)", "Start")?
            .in_perspective("*".parse()?),
    )?;
    scenario.join(ada)?;
    scenario.step(None)?;
    assert_eq!(ask(&mut scenario, "Ada", "Total(Held)"), "2");
    Ok(())
}
