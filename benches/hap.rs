//! One Hap cycle with 100 active goals, beside one tick of a behaviour tree that does the same:
//! `cargo bench --bench hap`.
//!
//! Each goal is to guard a post. It has a success test, and a plan of two actions with a
//! precondition and a context condition, and it begins again when it ends. The `bonsai-bt` tree has
//! a branch of the same meaning for each post, whose leaves solve the same compiled conditions over
//! the same beliefs. The last row gives the leaves plain hash maps instead, to show what conditions
//! as data cost.

use std::collections::HashMap;
use std::hint::black_box;
use std::slice::from_ref;
use std::time::Instant;

use bonsai_bt::Behavior::{Action, AlwaysSucceed, Race, Sequence, WaitForever, WhenAll, While};
use bonsai_bt::{BT, Event, RUNNING, Status, UpdateArgs};
use fatima::hap::{
    self, ActionId, Behaviours, GoalRule, Happening, Library, Persistence, Plan, Step, Tree,
};
use fatima::knowledge_base::{KnowledgeBase, Query, Solver};
use fatima::{Conditions, Name, Time};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const GOALS: usize = 100;
const CYCLES: usize = 200;
const SUCCESS_TEST: &str = "Relieved([post]) = True";
const PRECONDITION: &str = "Route([post]) = [way]";
const CONTEXT: &str = "Danger([post]) < 5";

fn beliefs() -> Outcome<KnowledgeBase> {
    let mut beliefs = KnowledgeBase::new("Sam")?;
    for post in 0..GOALS {
        beliefs.tell(format!("Relieved({post})"), false)?;
        beliefs.tell(format!("Route({post})"), format!("Way{post}"))?;
        beliefs.tell(format!("Danger({post})"), 1)?;
    }
    Ok(beliefs)
}

/// A mind and its host, which ends actions in rotation and counts those that start.
trait Guard {
    fn end_action(&mut self, post: usize);
    fn think(&mut self, beliefs: &KnowledgeBase);
    fn started(&self) -> usize;
}

struct Planner {
    tree: Tree,
    doing: Vec<ActionId>,
    started: usize,
}

impl Planner {
    fn new(beliefs: &KnowledgeBase) -> Outcome<Planner> {
        let goal = GoalRule::new("Guard([post])")?.until(SUCCESS_TEST)?;
        let plan = Plan::new("patrol", "Guard([post])")?.when(PRECONDITION)?.as_long_as(CONTEXT)?;
        let plan =
            plan.step(Step::act_on("Walk", "[post]")?).step(Step::act_on("Watch", "[post]")?);
        let behaviours =
            Behaviours::default().goal(goal.persistent(Persistence::Always)).plan(plan);
        let mut tree = Tree::new(&Library::new(beliefs.registry(), behaviours)?, beliefs.owner())?;
        for post in 0..GOALS {
            tree.adopt(format!("Guard({post})"), None)?;
        }
        Ok(Planner { tree, doing: vec![ActionId(0); GOALS], started: 0 })
    }
}

impl Guard for Planner {
    fn end_action(&mut self, post: usize) {
        self.tree.report(self.doing[post], hap::Outcome::Success);
    }

    fn think(&mut self, beliefs: &KnowledgeBase) {
        for happening in self.tree.cycle(&mut Solver::new(beliefs), Time::ZERO).unwrap() {
            if let Happening::Started(action) = happening {
                self.doing[action.target.as_number().unwrap() as usize] = action.id;
                self.started += 1;
            }
        }
    }

    fn started(&self) -> usize {
        self.started
    }
}

#[derive(Clone, Copy, Debug)]
enum Leaf {
    SuccessTest,
    Precondition,
    Context,
    Act,
}

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    Nothing,
    Acting,
    Done,
}

enum Tests {
    Solved { queries: Box<[Query; 3]>, posts: Vec<Name> },
    Native(HashMap<(u8, usize), f64>),
}

struct Bonsai {
    tree: BT<(Leaf, usize), ()>,
    tests: Tests,
    doing: Vec<Doing>,
    started: usize,
}

impl Bonsai {
    fn new(tests: Tests) -> Bonsai {
        let branch = |post| {
            let leaf = |leaf| Action((leaf, post));
            let steps = Race(vec![leaf(Leaf::Context), Sequence(vec![leaf(Leaf::Act); 2])]);
            let goal = Race(vec![
                leaf(Leaf::SuccessTest),
                Sequence(vec![leaf(Leaf::Precondition), steps]),
            ]);
            While(Box::new(WaitForever), vec![AlwaysSucceed(Box::new(goal))])
        };
        let tree = BT::new(WhenAll((0..GOALS).map(branch).collect()), ());
        Bonsai { tree, tests, doing: vec![Doing::Nothing; GOALS], started: 0 }
    }
}

