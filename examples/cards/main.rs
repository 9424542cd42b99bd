//! Group-based emotions at a card table, after the paper's Sueca robots. Two versions of North
//! watch the same game with the same rules. Only one of them identifies with its team.
//!
//! Run it with `cargo run --example cards`.

use std::error::Error;
use std::fmt;

use fatima::knowledge_base::Rng;
use fatima::{AppraisalRule, Character, EmotionType, Event, Identity, Rules, group_based};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// In the order of play. Partners sit opposite each other.
const SEATS: [&str; 4] = ["North", "East", "South", "West"];
const SUITS: [char; 4] = ['♥', '♠', '♦', '♣'];
const TRUMPS: usize = 0;
/// Sueca's ranks from low to high, with their points.
const RANKS: [(char, i32); 10] = [
    ('2', 0),
    ('3', 0),
    ('4', 0),
    ('5', 0),
    ('6', 0),
    ('Q', 2),
    ('J', 3),
    ('K', 4),
    ('7', 10),
    ('A', 11),
];

#[derive(Clone, Copy, PartialEq)]
struct Card {
    suit: usize,
    rank: usize,
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", RANKS[self.rank].0, SUITS[self.suit])
    }
}

/// Each seat with its card, in the order of play.
type Trick = Vec<(usize, Card)>;

fn winner(trick: &[(usize, Card)]) -> Option<usize> {
    let led = trick.first()?.1.suit;
    let best =
        trick.iter().max_by_key(|(_, card)| (card.suit == TRUMPS, card.suit == led, card.rank));
    best.map(|play| play.0)
}

/// Plays a deal. Everybody follows suit, and plays high if that would lead the trick, else low.
fn play(seed: u64) -> Option<Vec<Trick>> {
    let mut rng = Rng::resume(seed, 0);
    let mut deck: Vec<Card> = (0..40).map(|at| Card { suit: at / 10, rank: at % 10 }).collect();
    for at in 1..deck.len() {
        deck.swap(at, rng.below(at as u64 + 1) as usize);
    }
    let mut hands: Vec<Vec<Card>> = deck.chunks(10).map(<[Card]>::to_vec).collect();
    let (mut tricks, mut leader) = (Vec::new(), 0);
    while !hands[leader].is_empty() {
        let mut trick = Trick::new();
        for seat in (leader..leader + 4).map(|seat| seat % 4) {
            let follows = |card: &Card| trick.first().is_none_or(|led| led.1.suit == card.suit);
            let is_free = !hands[seat].iter().any(follows);
            let legal = hands[seat].iter().copied().filter(|card| is_free || follows(card));
            let card = legal.max_by_key(|&card| {
                let then = winner(&[&trick[..], &[(seat, card)]].concat());
                let is_ours = then.is_some_and(|winner| winner % 2 == seat % 2);
                if is_ours { card.rank as i32 + 1 } else { -(card.rank as i32) }
            })?;
            hands[seat].retain(|&held| held != card);
            trick.push((seat, card));
        }
        leader = winner(&trick)?;
        tricks.push(trick);
    }
    Some(tricks)
}

/// The play of North's team that mattered: the card that won, or the dearer of two that lost.
fn key_play(trick: &Trick) -> Option<(usize, &'static str, i32)> {
    let (winner, points) = (winner(trick)?, |play: &(usize, Card)| RANKS[play.1.rank].1);
    if winner % 2 == 0 {
        return Some((winner, "Win", trick.iter().map(points).sum()));
    }
    let lost = trick.iter().filter(|play| play.0 % 2 == 0).max_by_key(|play| points(play))?;
    Some((lost.0, "Lose", points(lost)))
}

fn north(salience: Option<f64>) -> Outcome<Character> {
    let mut rules = Rules::builder();
    for (deed, per_point) in [("Win", 0.3), ("Lose", -0.8)] {
        let rule = AppraisalRule::on(format!("Event(Action-End, *, {deed}([points]), *)"))?
            .when("[points] > 0")?
            .when(&format!("Math([points], Times, {per_point}) = [praise]"))?
            .praiseworthiness("[praise]")?;
        rules = group_based(&rule)?.into_iter().fold(rules, |rules, rule| rules.appraisal(rule));
    }
    let mut north = Character::new("North", &rules.build())?;
    north.tell("Member(South, Us)", true)?;
    if let Some(salience) = salience {
        north.activate(Identity::new("Us", "Team", salience)?);
    }
    Ok(north)
}

/// Who made a key play, and what the group-minded and the individual-minded North felt about it.
type Reaction = (&'static str, [Option<EmotionType>; 2]);

/// Prints a game, trick by trick.
fn watch(seed: u64) -> Outcome<Vec<Reaction>> {
    let mut norths = [north(Some(0.8))?, north(None)?];
    let mut all = Vec::new();
    println!(
        "{:<23} {:<16} {:<16} Individual-minded",
        "Trick (♥ are trumps)", "Key play", "Group-minded"
    );
    for trick in play(seed).ok_or("a hand ran out")? {
        let (seat, deed, points) = key_play(&trick).ok_or("a trick is empty")?;
        let event = Event::action(SEATS[seat], format!("{deed}({points})"), "-")?;
        let cards = trick.iter().map(|(seat, card)| format!("{}:{card} ", &SEATS[*seat][..1]));
        let mut line = format!(
            "{:<23} {:<16}",
            cards.collect::<String>(),
            format!("{} {}", SEATS[seat], event.what())
        );
        let mut felt = [None; 2];
        for (north, felt) in norths.iter_mut().zip(&mut felt) {
            // Long enough for the last trick's emotion to fade, so what is left is about this one.
            north.tick(150)?;
            north.perceive(&event)?;
            let feeling = north.strongest_emotion();
            *felt = feeling.as_ref().map(|feeling| feeling.kind());
            let text =
                feeling.map(|feeling| format!("{} {:.1}", feeling.kind(), feeling.intensity()));
            line += &format!(" {:<16}", text.as_deref().unwrap_or("-"));
        }
        println!("{}", line.trim_end());
        all.push((SEATS[seat], felt));
    }
    Ok(all)
}

fn main() -> Outcome<()> {
    watch(1).map(drop)
}

#[test]
fn only_the_group_minded_partner_takes_the_others_plays_as_its_own() -> Outcome<()> {
    use EmotionType::{Admiration, Pride, Reproach, Shame};
    let plays = (0..5).map(watch).collect::<Outcome<Vec<_>>>()?.concat();
    assert_eq!(plays.len(), 50);
    assert!(plays.contains(&("South", [Some(Pride), Some(Admiration)])));
    assert!(plays.contains(&("South", [Some(Shame), Some(Reproach)])));
    for (who, [group, individual]) in plays {
        assert!(matches!(group, None | Some(Pride | Shame)));
        assert!(
            individual.is_none() || matches!(individual, Some(Pride | Shame)) == (who == "North")
        );
    }
    Ok(())
}
