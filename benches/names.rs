//! Parsing, unification and indexed look-up: `cargo bench --bench names`.

mod terms;

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use fatima::knowledge_base::{Condition, KnowledgeBase, Query, Solver};
use fatima::wfn::index::PatternIndex;
use fatima::wfn::unify;
use fatima::{Conditions, Name};

fn parsing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parse");
    for (label, text) in [
        ("symbol", "Apple"),
        ("belief", "Likes(John, Apple)"),
        ("event", "Event(Action-End, [s], Speak([cs], [ns], *, Polite), SELF)"),
        ("not ascii", "Gosta(Álvaro, Maçã)"),
    ] {
        group.bench_function(label, |b| b.iter(|| black_box(text).parse::<Name>().unwrap()));
    }
    let condition = "Math(Age([x]), Plus, 1) >= 18";
    group.bench_function("condition", |b| {
        b.iter(|| black_box(condition).parse::<Condition>().unwrap())
    });
}

fn unification(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("unify");
    for (label, left, right, unifies) in terms::pairs() {
        assert_eq!(unify(&left, &right).is_ok(), unifies);
        group.bench_function(label, |b| {
            b.iter(|| unify(black_box(&left), black_box(&right)).is_ok())
        });
    }
}

/// Each look-up has one answer, whatever the size.
fn look_up(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("look-up");
    for size in [100, 100_000] {
        let (mut beliefs, mut patterns) =
            (KnowledgeBase::new("Sam").unwrap(), PatternIndex::default());
        for at in 0..size {
            beliefs.tell(format!("Owns(P{at}, Thing{at})"), format!("Since{at}")).unwrap();
            let pattern: Name = format!("Event(Action-End, [s], Do{at}([x]), *)").parse().unwrap();
            patterns.insert(pattern.args(), at);
        }
        for (label, condition) in [
            ("belief by name", "Owns(P7, Thing7) = [v]"),
            ("belief by argument", "Owns([who], Thing7) = [v]"),
            ("belief by value", "Owns([who], [what]) = Since7"),
        ] {
            let query = Query::new(
                beliefs.registry(),
                label,
                &[],
                &Conditions::parse([condition]).unwrap(),
            );
            let mut solve = || Solver::new(&beliefs).solve(&query, &[]).unwrap().len();
            assert_eq!(solve(), 1);
            group.bench_function(BenchmarkId::new(label, size), |b| b.iter(&mut solve));
        }
        let event: Name = "Event(Action-End, John, Do7(Apple), Sam)".parse().unwrap();
        assert_eq!(patterns.candidates(event.args())[..], [7]);
        group.bench_function(BenchmarkId::new("pattern by event", size), |b| {
            b.iter(|| patterns.candidates(black_box(event.args())))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    parsing(&mut criterion);
    unification(&mut criterion);
    look_up(&mut criterion);
    criterion.final_summary();
}
