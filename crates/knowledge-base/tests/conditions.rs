//! What conditions and the built-in meta-beliefs mean, as tables of cases.

use fatima_knowledge_base::{
    Belief, Condition, Conditions, KnowledgeBase, Limits, Lint, Place, Registry, Signature,
    SolveErrorKind, Solver,
};

fn ada() -> KnowledgeBase {
    let mut ada = KnowledgeBase::new("Ada").unwrap();
    for (perspective, name, value) in [
        ("SELF", "Coins(SELF)", "12"),
        ("SELF", "Coins(Bo)", "3.5"),
        ("SELF", "Open(Gate)", "True"),
        ("SELF", "Open(Vault)", "False"),
        ("SELF", "Keeper(Gate)", "SELF"),
        ("SELF", "Rank(12)", "Rich"),
        ("SELF", "Topic(Today)", "Coins(Bo)"),
        ("Bo", "Coins(SELF)", "100"),
        ("Bo", "Keeper(Gate)", "SELF"),
        ("SELF(Bo(Cy))", "Coins(Bo)", "0"),
        ("*", "Wet(Sea)", "True"),
        ("*", "Open(Gate)", "False"),
    ] {
        let belief = Belief::new(name, value).unwrap();
        ada.store(belief.in_perspective(perspective.parse().unwrap())).unwrap();
    }
    ada
}

/// Each case is conditions joined by `;`, and the rows that they give joined by `|`.
fn check(cases: &[(&str, &str)]) {
    let ada = ada();
    for (conditions, expected) in cases {
        let rows = Solver::new(&ada).query(&Conditions::parse(conditions.split(';')).unwrap());
        let rows: Vec<_> = rows.unwrap().iter().map(|row| format!("{{{row}}}")).collect();
        assert_eq!(rows.join("|"), *expected, "{conditions}");
    }
}

#[test]
fn comparisons() {
    check(&[
        ("Coins([w]) > 5", "{[w] = Ada}"),
        ("5 > Coins([w])", "{[w] = Bo}"),
        ("Coins(Bo) = 3.50001", "{}"),
        ("Coins(Bo) < 3.50001", ""),
        ("Coins(Nobody) != 1", ""),
        ("Rank(12) > 1", ""),
        ("Open([d]) != True", "{[d] = Vault}"),
        ("Rank(12) != True", ""),
        ("Open(Gate) != Rich", "{}"),
        ("[v] != True", ""),
        ("[n] > 1; Coins(Bo) = [n]", ""),
        ("Coins(*) = *", "{}"),
        ("Coins([w]) = *; #[w] = [n]; [w] != SELF", "{[w] = Bo, [n] = 2}"),
    ]);
}

#[test]
fn perspectives() {
    check(&[
        ("Keeper(Gate) = [k]; ToM(Bo, Keeper(Gate)) = [his]", "{[k] = Ada, [his] = Bo}"),
        ("ToM(Bo, Coins(Bo)) = [n]", "{[n] = 100}"),
        ("ToM(Bo, Coins(SELF)) = [n]", ""),
        ("ToM(Bo, ToM(Cy, Coins(Bo))) = [n]", "{[n] = 0}"),
        ("ToM([w], Coins(Bo)) = [n]", "{[w] = Ada, [n] = 3.5}|{[w] = Bo, [n] = 100}"),
        ("ToM(Bo, Open(Gate)) = False; Open(Gate) = True; Wet(Sea) = True", "{}"),
    ]);
}

#[test]
fn built_in_meta_beliefs() {
    check(&[
        ("Rank(Math(Coins(SELF), Max, 2)) = [r]", "{[r] = Rich}"),
        ("Rank(Coins(SELF)) = [r]", ""),
        ("Math(7, Min, 2) = 2; Math(-7, Mod, 3) = 2; Math(2, Pow, 10) = 1024", "{}"),
        ("Math(1, Div, 0) = [n]", ""),
        ("Math(1, Mod, 0) = [n]", ""),
        (
            "RoundMethod(2.345, 1) = [a]; RoundtoTensMethod(1250, 2) = [b]",
            "{[a] = 2.3, [b] = 1300}",
        ),
        ("SquareDistance(1, 1, 3, 2) = [d]", "{[d] = 5}"),
        ("Random(-2, -1) = [r]", "{[r] = -2}"),
        ("Random(4, 4) = [r]", ""),
        ("Ask(Coins(Cy)) = [v]; Exists(Coins([w])) = [e]", "{[v] = -, [e] = True}"),
        ("Topic(Today) = [t]; Ask([t]) = [v]", "{[t] = Coins(Bo), [v] = 3.5}"),
        ("count(Open([d])) = [n]", "{[d] = Gate, [n] = 2}|{[d] = Vault, [n] = 2}"),
        ("HasLiteral([p], Give(Pen)) = True", "{[p] = Give}|{[p] = Pen}"),
        ("HasLiteral(Cup, Give(Pen)) = [any]", ""),
        ("IsAgent([a]) = True; IsAgent(Bo) = False; Tick(SELF) = 0", "{[a] = Ada}"),
        ("Tell(Coins(Cy), Coins(Bo)) = *; Coins(Cy) = [n]", "{[n] = 3.5}"),
        ("Tell(Open(Gate), -) = *; Open(Gate) = [fallback]", "{[fallback] = False}"),
        ("Tell(ToM(Cy, Wet(Hay)), True) = *; ToM(Cy, Wet(Hay)) = True", "{}"),
        ("Math(1, Plus) = [n]", ""),
    ]);
}

