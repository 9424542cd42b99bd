//! Whose deeds a character is proud or ashamed of.

use fatima_emotional_appraisal::EmotionType::{self, *};
use fatima_rpc::{AppraisalRule, Character, Identity, Rules, group_based};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// What Ann, who counts Bo as a Lion, feels about an event.
fn felt(
    rule: &AppraisalRule,
    salience: Option<f64>,
    event: &str,
) -> Outcome<Vec<(EmotionType, f64)>> {
    let rules =
        group_based(rule)?.into_iter().fold(Rules::builder(), |all, one| all.appraisal(one));
    assert_eq!(rules.warnings(), []);
    let mut ann = Character::new("Ann", &rules.build())?;
    ann.tell("Member(Bo, Lions)", true)?;
    ann.tell("Member(Cy, Bears)", true)?;
    if let Some(salience) = salience {
        ann.activate(Identity::new("Lions", "Team", salience)?);
    }
    ann.perceive(event)?;
    Ok(ann.emotions().map(|feeling| (feeling.kind(), feeling.intensity())).collect())
}

#[test]
fn a_teammates_deed_is_ones_own_in_proportion_to_salience() -> Outcome {
    // The variable is named to clash with one that the helper would like to use.
    let rule = AppraisalRule::on("Event(Action-End, *, Play([share1]), *)")?;
    let rule = rule.praiseworthiness("[share1]")?;
    for (salience, who, worth, expected) in [
        (Some(1.0), "Bo", 8, (Pride, 8.0)),
        (Some(0.5), "Bo", 8, (Pride, 4.0)),
        (Some(0.5), "Bo", -8, (Shame, 4.0)),
        (Some(0.0), "Bo", 8, (Admiration, 8.0)),
        (None, "Bo", 8, (Admiration, 8.0)),
        (None, "Bo", -8, (Reproach, 8.0)),
        (Some(0.5), "Cy", 8, (Admiration, 8.0)),
        (Some(0.5), "Ann", 8, (Pride, 8.0)),
        (None, "Ann", -8, (Shame, 8.0)),
    ] {
        let event = format!("Event(Action-End, {who}, Play({worth}), -)");
        assert_eq!(felt(&rule, salience, &event)?, [expected], "{salience:?}, {event}");
    }
    Ok(())
}

#[test]
fn aimed_praise_and_other_variables_are_kept() -> Outcome {
    let rule =
        AppraisalRule::on("Event(Action-End, *, Crown, [t])")?.named("prize").desirability(4)?;
    let rule =
        rule.set(fatima_emotional_appraisal::AppraisalVariable::Praiseworthiness, 8, "[t]")?;
    assert_eq!(felt(&rule, Some(0.5), "Event(Action-End, Cy, Crown, Bo)")?, [(Gratification, 4.0)]);
    assert_eq!(felt(&rule, Some(0.5), "Event(Action-End, Bo, Crown, Cy)")?, [(Gratitude, 6.0)]);
    assert!(group_based(&rule)?.iter().all(|rule| rule.name() == Some("prize")));
    Ok(())
}
