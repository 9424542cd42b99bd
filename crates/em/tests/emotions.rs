//! Emotions from goals, standards, attitudes and an author's own rules.

mod common;

use common::{Agent, Checked, news};
use fatima_em::GoalEvent::*;
use fatima_em::*;
use fatima_emotional_appraisal::{AppraisalRules, EmotionType, Impulse};

fn plain() -> Agent {
    Agent::new(Sensibility::default())
}

fn moral() -> Checked<Agent> {
    let standard = |action, praise: i32| {
        Standard::new(Trigger::event(format!("Event(Action-End, *, {action}, *)"))?, praise)
    };
    Ok(Agent::new(
        Sensibility::default()
            .standard(standard("Steal", -6)?.named("no theft"))
            .standard(standard("Share", 5)?),
    ))
}

#[test]
fn a_prospect_turns_into_one_of_four_emotions_and_without_one_there_is_none() {
    for (likelihood, prospect, end, felt) in [
        (0.8, ["Joy 1.8", "Hope 4.8"], Succeeded, ["Joy 1.2", "Satisfaction 4.8"]),
        (0.8, ["Joy 1.8", "Hope 4.8"], Failed, ["Distress 6.4", "Disappointment 4.8"]),
        (0.2, ["Distress 2.4", "Fear 6.4"], Succeeded, ["Joy 4.8", "Relief 6.4"]),
        (0.2, ["Distress 2.4", "Fear 6.4"], Failed, ["Distress 1.6", "Fears-Confirmed 6.4"]),
    ] {
        let mut sam = plain();
        assert!(sam.hear(news("Win", Adopted, 0.5)).is_empty());
        assert_eq!(sam.hear(news("Win", Likelihood(likelihood), 0.5)), prospect);
        assert_eq!(sam.clone().hear(news("Other", end, likelihood)), felt[..1]);
        assert_eq!(sam.hear(news("Win", end, likelihood)), felt);
        assert_eq!([sam.ask("TotalFeeling(Hope)"), sam.ask("TotalFeeling(Fear)")], ["0", "0"]);
    }
}

#[test]
fn hope_and_fear_follow_the_chances_and_end_with_their_goal() {
    let mut sam = plain();
    assert_eq!(sam.hear(news("Win", Adopted, 0.7)), ["Hope 4.2"]);
    assert_eq!(sam.hear(news("Win", Likelihood(0.25), 0.7)), ["Distress 3.6", "Fear 6"]);
    assert_eq!(sam.ask("TotalFeeling(Hope)"), "0");
    // Good news weakens the fear, and does not revive one that has faded.
    assert_eq!(
        sam.clone().wait(60).hear(news("Win", Likelihood(0.5), 0.25)),
        ["Joy 1.5", "Hope 3"]
    );
    sam.hear(news("Win", Likelihood(0.7), 0.25));
    assert_eq!(sam.ask("TotalFeeling(Fear)"), "2.4");
    sam.hear(news("Win", Likelihood(0.9), 0.7));
    assert_eq!([sam.ask("FeelingToward(Hope, Win)"), sam.ask("TotalFeeling(Fear)")], ["5.4", "0"]);
    assert!(sam.hear(news("Win", Dropped, 0.9)).is_empty());
    assert_eq!(sam.ask("TotalFeeling(Hope)"), "0");
}

#[test]
fn unexpected_success_brings_more_joy_and_unimportant_goals_bring_none() -> Checked {
    assert_eq!(plain().hear(news("Win", Succeeded, 0.1)), ["Joy 5.4"]);
    assert_eq!(plain().hear(news("Win", Succeeded, 0.9)), ["Joy 0.6"]);
    assert!(plain().hear(GoalNews::new("Blink", Failed)?).is_empty());
    Ok(())
}

#[test]
fn a_failed_plan_frustrates_and_counts_as_distress() {
    let mut sam = plain();
    assert_eq!(sam.hear(news("Win", Setback, 0.5)), ["Frustration 4"]);
    assert_eq!(sam.ask("TotalFeeling(Distress)"), "4");
}

#[test]
fn a_compound_needs_an_outcome_and_a_judgement_of_the_same_agent_in_either_order() -> Checked {
    for (who, deed, end, judged, compound) in [
        ("Bo", "Steal", Failed, "Reproach 6 Bo", "Anger 5 Bo"),
        ("Bo", "Share", Succeeded, "Admiration 5 Bo", "Gratitude 4 Bo"),
        ("Sam", "Steal", Failed, "Shame 6 SELF", "Remorse 5 SELF"),
        ("Sam", "Share", Succeeded, "Pride 5 SELF", "Gratification 4 SELF"),
    ] {
        let (mut sam, outcome) = (moral()?, news("Eat", end, 0.5).due_to(who)?);
        assert_eq!(sam.see(who, deed), [judged]);
        assert_eq!(sam.wait(1).hear(outcome.clone())[1], compound);
        assert_eq!(sam.hear(outcome).len(), 1);
        assert_eq!(sam.see(who, deed), [judged, compound]);
    }
    Ok(())
}

