//! Unification beside SWI-Prolog's `=` on the same terms: `cargo bench --bench prolog`.
//!
//! Prolog times `\+ \+ A = B` in a loop, less the same loop around `A == A`. It undoes its bindings
//! and makes no occurs check; ours builds and frees a substitution, and does check.

mod terms;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use fatima::Name;
use fatima::wfn::{Kind, unify};

const REPEATS: u32 = 200_000;
const ROUNDS: u32 = 7;

fn in_prolog(name: &Name) -> String {
    match name.kind() {
        Kind::Variable(variable) => format!("V{variable}"),
        Kind::Composed(head, args) => {
            format!("'{head}'({})", args.iter().map(in_prolog).collect::<Vec<_>>().join(","))
        }
        _ => format!("'{name}'"),
    }
}

fn prolog_seconds(left: &Name, right: &Name) -> Result<f64, Box<dyn std::error::Error>> {
    let clause = |name: &str, goal: &str| {
        format!(
            "assertz(({name}(A,B,T) :- get_time(S), (between(1,{REPEATS},_), \\+ \\+ {goal}, fail ; true), get_time(E), T is E-S))"
        )
    };
    let fastest = |name: &str| {
        format!(
            "aggregate_all(min(T), (between(1,{ROUNDS},_), {name}(X,Y,T)), {})",
            name.to_uppercase()
        )
    };
    let goal = format!(
        "{}, {}, X = {}, Y = {}, {}, {}, D is FULL-IDLE, format('~12f', [D])",
        clause("full", "A = B"),
        clause("idle", "A == A"),
        in_prolog(left),
        in_prolog(right),
        fastest("full"),
        fastest("idle"),
    );
    let output = Command::new("swipl").args(["-O", "-g", &goal, "-t", "halt"]).output();
    let output =
        output.map_err(|error| format!("cannot run swipl (Debian: swi-prolog-nox): {error}"))?;
    Ok(String::from_utf8(output.stdout)?.parse()?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{:<8} {:>12} {:>12}  fatima / Prolog", "terms", "fatima", "SWI-Prolog");
    for (label, left, right, unifies) in terms::pairs() {
        let round = |_| {
            let began = Instant::now();
            (0..REPEATS).for_each(|_| {
                assert_eq!(unify(black_box(&left), black_box(&right)).is_ok(), unifies)
            });
            began.elapsed().as_secs_f64()
        };
        let ours = (0..ROUNDS).map(round).fold(f64::MAX, f64::min);
        let [ours, theirs] = [ours, prolog_seconds(&left, &right)?]
            .map(|seconds| seconds * 1e9 / f64::from(REPEATS));
        println!("{label:<8} {ours:>9.0} ns {theirs:>9.0} ns  {:.2}×", ours / theirs);
    }
    Ok(())
}
