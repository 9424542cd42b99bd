//! How cost grows with what a character knows: `cargo bench --bench scale`.
//!
//! Each row times the same work on a small and a large case, in turns, and gives the ratio.

mod timing;

use std::hint::black_box;

use fatima::rpc::{Empathy, RulesBuilder};
use fatima::scenario::Witnesses;
use fatima::{AppraisalRule, Character, Crowd, DecisionRule, Event, Line, Loader, Rules, Time};
use timing::side_by_side;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn compare<T>(label: &str, most: f64, mut cases: [T; 2], repeats: usize, work: impl Fn(&mut T)) {
    let [small, large] = &mut cases;
    let run = |case: &mut T| (0..repeats).for_each(|_| work(case));
    let times = side_by_side(15, [&mut || run(small), &mut || run(large)]);
    let ([small, large], ratio) =
        (times.map(|time| time * 1e6 / repeats as f64), times[1] / times[0]);
    let verdict = if ratio <= most { "" } else { "  MISSED" };
    println!(
        "{label:<58} {small:>10.3} µs {large:>10.3} µs {ratio:>6.2}× (at most {most}){verdict}"
    );
}

fn rule(action: &str, conditions: &[&str]) -> Outcome<DecisionRule> {
    Ok(conditions
        .iter()
        .try_fold(DecisionRule::new(action)?.in_layer("Talk")?, |rule, condition| {
            rule.when(condition)
        })?)
}

/// A talker whose rules look at beliefs, lines and memories.
fn talker(more: impl FnOnce(RulesBuilder) -> Outcome<RulesBuilder>) -> Outcome<Character> {
    let rules = Rules::builder()
        .line(Line::new("Start", "Next", "Hello.")?)
        .appraisal(
            AppraisalRule::on("Event(Action-End, [s], Give(*), SELF)")?
                .when("Friend([s]) = True")?
                .desirability(3)?,
        )
        .decision(rule(
            "Speak([cs], [ns], -, -)",
            &["ValidDialogue([cs], [ns], -, -) = True", "DialogueState([t]) = [cs]"],
        )?)
        .decision(rule("Visit([f])", &["Friend([f]) = True", "Lives([f], [where]) = True"])?)
        .decision(rule("Thank([s])", &["LastEventId(Action-End, [s], Give(*), SELF) != -1"])?)
        .decision(rule(
            "Trust([f])",
            &["Friend([f]) = True", "EventId(Action-End, [f], Give(*), SELF) != -1"],
        )?)
        .decision(rule("Avoid([s])", &["EventId(Action-End, [s], Steal(*), SELF) != -1"])?)
        .decision(rule("Repay([s])", &["EventId(Action-End, [s], Give(*), SELF) != -1"])?)
        .decision(rule("Relax", &["EventId(Action-End, *, Threaten, SELF) = -1"])?);
    let mut sam = Character::new("Sam", &more(rules)?.build())?;
    for (belief, value) in
        [("DialogueState(Bo)", "Start"), ("Friend(Bo)", "True"), ("Lives(Bo, Mill)", "True")]
    {
        sam.tell(belief, value)?;
    }
    sam.perceive("Event(Action-End, Cy, Steal(Pie), Sam)")?;
    Ok(sam)
}

fn compare_turns(
    label: &str,
    sizes: [usize; 2],
    layer: &str,
    build: impl Fn(usize) -> Outcome<Character>,
) -> Outcome<()> {
    let (gift, layer): (Event, fatima::Name) =
        ("Event(Action-End, Bo, Give(Pie), Sam)".parse()?, layer.parse()?);
    let label = format!("{label}: {} and {}", sizes[0], sizes[1]);
    compare(&label, 1.5, [build(sizes[0])?, build(sizes[1])?], 40, |sam| {
        sam.perceive(&gift).unwrap();
        sam.tick(20).unwrap();
        assert_eq!(black_box(sam.decide_in(&layer).unwrap()).len(), 7);
    });
    Ok(())
}

fn remembering(events: usize, kinds: usize) -> Outcome<Character> {
    let mut sam = talker(Ok)?;
    for at in 0..events {
        sam.perceive(Event::action("Bo", format!("Give(Thing{})", at % kinds), "Sam")?)?;
        sam.tick(20)?;
    }
    Ok(sam)
}

fn with_many(
    count: usize,
    add: impl Fn(RulesBuilder, usize) -> Outcome<RulesBuilder>,
) -> Outcome<Character> {
    talker(|rules| (0..count).try_fold(rules, add))
}