#[test]
fn harm_without_a_broken_standard_brings_no_anger() -> Checked {
    let harm = news("Eat", Failed, 0.5).due_to("Bo")?;
    for (who, deed, ticks_ago) in
        [("Bo", "Stumble", 0), ("Cy", "Steal", 0), ("Bo", "Share", 0), ("Bo", "Steal", 4)]
    {
        let mut sam = moral()?;
        sam.see(who, deed);
        assert_eq!(sam.wait(ticks_ago).hear(harm.clone()), ["Distress 4"]);
    }
    let touchy = Standard::new(Trigger::failure("*", "[who]")?, -2)?.when("[who] != Cy")?;
    let mut sam = Agent::new(Sensibility::default().standard(touchy));
    assert_eq!(sam.hear(harm.clone()), ["Distress 4", "Reproach 2 Bo", "Anger 3 Bo"]);
    assert_eq!(sam.hear(harm.clone().due_to("Cy")?), ["Distress 4"]);
    assert_eq!(sam.hear(harm.due_to("-")?), ["Distress 4"]);
    Ok(())
}

#[test]
fn repeated_anger_lowers_liking_and_says_how_it_arose() -> Checked {
    let mut sam = moral()?;
    let likings = [(); 3].map(|()| {
        sam.see("Bo", "Steal");
        sam.hear(news("Eat", Failed, 0.5).due_to("Bo").unwrap());
        (sam.feelings.attitudes().get(&"Bo".parse().unwrap()) * 100.0).round()
    });
    assert_eq!(likings, [-10.0, -20.0, -30.0]);
    let no_rules = AppraisalRules::new(sam.beliefs.registry(), [], Default::default());
    let account = sam.feelings.emotions(sam.now).last().unwrap().account(&no_rules).unwrap();
    assert_eq!(account.rules, ["the goal Eat failed, due to Bo, and standard rule \"no theft\""]);
    assert_eq!(account.steps[0], "potential = (distress 4 + reproach 6) / 2 = 5");
    Ok(())
}

#[test]
fn love_lasts_while_its_object_is_near_and_then_fades_and_the_attitude_stays() -> Checked {
    let mut sam =
        Agent::new(Sensibility::default().presence(Presence::of("[x]")?.when("Near([x]) = True")?));
    sam.feelings.attitudes_mut().set("Bo".parse()?, 0.6)?;
    sam.feelings.attitudes_mut().set("Rat".parse()?, -0.3)?;
    sam.beliefs.tell("Near(Bo)", true)?;
    sam.beliefs.tell("Near(Stranger)", true)?;
    assert_eq!(sam.meet(Occasion::Reflection), ["Love 6 Bo"]);
    let mood = sam.feelings.last_mood();
    assert!((0..50).all(|_| sam.wait(1).meet(Occasion::Reflection).is_empty()));
    assert_eq!((sam.ask("TotalFeeling(Love)"), sam.feelings.last_mood()), ("6".into(), mood));
    sam.beliefs.tell("Near(Bo)", false)?;
    sam.wait(15).meet(Occasion::Reflection);
    assert_eq!(sam.ask("FeelingToward(Love, Bo)"), "3");
    assert_eq!(sam.wait(200).ask("TotalFeeling(Love)"), "0");
    assert_eq!(sam.feelings.attitudes().get(&"Bo".parse()?), 0.6);
    assert_eq!(sam.meet(Occasion::Noticed(&"Rat".parse()?)), ["Hate 3 Rat"]);
    Ok(())
}

#[test]
fn an_authors_rule_brings_distress_from_remembering_a_distressing_event() -> Checked {
    let remembering = EmotionRule::new(Trigger::Reflection, "Haunted", "[pain]")?
        .when("At(SELF) = [place]")?
        .when("Suffered(*, [place]) = [pain]")?;
    let mut sam = Agent::new(
        Sensibility::default().subtype(Subtype::new("Haunted", "Distress")?).rule(remembering),
    );
    for (belief, value) in
        [("Suffered(Sting, Well)", "2"), ("Suffered(Fall, Well)", "5"), ("At(Sam)", "Mill")]
    {
        sam.beliefs.tell(belief, value)?;
    }
    assert!(sam.meet(Occasion::Reflection).is_empty());
    sam.beliefs.tell("At(Sam)", "Well")?;
    assert_eq!(sam.meet(Occasion::Reflection), ["Haunted 5"]);
    sam.wait(9).meet(Occasion::Reflection);
    assert_eq!(sam.ask("TotalFeeling(Distress)"), "5");
    Ok(())
}

#[test]
fn rules_on_events_form_compounds_and_rules_can_be_written_in_rust() -> Checked {
    let slap = Trigger::event("Event(Action-End, [s], Slap, SELF)")?;
    let source = Sensibility::default()
        .standard(Standard::new(slap.clone(), -4)?)
        .rule(EmotionRule::new(slap, "Distress", 2)?.due_to("[s]")?);
    let mut sam = Agent::new(source);
    sam.em = sam.em.with_generator(|_, occasion| {
        let is_laugh =
            matches!(occasion, Occasion::Event(event) if event.what().to_string() == "Laugh");
        Ok(Vec::from_iter(is_laugh.then(|| Impulse::new(EmotionType::Joy, 1.0))))
    });
    assert_eq!(sam.see("Bo", "Slap"), ["Reproach 4 Bo", "Distress 2", "Anger 3 Bo"]);
    assert_eq!(sam.see("Bo", "Laugh"), ["Joy 1"]);
    Ok(())
}