fn solved(beliefs: &KnowledgeBase) -> Outcome<Tests> {
    let inputs = ["[post]".parse()?];
    let query = |text| {
        Conditions::parse([text]).map(|body| Query::new(beliefs.registry(), text, &inputs, &body))
    };
    let queries = Box::new([query(SUCCESS_TEST)?, query(PRECONDITION)?, query(CONTEXT)?]);
    Ok(Tests::Solved { queries, posts: (0..GOALS as u64).map(Name::from).collect() })
}

fn native() -> Tests {
    let facts = |post| [((0, post), 0.0), ((1, post), post as f64), ((2, post), 1.0)];
    Tests::Native((0..GOALS).flat_map(facts).collect())
}

impl Guard for Bonsai {
    fn end_action(&mut self, post: usize) {
        self.doing[post] = Doing::Done;
    }

    fn think(&mut self, beliefs: &KnowledgeBase) {
        let (mut solver, tick) = (Solver::new(beliefs), Event::from(UpdateArgs { dt: 1.0 }));
        self.tree.tick(&tick, &mut |args, _| {
            let (leaf, post) = *args.action;
            let mut holds = || match &self.tests {
                Tests::Solved { queries, posts } => !solver
                    .solve(&queries[leaf as usize], from_ref(&posts[post]))
                    .unwrap()
                    .is_empty(),
                Tests::Native(facts) => {
                    facts.get(&(leaf as u8, post)).is_some_and(|&is| match leaf {
                        Leaf::SuccessTest => is == 1.0,
                        Leaf::Context => is < 5.0,
                        _ => true,
                    })
                }
            };
            match (leaf, self.doing[post]) {
                (Leaf::SuccessTest | Leaf::Precondition, _) if holds() => {
                    (Status::Success, args.dt)
                }
                (Leaf::Context, _) if holds() => RUNNING,
                (Leaf::Precondition | Leaf::Context, _) => (Status::Failure, args.dt),
                (Leaf::SuccessTest, _) | (Leaf::Act, Doing::Acting) => RUNNING,
                (Leaf::Act, Doing::Nothing) => {
                    (self.doing[post], self.started) = (Doing::Acting, self.started + 1);
                    RUNNING
                }
                (Leaf::Act, Doing::Done) => {
                    self.doing[post] = Doing::Nothing;
                    (Status::Success, args.dt)
                }
            }
        });
    }

    fn started(&self) -> usize {
        self.started
    }
}

/// The microseconds that a cycle takes, when `ending` actions end before each.
fn time(guard: &mut impl Guard, beliefs: &KnowledgeBase, ending: usize) -> f64 {
    let began = Instant::now();
    for cycle in 0..CYCLES {
        (0..ending).for_each(|at| guard.end_action((cycle * ending + at) % GOALS));
        guard.think(black_box(beliefs));
    }
    began.elapsed().as_secs_f64() * 1e6 / CYCLES as f64
}

/// The two take turns, so that whatever else the machine is doing slows both alike.
fn compare(label: &str, most: Option<f64>, ending: usize, tests: Tests) -> Outcome<()> {
    let beliefs = beliefs()?;
    let (mut planner, mut bonsai) = (Planner::new(&beliefs)?, Bonsai::new(tests));
    planner.think(&beliefs);
    bonsai.think(&beliefs);
    let (mut hap, mut tree) = (f64::MAX, f64::MAX);
    for _ in 0..40 {
        hap = hap.min(time(&mut planner, &beliefs, ending));
        tree = tree.min(time(&mut bonsai, &beliefs, ending));
    }
    assert_eq!(planner.started(), bonsai.started(), "the two must do the same actions");
    assert_eq!((planner.tree.goals().count(), planner.tree.actions().count()), (GOALS, GOALS));
    let ratio = hap / tree;
    let verdict = most.map_or(String::new(), |most| {
        format!(" (at most {most}){}", if ratio <= most { "" } else { "  MISSED" })
    });
    println!("{label:<48} {hap:>10.3} µs {tree:>10.3} µs {ratio:>6.2}×{verdict}");
    Ok(())
}

fn main() -> Outcome<()> {
    println!("{:<48} {:>13} {:>13}", "100 active goals", "Hap", "bonsai-bt");
    for (label, ending) in [
        ("every action goes on", 0),
        ("10 actions end in each cycle", 10),
        ("all 100 actions end in each cycle", GOALS),
    ] {
        compare(label, Some(2.0), ending, solved(&beliefs()?)?)?;
    }
    compare("every action goes on; leaves read a hash map", None, 0, native())
}