fn turns() -> Outcome<()> {
    compare_turns("remembered events of 20 kinds", [1000, 100_000], "*", |count| {
        remembering(count, 20)
    })?;
    compare_turns("remembered events, all different", [1000, 100_000], "*", |count| {
        remembering(count, count)
    })?;
    compare_turns("unrelated beliefs", [3000, 30_000], "*", |count| {
        let mut sam = talker(Ok)?;
        for at in 0..count / 3 {
            sam.tell(format!("Friend(P{at})"), false)?;
            sam.tell(format!("Lives(P{at}, Town)"), true)?;
            sam.tell(format!("Fact{at}(Sam)"), true)?;
        }
        Ok(sam)
    })?;
    compare_turns("unrelated lines", [1000, 10_000], "*", |count| {
        with_many(count, |rules, at| Ok(rules.line(Line::new(format!("S{at}"), "Next", "Hm.")?)))
    })?;
    compare_turns("appraisal rules for other events", [500, 5000], "*", |count| {
        with_many(count, |rules, at| {
            Ok(rules
                .appraisal(AppraisalRule::on(format!("Event(*, [s], Do{at}(*), SELF)"))?.like(1)?))
        })
    })?;
    compare_turns("decision rules in other layers", [500, 5000], "Talk", |count| {
        with_many(count, |rules, at| {
            Ok(rules.decision(rule(&format!("Do{at}"), &["Mood(SELF) > -11"])?.in_layer("Work")?))
        })
    })?;
    compare_turns("decision rules for other values", [500, 5000], "*", |count| {
        with_many(count, |rules, at| {
            Ok(rules.decision(rule("Do", &[&format!("DialogueState(Bo) = S{at}")])?))
        })
    })?;
    compare_turns("decision rules about beliefs it lacks", [500, 5000], "*", |count| {
        with_many(count, |rules, at| {
            Ok(rules.decision(rule("Do", &[&format!("Quest{at}([x]) = Open")])?))
        })
    })?;
    compare_turns("known agents, with `concerned` empathy", [100, 10_000], "*", |count| {
        let mut sam = talker(|rules| Ok(rules.empathy(Empathy::Concerned)))?;
        (0..count).try_for_each(|at| {
            sam.perceive(Event::action(format!("P{at}"), "Wave", "-")?).map(drop)
        })?;
        sam.tick(1)?;
        Ok(sam)
    })
}

/// A native file with this many beliefs, lines and rules.
fn file(count: usize) -> String {
    let list = |item: fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(",\n");
    let beliefs = list(|at| format!(r#""Knows(P{at}) = True""#));
    let rules = list(|at| {
        format!(
            r#"{{"action": "Do{at}", "conditions": ["Knows([p]) = True", "Quest{at}([p]) = Open"]}}"#
        )
    });
    let lines =
        list(|at| format!(r#"{{"from": "S{at}", "to": "S{}", "text": "Line {at}."}}"#, at + 1));
    format!(
        r#"{{"fatima": 1, "characters": [{{"name": "Sam", "beliefs": [{beliefs}]}}],
        "rules": [{{"name": "all", "decisions": [{rules}]}}], "dialogue": [{lines}]}}"#
    )
}

fn crowd(size: usize) -> Outcome<Crowd> {
    let (rules, mut crowd) = (talker(Ok)?.rules().clone(), Crowd::new(0));
    for at in 0..size {
        crowd.push(Character::new(format!("P{at}"), &rules)?);
    }
    Ok(crowd)
}

/// The joy that is left ten ticks after a gift, when they pass a frame at a time.
fn joy_after_frames(rate: u32) -> Outcome<f64> {
    let (mut sam, frame) = (talker(Ok)?, Time::from_f64(1.0 / f64::from(rate)).ok_or("bad rate")?);
    sam.perceive("Event(Action-End, Bo, Give(Pie), Sam)")?;
    (0..10 * rate).try_for_each(|_| sam.advance(frame))?;
    Ok(sam.strongest_emotion().ok_or("no joy")?.intensity())
}

fn main() -> Outcome<()> {
    println!("{:<58} {:>13} {:>13}", "A turn (perceive, tick, decide) with", "small", "large");
    turns()?;
    println!();
    compare(
        "Loading 2000 and 20000 each of beliefs, rules and lines",
        15.0,
        [file(2000), file(20_000)],
        1,
        |text| {
            black_box(Loader::new().read([("big.json", &*text)]).unwrap());
        },
    );
    compare(
        "A tick of 1 and of 10^12",
        1.5,
        [(remembering(9, 9)?, 1), (remembering(9, 9)?, 10u64.pow(12))],
        10_000,
        |(sam, ticks)| {
            black_box(&mut *sam).tick(*ticks).unwrap();
        },
    );
    let wave = Event::action("Bo", "Wave", "-")?;
    compare(
        "Five witnesses in a crowd of 1000 and of 100000",
        1.5,
        [crowd(1000)?, crowd(100_000)?],
        100,
        |crowd| {
            let witnesses = [1, 2, 3, 4, 5].map(|fifth| crowd.len() * fifth / 5 - 1);
            crowd.perceive(&wave, Witnesses::Only(&witnesses)).unwrap();
        },
    );
    println!(
        "Joy after ten ticks at 30 and at 144 frames to a tick: {} and {}",
        joy_after_frames(30)?,
        joy_after_frames(144)?
    );
    Ok(())
}
