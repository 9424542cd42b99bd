//! A character's reasons: their words, and that asking for them changes nothing.

use fatima_rpc::{AppraisalRule, Character, DecisionRule, Rules};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn with_rules(rules: &[(&str, &str, &str)]) -> Outcome<Character> {
    let harm = AppraisalRule::on("Event(*, *, Trip, SELF)")?.named("it hurts").desirability(-4)?;
    let mut builder = Rules::builder()
        .appraisal(harm)
        .appraisal(AppraisalRule::on("Event(*, *, Trip, *)")?.praiseworthiness(-6)?);
    for (action, priority, conditions) in rules {
        let rule = DecisionRule::new(*action)?.with_priority(*priority)?;
        builder = builder.decision(conditions.split(';').try_fold(rule, DecisionRule::when)?);
    }
    let mut ann = Character::new("Ann", &builder.build())?;
    ann.set_mood(-1.4)?;
    for (belief, value) in [
        ("Has(Bag)", "True"),
        ("Has(Rock)", "True"),
        ("Edible(Rock)", "False"),
        ("Friend(Ann)", "Bo"),
    ] {
        ann.tell(belief, value)?;
    }
    Ok(ann)
}

#[test]
fn a_silent_rule_names_its_condition_and_the_value_found() -> Outcome {
    for (conditions, expected) in [
        ("Has(Bag) = True; Mood(SELF) < -2", "needs Mood(SELF) < -2; it is -1.4"),
        ("Has(Key) = True", "needs Has(Key) = True; it has no value"),
        (
            "Has([x]) = True; Edible([x]) = True",
            "needs Edible([x]) = True; Edible(Bag) has no value, Edible(Rock) is False",
        ),
        ("Owns([x]) = [y]", "needs Owns([x]) = [y]; Owns(*) matches nothing"),
        ("Friend(SELF) = [f]; [f] = Cy", "needs [f] = Cy; [f] is Bo"),
        ("[n] > 1", "needs [n] > 1; [n] is not bound"),
        ("Tell(Seen(Cat), 1) = *; Seen(Cat) = 2", "needs Seen(Cat) = 2; it is 1"),
    ] {
        let explanation = with_rules(&[("Act", "1", conditions)])?.explain(None)?;
        assert_eq!(explanation.rules[0].failure.as_ref().unwrap().to_string(), expected);
    }
    Ok(())
}

#[test]
fn rows_and_emotions_show_their_working() -> Outcome {
    let mut ann = with_rules(&[
        ("Hug([f])", "2", "Friend(SELF) = [f]"),
        ("Sit", "1", "a = a"),
        ("Hum", "[f]", "Friend(SELF) = [f]"),
    ])?;
    ann.perceive("Event(Action-End, Bo, Trip, Ann)")?;
    ann.tick(15)?;
    let expected = "decision rule 1 `Hug([f])`
  best: Hug(Bo) (utility 2), with [f] = Bo
decision rule 2 `Sit`
  outranked: Sit (utility 1) loses to Hug(Bo) (utility 2)
decision rule 3 `Hum`
  gives nothing: the priority Bo is not a number, with [f] = Bo
Anger 2.71 about Bo, which was 5.42 at tick 0
  caused by Event(Action-End, Bo, Trip, Ann)
  through appraisal rule \"it hurts\"
  through appraisal rule 2 `Event(*, *, Trip, *)`
  potential = |desirability -4 + praiseworthiness -6| / 2 = 5
  intensity = 5 + 0.42 from the mood - threshold 0 = 5.42
";
    assert_eq!(ann.explain(None)?.to_string(), expected);
    Ok(())
}

#[test]
fn explaining_changes_nothing_and_foretells_the_next_decision() -> Outcome {
    let mut ann = with_rules(&[
        ("Never", "1", "Random(0, 1000) < 0"),
        ("Roll([n])", "1", "Tell(Last(Roll), Random(0, 1000)) = [n]"),
    ])?;
    for _ in 0..5 {
        let before = format!("{:?}", ann.state());
        let foretold = ann.explain(None)?.rules.remove(1).rows.remove(0).decision;
        assert_eq!(format!("{:?}", ann.state()), before);
        assert_eq!(ann.decide()?.pop(), foretold);
    }
    Ok(())
}

#[test]
fn huge_answers_are_cut_short_or_refused() -> Outcome {
    let mut ann = with_rules(&[("Pair([a], [b])", "[n]", "N([a]) = [n]; N([b]) = *")])?;
    (0..40).try_for_each(|n| ann.tell(format!("N({n})"), n))?;
    let report = ann.explain(None)?.rules.remove(0);
    assert_eq!(
        (report.rows.len(), report.omitted, report.rows[0].decision.as_ref().unwrap().utility),
        (1000, 600, 39.0)
    );

    let large = format!("HasLiteral([z], Q(R({}))) = True", vec!["x".repeat(1000); 200].join(", "));
    assert!(
        ann.query(["N([a]) = *", "N([b]) = *", &large]).unwrap_err().to_string().contains("steps")
    );
    Ok(())
}
