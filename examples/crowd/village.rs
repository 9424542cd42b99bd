//! The villagers: 50 rules that all share, and 20 beliefs of each one's own.

use fatima::knowledge_base::Rng;
use fatima::rpc::{Empathy, RulesBuilder};
use fatima::{AppraisalRule, Character, Crowd, DecisionRule, Event, Rules};

pub(crate) type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const NEWS: [&str; 10] =
    ["Feast", "Tax", "Fair", "Storm", "Wedding", "Raid", "Harvest", "Plague", "Parade", "Curfew"];
const TRADES: [&str; 10] = [
    "Baker", "Smith", "Farmer", "Weaver", "Miller", "Fisher", "Potter", "Brewer", "Mason", "Guard",
];
const PLACES: [&str; 5] = ["Home", "Market", "Field", "Inn", "Well"];
const NEEDS: [&str; 5] = ["Hunger", "Thirst", "Fatigue", "Boredom", "Dirt"];
const GOODS: [&str; 5] = ["Bread", "Ale", "Wool", "Tools", "Fish"];
const TRAITS: [&str; 5] = ["Brave", "Chatty", "Pious", "Greedy", "Kind"];

fn decision(
    rules: RulesBuilder,
    action: &str,
    priority: &str,
    conditions: &[&str],
) -> Outcome<RulesBuilder> {
    let rule = DecisionRule::new(action)?.with_priority(priority)?;
    Ok(rules.decision(conditions.iter().try_fold(rule, |rule, condition| rule.when(condition))?))
}

/// Ten appraisal rules and forty decision rules.
fn rules() -> Outcome<Rules> {
    let mut rules = Rules::builder().empathy(Empathy::Concerned);
    for (at, news) in NEWS.iter().enumerate() {
        let rule = AppraisalRule::on(format!("Event(Action-End, [s], Announce({news}), *)"))?;
        let rule =
            rule.when("Loyalty(SELF) = [l]")?.desirability(if at % 2 == 0 { 5 } else { -5 })?;
        rules = rules.appraisal(rule.praiseworthiness("[l]")?);
    }
    for (at, trade) in TRADES.iter().enumerate() {
        let (is, place) = (format!("Trade(SELF) = {trade}"), PLACES[at % PLACES.len()]);
        rules = decision(
            rules,
            &format!("Work({trade})"),
            "4",
            &[&is, &format!("At(SELF) = {place}")],
        )?;
        rules = decision(
            rules,
            &format!("GoTo({place})"),
            "3",
            &[&is, &format!("At(SELF) != {place}"), "Mood(SELF) > -3"],
        )?;
    }
    for at in 0..5 {
        let (need, good, place) = (NEEDS[at], GOODS[at], PLACES[at]);
        rules = decision(
            rules,
            &format!("Satisfy({need})"),
            "[n]",
            &[&format!("{need}(SELF) = [n]"), "[n] > 7"],
        )?;
        rules = decision(
            rules,
            &format!("Sell({good})"),
            "5",
            &["At(SELF) = Market", &format!("Stock({good}) > 6")],
        )?;
        rules = decision(
            rules,
            &format!("Rejoice({place})"),
            "6",
            &["Mood(SELF) > 1", &format!("At(SELF) = {place}")],
        )?;
        let conditions =
            ["Mood(SELF) < -1", &format!("Is({}) = True", TRAITS[at]), "Friend(SELF) = [f]"];
        rules = decision(rules, &format!("Confide({}, [f])", TRAITS[at]), "6", &conditions)?;
    }
    Ok(rules.build())
}

pub(crate) fn crowd(size: usize) -> Outcome<Crowd> {
    let (rules, mut crowd, mut rng) = (rules()?, Crowd::new(1), Rng::default());
    let mut below = |bound: usize| rng.below(bound as u64) as usize;
    for number in 0..size {
        let mut villager = Character::new(format!("V{number}"), &rules)?;
        villager.tell("Trade(SELF)", TRADES[below(TRADES.len())])?;
        villager.tell("At(SELF)", PLACES[below(PLACES.len())])?;
        villager.tell("Friend(SELF)", format!("V{}", below(size)))?;
        villager.tell("Loyalty(SELF)", below(9) as i32 - 4)?;
        villager.tell("Age(SELF)", below(60) as i32 + 16)?;
        for at in 0..5 {
            villager.tell(format!("{}(SELF)", NEEDS[at]), below(10) as i32)?;
            villager.tell(format!("Stock({})", GOODS[at]), below(10) as i32)?;
            villager.tell(format!("Is({})", TRAITS[at]), below(3) == 0)?;
        }
        villager.state_mut().record.set_capacity(16.try_into().ok());
        crowd.push(villager);
    }
    Ok(crowd)
}

/// What the crier calls out in a round. Everyone has feelings about all of it.
pub(crate) fn news(round: usize) -> Outcome<Event> {
    Ok(Event::action("Crier", format!("Announce({})", NEWS[round * 3 % NEWS.len()]), "-")?)
}