#[test]
fn certainty_multiplies_and_counts_each_belief_once() {
    let mut ada = ada();
    ada.store(Belief::new("Coins(Bo)", 4).unwrap().with_certainty(0.5).unwrap()).unwrap();
    ada.store(Belief::new("Rank(4)", "Poor").unwrap().with_certainty(0.4).unwrap()).unwrap();
    let rule = Conditions::parse(["Coins(Bo) = [n]", "Coins(Bo) > 1", "Rank([n]) = Poor"]).unwrap();
    assert_eq!(Solver::new(&ada).query(&rule).unwrap()[0].certainty(), 0.2);
}

#[test]
fn bad_beliefs_are_refused_and_change_nothing() {
    let mut ada = ada();
    for (name, message) in [
        ("Coins([x])", "holds a variable"),
        ("Coins", "cannot be the name of a belief"),
        ("Tick(Ada)", "is a meta-belief"),
        ("ToM(Bo, Ask(x))", "is a meta-belief"),
        ("ToM(F(x), Coins(Bo))", "name of an agent"),
    ] {
        let error = ada.tell(name, 1).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(ada.iter().eq(self::ada().iter()));
}

#[test]
fn malformed_conditions_are_placed() {
    for (text, column, message) in [
        ("Open(Gate = True", 11, "expected `,` or `)`"),
        ("Open(Gate)", 11, "no operator"),
        ("Open(Gate) == True", 12, "`==` is not an operator"),
        ("Mood(SELF) < 0>", 15, "found `>`"),
        ("É(x) = ", 8, "expected a name"),
        ("#Gate = 1", 2, "counts a variable"),
    ] {
        let error = Condition::parse_comparison(text).unwrap_err();
        assert_eq!(error.column(), Some(column), "{error}");
        assert!(error.message().contains(message), "{error}");
    }
    assert!(Conditions::parse(["a = a"; 257]).is_err());
}

#[test]
fn runaways_end_in_errors_within_a_small_stack() {
    let run = || {
        let mut registry = Registry::default();
        let again = Signature::new("Again").value("x");
        registry.add(again.answered_by(|call| call.ask("Again(1)").map(drop))).unwrap();
        let mut ada = KnowledgeBase::with_registry("Ada", registry).unwrap();
        let error = Solver::new(&ada).ask("Again(1)").unwrap_err();
        assert_eq!(*error.kind(), SolveErrorKind::TooDeep);
        let wide = format!("F({})", ["Tick(SELF)"; 5000].join(","));
        assert_eq!(*Solver::new(&ada).ask(wide).unwrap_err().kind(), SolveErrorKind::TooDeep);
        let deep = format!("{}0{}", "Math(".repeat(127), ", Plus, 1)".repeat(127));
        assert_eq!(Solver::new(&ada).ask(deep), Ok(Some(127.into())));

        (0..100).for_each(|n| ada.tell(format!("N({n})"), n).unwrap());
        let cube = Conditions::parse(["N([a]) = *", "N([b]) = *", "N([c]) < 0"]).unwrap();
        let limited = |rows, steps| {
            let (mut solver, mut limits) = (Solver::new(&ada), Limits::default());
            (limits.rows, limits.steps) = (rows, steps);
            solver.set_limits(limits);
            solver.query(&cube).unwrap_err().to_string()
        };
        assert!(
            limited(500, u64::MAX).starts_with("in the query: the conditions give more than 500")
        );
        assert!(limited(usize::MAX, 100_000).contains("more than 100000 steps"));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_name_can_be_registered_once() {
    let taken = Signature::new("math").value("x").computed_by(|_| None);
    assert!(Registry::default().add(taken).unwrap_err().message().contains("already"));
    assert!(Registry::default().add(Signature::new("Bare").computed_by(|_| None)).is_err());
}

#[test]
fn the_lint_finds_doubtful_rules_and_only_those() {
    let registry = Registry::default();
    for (conditions, expected) in [
        ("Has([item]) = [n]; [n] > 1", ""),
        ("IsAgent([item]) = True; Says(Ask(x), Tick(a, b)) = True", ""),
        ("Has([itme]) = True", "unbound-variable /target did you mean `[itme]`?"),
        ("Exists(Has([item])) = True", "unbound-variable /target bind it"),
        ("[item] != Bo", "unbound-variable /if/0 bind it"),
        ("Math([n], Plus, 1) = [item]", "unbound-variable /if/0 bind it"),
        ("Math(1, Add, 1) = [item]", "unknown-operation /if/0 use one of Plus"),
        ("a = a; Tick(SELF, 1) = [item]", "meta-belief-arity /if/1 write `Tick(who)`"),
    ] {
        let mut lint = Lint::new(&registry, &[]);
        lint.conditions(&Place::new("if"), &Conditions::parse(conditions.split(';')).unwrap());
        lint.output(&Place::new("target"), &"[item]".parse().unwrap());
        let found: Vec<_> =
            lint.finish().iter().map(|d| format!("{} {} {}", d.code, d.place, d.hint)).collect();
        assert_eq!(found.len(), usize::from(!expected.is_empty()), "{conditions}: {found:?}");
        assert!(found.concat().starts_with(expected), "{conditions}: {found:?}");
    }
}
