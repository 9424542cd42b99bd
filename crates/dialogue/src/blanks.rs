//! Finding the `[[…]]` in a line's words. Whatever is in double brackets and has no value stays text.

use std::ops::Range;

use fatima_knowledge_base::parse_expression;
use fatima_wfn::Name;

/// No blank that a person wrote is longer, and looking further would take quadratic time.
const LONGEST: usize = 512;

/// A stretch of the words that is not spoken as it stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blank {
    pub(crate) span: Range<usize>,
    /// What takes its place. An escaping backslash has nothing.
    pub(crate) formula: Option<Name>,
}

/// The blanks of a line outside any scene: each names one belief.
pub(crate) fn of_beliefs(words: &str) -> Vec<Blank> {
    let mut found = Vec::new();
    let mut done = 0;
    for (end, _) in words.match_indices("]]") {
        if let Some(start) = words[done..end].rfind("[[").map(|at| done + at)
            && let Ok(name) = words[start + 2..end].parse::<Name>()
            && name.is_composed()
            && !name.has_variable()
        {
            found.push(Blank { span: start..end + 2, formula: Some(name) });
        }
        done = end + 2;
    }
    found
}

/// The blanks of a line in a scene, with a variable in place of each role.
pub(crate) fn of_formulas(words: &str, roles: &[Name]) -> Vec<Blank> {
    let mut found = Vec::new();
    let mut offset = 0;
    while let Some(skipped) = words[offset..].find(['[', '\\']) {
        offset += skipped;
        let rest = &words[offset..];
        if rest.starts_with("\\[") || rest.starts_with("\\\\") {
            found.push(Blank { span: offset..offset + 1, formula: None });
            offset += 2;
        } else if let Some((length, formula)) = formula_at(rest, roles) {
            found.push(Blank { span: offset..offset + length, formula: Some(formula) });
            offset += length;
        } else {
            offset += 1;
        }
    }
    found
}

/// The length and the formula of the blank with which a text begins, if it begins with one.
fn formula_at(text: &str, roles: &[Name]) -> Option<(usize, Name)> {
    let inside = text.strip_prefix("[[")?;
    let pair = inside.as_bytes().windows(2).take(LONGEST).position(|pair| pair == b"]]")?;
    // In `[[1 + [n]]]` the first of the three closes the variable.
    let is_variable_open =
        inside[..pair].matches('[').count() > inside[..pair].matches(']').count();
    let end = pair + usize::from(is_variable_open);
    let formula =
        parse_expression(&inside[..end]).ok().filter(|_| inside[end..].starts_with("]]"))?;
    let formula = with_roles_as_variables(&formula, roles);
    (formula.is_composed() || formula.is_variable() || formula.is_self())
        .then_some((end + 4, formula))
}

/// A name with the variable `[Buyer]` wherever it has the role `Buyer`.
pub fn with_roles_as_variables(name: &Name, roles: &[Name]) -> Name {
    let variable = |part: &Name| {
        let role = roles.iter().find(|role| *role == part)?;
        format!("[{role}]").parse().ok()
    };
    name.replace(&variable).unwrap_or_else(|_| name.clone())
}
