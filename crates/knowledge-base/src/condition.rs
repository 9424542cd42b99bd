//! Conditions as their author wrote them.

mod prose;

use std::fmt;
use std::str::FromStr;

use fatima_wfn::validate::authored_name;
use fatima_wfn::{Name, NameError};

/// Numbers closer than this compare as equal.
const TOLERANCE: f64 = 0.0001;

/// How the two sides of a condition are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `=`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
}

impl Operator {
    const SPELLINGS: [(Operator, &str); 6] = [
        (Operator::Equal, "="),
        (Operator::NotEqual, "!="),
        (Operator::Less, "<"),
        (Operator::LessOrEqual, "<="),
        (Operator::Greater, ">"),
        (Operator::GreaterOrEqual, ">="),
    ];

    /// Whether `left OP right` holds between two values.
    #[inline]
    pub fn holds(self, left: &Name, right: &Name) -> bool {
        let (Some(a), Some(b)) = (left.as_number(), right.as_number()) else {
            return match self {
                Operator::Equal => left == right,
                Operator::NotEqual => left != right,
                _ => false,
            };
        };
        let close = (a - b).abs() < TOLERANCE;
        match self {
            Operator::Equal => close,
            Operator::NotEqual => !close,
            Operator::Less => a < b && !close,
            Operator::LessOrEqual => a < b || close,
            Operator::Greater => a > b && !close,
            Operator::GreaterOrEqual => a > b || close,
        }
    }

    /// The operator that says the same with the sides swapped.
    pub fn mirrored(self) -> Operator {
        match self {
            Operator::Less => Operator::Greater,
            Operator::LessOrEqual => Operator::GreaterOrEqual,
            Operator::Greater => Operator::Less,
            Operator::GreaterOrEqual => Operator::LessOrEqual,
            symmetric => symmetric,
        }
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Operator::SPELLINGS[*self as usize].1)
    }
}

/// One side of a condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand {
    /// A value, a variable, or a composed name to look up.
    Name(Name),
    /// `#[x]`: how many distinct values the variable has in the current table.
    Count(Name),
}

impl Operand {
    /// The name, or the counted variable.
    pub fn name(&self) -> &Name {
        let (Operand::Name(name) | Operand::Count(name)) = self;
        name
    }

    /// Reads `whole[span]`, and places any fault in `whole`.
    fn parse(whole: &str, span: std::ops::Range<usize>) -> Result<Operand, NameError> {
        let text = whole[span.clone()].trim_start();
        let counted = text.strip_prefix('#');
        let text = counted.unwrap_or(text);
        let place = |error: NameError| {
            let before = whole[..span.end - text.len()].chars().count();
            let column = before + error.column().unwrap_or(1);
            error.at(whole, column)
        };
        let name = authored_name(text).map_err(place)?;
        match counted {
            None => Ok(Operand::Name(name)),
            Some(_) if name.is_variable() => Ok(Operand::Count(name)),
            Some(_) => Err(place(NameError::new("`#` counts a variable", "write `#[x]`"))),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if matches!(self, Operand::Count(_)) { "#" } else { "" };
        write!(f, "{mark}{}", self.name())
    }
}

/// `left OP right`, such as `Age([x]) > 26`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    sides: [Operand; 2],
    operator: Operator,
}

impl Condition {
    /// `left OP right`.
    pub fn new(left: Name, operator: Operator, right: Name) -> Condition {
        Condition { sides: [Operand::Name(left), Operand::Name(right)], operator }
    }

    /// The left and right sides.
    pub fn sides(&self) -> &[Operand; 2] {
        &self.sides
    }

    /// How the sides are compared.
    pub fn operator(&self) -> Operator {
        self.operator
    }

    /// Each occurrence of a variable.
    pub fn variables(&self) -> impl Iterator<Item = &Name> {
        self.sides.iter().flat_map(|side| side.name().variables())
    }
}

impl FromStr for Condition {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Condition, NameError> {
        parse(text).map_err(|error| prose::mistake_in(text).unwrap_or(error))
    }
}

fn is_operator_char(c: char) -> bool {
    matches!(c, '=' | '!' | '<' | '>')
}

fn parse(text: &str) -> Result<Condition, NameError> {
    let start = text.find(is_operator_char).unwrap_or(text.len());
    let end = text[start..].find(|c| !is_operator_char(c)).map_or(text.len(), |at| start + at);
    let left = Operand::parse(text, 0..start)?;
    let spelled = &text[start..end];
    let Some(&(operator, _)) = Operator::SPELLINGS.iter().find(|known| known.1 == spelled) else {
        let message = match spelled {
            "" => "the condition has no operator".to_owned(),
            _ => format!("`{}` is not an operator", fatima_wfn::excerpt(spelled)),
        };
        let hint = match prose::operator_meant_by(spelled) {
            Some(meant) => format!("write `{meant}`"),
            None => "compare two sides with =, !=, <, <=, > or >=, as in `Has(Key) = True`".into(),
        };
        return Err(NameError::new(message, hint).at(text, text[..start].chars().count() + 1));
    };
    Ok(Condition { sides: [left, Operand::parse(text, end..text.len())?], operator })
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.sides[0], self.operator, self.sides[1])
    }
}

/// Whether conditions must hold for some values of their variables, or for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Quantifier {
    /// Rows that fail a condition are dropped.
    #[default]
    Existential,
    /// Everything fails as soon as a condition removes a value of a bound variable.
    Universal,
}

/// A rule's conditions, in the author's order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    list: Vec<Condition>,
    quantifier: Quantifier,
}

impl Conditions {
    /// How many conditions one rule may have.
    pub const MAX: usize = 256;

    /// Reads one condition from each text.
    pub fn parse(
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Conditions, NameError> {
        let mut conditions = Conditions::default();
        for text in texts {
            conditions.push(text.as_ref().parse()?)?;
        }
        Ok(conditions)
    }

    /// Adds a condition after the others.
    pub fn push(&mut self, condition: Condition) -> Result<(), NameError> {
        if self.list.len() == Conditions::MAX {
            let message = format!("there are more than {} conditions", Conditions::MAX);
            return Err(NameError::new(message, "split the rule"));
        }
        self.list.push(condition);
        Ok(())
    }

    /// The same conditions under another quantifier.
    pub fn quantified(self, quantifier: Quantifier) -> Conditions {
        Conditions { quantifier, ..self }
    }

    /// Whether they must hold for some values or for all.
    pub fn quantifier(&self) -> Quantifier {
        self.quantifier
    }

    /// The conditions, in order.
    pub fn list(&self) -> &[Condition] {
        &self.list
    }

    /// Each occurrence of a variable.
    pub fn variables(&self) -> impl Iterator<Item = &Name> {
        self.list.iter().flat_map(Condition::variables)
    }

    pub(crate) fn one(condition: Condition) -> Conditions {
        Conditions { list: vec![condition], quantifier: Quantifier::Existential }
    }
}
