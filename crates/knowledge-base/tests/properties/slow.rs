//! A solver that is plain and slow on purpose: no indexes, no slots, no sharing.

use std::collections::{BTreeMap, BTreeSet};

use fatima_knowledge_base::{Belief, Condition, Conditions, Name, Operand, Operator, Quantifier};
use fatima_wfn::unify;

pub(crate) fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// Bindings, and the beliefs they rest on, by position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) bound: BTreeMap<Name, Name>,
    used: BTreeSet<usize>,
}

pub(crate) struct Slow {
    pub(crate) beliefs: Vec<Belief>,
    pub(crate) table: Vec<Name>,
}

const ME: &str = "Sam";

impl Slow {
    pub(crate) fn solve(&self, conditions: &Conditions) -> Vec<Row> {
        let mut rows = vec![Row::default()];
        for condition in conditions.list() {
            let mut next: Vec<Row> = Vec::new();
            for row in rows.iter().flat_map(|row| self.condition(condition, row, &rows)) {
                match next.iter_mut().find(|other| other.bound == row.bound) {
                    Some(twin) if self.certainty(&row) > self.certainty(twin) => *twin = row,
                    Some(_) => {}
                    None => next.push(row),
                }
            }
            let pairs = |rows: &[Row]| -> BTreeSet<_> {
                rows.iter().flat_map(|row| row.bound.clone()).collect()
            };
            let universal = conditions.quantifier() == Quantifier::Universal;
            if universal && !pairs(&rows).is_subset(&pairs(&next)) {
                next.clear();
            }
            rows = next;
        }
        rows
    }

    pub(crate) fn certainty(&self, row: &Row) -> f64 {
        row.used.iter().map(|&at| self.beliefs[at].certainty.get()).product()
    }

    fn condition(&self, condition: &Condition, row: &Row, table: &[Row]) -> Vec<Row> {
        let [left, right] = condition.sides().each_ref().map(|side| match side {
            Operand::Count(variable) => {
                let values: BTreeSet<_> =
                    table.iter().filter_map(|r| r.bound.get(variable)).collect();
                Name::from(values.len() as u64)
            }
            side => side.name().clone(),
        });
        let mut out = Vec::new();
        for (a, row) in self.value(&left, ME, row) {
            for (b, mut row) in self.value(&right, ME, &row) {
                let (a, b) = (fill(&a, &row), fill(&b, &row));
                let operator = condition.operator();
                let holds = match (a.is_variable(), b.is_variable()) {
                    (false, false) if a.is_wildcard() || b.is_wildcard() => {
                        operator == Operator::Equal
                    }
                    (false, false) if operator == Operator::NotEqual => {
                        match (left.as_bool(), right.as_bool()) {
                            (_, Some(truth)) => a == Name::from(!truth),
                            (Some(truth), _) => b == Name::from(!truth),
                            _ => operator.holds(&a, &b),
                        }
                    }
                    (false, false) => operator.holds(&a, &b),
                    (true, true) => false,
                    _ => {
                        let (variable, value) = if a.is_variable() { (a, b) } else { (b, a) };
                        let binds = operator == Operator::Equal && !value.is_wildcard();
                        row.bound.insert(variable, value);
                        binds
                    }
                };
                out.extend(holds.then_some(row));
            }
        }
        out
    }

    fn value(&self, side: &Name, holder: &str, row: &Row) -> Vec<(Name, Row)> {
        if !side.is_composed() {
            return vec![(side.clone(), row.clone())];
        }
        let args = side.args();
        let inner = || self.value(&args[0], holder, row);
        match side.head().to_string().as_str() {
            "ToM" => self.value(&args[1], &fill(&args[0], row).to_string(), row),
            "Exists" => vec![((!inner().is_empty()).into(), row.clone())],
            "Ask" if inner().is_empty() => vec![(Name::NIL, row.clone())],
            "Ask" => inner(),
            "CountSubs" if inner().is_empty() => vec![(0.into(), row.clone())],
            "CountSubs" => {
                let count = Name::from(inner().len() as u64);
                inner().into_iter().map(|(_, row)| (count.clone(), row)).collect()
            }
            "Math" => (inner().into_iter())
                .flat_map(|(a, row)| {
                    self.value(&args[2], holder, &row).into_iter().filter_map(move |(b, row)| {
                        let sum = fill(&a, &row).as_number()? + fill(&b, &row).as_number()?;
                        Some((Name::number(sum)?, row))
                    })
                })
                .collect(),
            "Table" => {
                let rows = self.table.iter().filter_map(|line| extended(row, side, line));
                rows.map(|row| (Name::TRUE, row)).collect()
            }
            _ => self.stored(side, holder, row),
        }
    }

    fn stored(&self, pattern: &Name, holder: &str, row: &Row) -> Vec<(Name, Row)> {
        let mine = if holder == ME { "SELF".into() } else { format!("SELF({holder})") };
        let is_mine = |belief: &Belief| belief.perspective.to_string() == mine;
        let mut out = Vec::new();
        for (at, belief) in self.beliefs.iter().enumerate() {
            let hidden = self.beliefs.iter().any(|own| is_mine(own) && own.name == belief.name);
            if (is_mine(belief) || belief.perspective.agents().is_none() && !hidden)
                && let Some(mut row) = extended(row, pattern, &belief.name)
            {
                row.used.insert(at);
                let holder = name(if is_mine(belief) { holder } else { ME });
                out.push((belief.value.with_self(&holder).unwrap(), row));
            }
        }
        out
    }
}

fn fill(term: &Name, row: &Row) -> Name {
    term.with_self(&name(ME)).unwrap().replace(&|part| row.bound.get(part).cloned()).unwrap()
}

fn extended(row: &Row, pattern: &Name, fact: &Name) -> Option<Row> {
    let mut row = row.clone();
    let found = unify(&fill(pattern, &row), fact).ok()?;
    row.bound.extend(found.iter().map(|(variable, value)| (variable.clone(), value.clone())));
    Some(row)
}
