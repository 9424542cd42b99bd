//! Random lives of a character with every system on, in which nothing may get stuck at its limit.

use fatima::emotional_appraisal::Feeling;
use fatima::knowledge_base::Rng;
use fatima::{EmotionType, Loader, Name, Scenario};
use serde_json::{Value, json};

const LIFE: &str = include_str!("life.json");
const DAYS: u64 = 20;
/// A tick is a minute, and she acts once in so many.
const TURN: u64 = 20;
const TURNS_A_DAY: u64 = 24 * 60 / TURN;
const NEEDS: [&str; 4] = ["Hunger", "Thirst", "Sleep", "Bladder"];

/// What each neighbour may do to her, each entry as likely as the next.
const HABITS: [(&str, &[&str]); 3] = [
    ("Friend", &["Chat", "Chat", "Chat", "Chat", "Help", "Help", "Help", "Insult"]),
    ("Rival", &["Insult", "Insult", "Cheat", "Cheat", "Shove", "Chat"]),
    ("Stranger", &["Wave", "Wave", "Chat", "Help", "Insult"]),
];

fn pick<'o, T>(rng: &mut Rng, options: &'o [T]) -> &'o T {
    &options[rng.below(options.len() as u64) as usize]
}

fn born(rng: &mut Rng, seed: u64) -> Scenario {
    let mut document: Value = serde_json::from_str(LIFE).unwrap();
    let traits = ["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"];
    let traits = traits.map(|name| (name, json!(pick(rng, &[-1.0, -0.5, 0.0, 0.5, 1.0]))));
    document["characters"][0]["personality"] = traits.into_iter().collect();
    Loader::new().seed(seed).read([("life.json", document.to_string())]).unwrap().scenario
}

fn number(life: &mut Scenario, belief: &str) -> f64 {
    let value = life.character_mut("Mia").unwrap().ask(belief).unwrap();
    value.and_then(|value| value.as_number()).unwrap()
}

fn live_a_turn(life: &mut Scenario, rng: &mut Rng) {
    if let Some(deed) = life.decide("Mia", None).unwrap().first() {
        life.act("Mia", &deed.action, &deed.target).unwrap();
    }
    match rng.below(30) {
        0..6 => {
            let (who, actions) = pick(rng, &HABITS);
            life.act(*who, *pick(rng, actions), "Mia").unwrap();
        }
        6 => life.act("Rival", "Shove", "Friend").unwrap(),
        7 => life
            .perceive(format!("Event(Action-End, Sky, {}, -)", pick(rng, &["Shines", "Hails"])))
            .unwrap(),
        _ => {}
    }
}

#[test]
fn a_long_life_never_pins_the_mood_an_attitude_or_a_need() {
    for seed in 0..8 {
        let mut rng = Rng::resume(seed, 0);
        let mut life = born(&mut rng, seed);
        let mut moods = Vec::new();
        let mut fearful_turns = 0;
        for day in 0..DAYS {
            let mut lowest_needs = [5.0_f64; NEEDS.len()];
            for _ in 0..TURNS_A_DAY {
                live_a_turn(&mut life, &mut rng);
                moods.push(life.character("Mia").unwrap().mood());
                let mut emotions = life.character("Mia").unwrap().emotions();
                let is_fresh_fear =
                    |felt: Feeling| felt.kind() == EmotionType::Fear && felt.began() == life.now();
                fearful_turns += usize::from(emotions.any(is_fresh_fear));
                drop(emotions);
                life.tick(TURN).unwrap();
                let drives = life.character("Mia").unwrap().needs().unwrap().report().needs;
                for (lowest, need) in lowest_needs.iter_mut().zip(NEEDS) {
                    let drive =
                        drives.iter().find(|drive| drive.need == need.parse::<Name>().unwrap());
                    *lowest = lowest.min(drive.unwrap().intensity.into());
                }
            }
            assert!(
                lowest_needs.iter().all(|&lowest| lowest < 2.0),
                "seed {seed}, day {day}: {lowest_needs:?}"
            );
            for (thing, liking) in
                life.character("Mia").unwrap().state().emotions.attitudes().iter()
            {
                assert!(liking.abs() < 0.95, "seed {seed}, day {day}: {thing} {liking}");
            }
        }
        assert!(moods.iter().all(|mood| mood.abs() < 9.5), "seed {seed}");
        assert!(fearful_turns < moods.len() / 4, "seed {seed}: she fears her own routine");
        let last_days = &moods[moods.len() - 3 * TURNS_A_DAY as usize..];
        let rest = life.character("Mia").unwrap().state().emotions.temperament().resting_mood();
        assert!(
            last_days.iter().any(|mood| *mood > rest + 0.5),
            "seed {seed}: she can still be cheered"
        );
        assert!(
            last_days.iter().any(|mood| *mood < rest - 0.5),
            "seed {seed}: she can still be hurt"
        );

        let friend = number(&mut life, "AttitudeToward(Friend)");
        let rival = number(&mut life, "AttitudeToward(Rival)");
        assert!(friend > rival + 0.5 && rival < -0.2, "seed {seed}: {friend}, {rival}");
    }
}
