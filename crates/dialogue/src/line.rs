//! One line of dialogue.

use std::ops::Range;
use std::sync::Arc;

use fatima_wfn::{IntoName, Name, NameError, excerpt, symbol};
use md5::{Digest, Md5};

/// Something that can be said in one state of a conversation, and leads to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// `Speak(current state, next state, meaning, style)`
    action: Name,
    utterance: Arc<str>,
    /// Each `[[Belief(x)]]` in the utterance, and where it stands.
    blanks: Vec<(Range<usize>, Name)>,
    id: Option<String>,
}

impl Line {
    /// A line with no meaning and no style.
    pub fn new(from: impl IntoName, to: impl IntoName, utterance: &str) -> Result<Line, NameError> {
        let action = speak([from.into_name()?, to.into_name()?, Name::NIL, Name::NIL])?;
        Ok(Line { action, utterance: utterance.into(), blanks: blanks(utterance), id: None })
    }

    /// Tags what the line does, such as `Apology`.
    pub fn with_meaning(self, meaning: impl IntoName) -> Result<Line, NameError> {
        self.with_field(2, meaning.into_name()?)
    }

    /// Tags how it is said, such as `Rude`.
    pub fn with_style(self, style: impl IntoName) -> Result<Line, NameError> {
        self.with_field(3, style.into_name()?)
    }

    /// Gives it an id, which then stays the same whatever its wording.
    pub fn with_id(self, id: impl Into<String>) -> Line {
        Line { id: Some(id.into()), ..self }
    }

    /// The same line, with the same id, in other words.
    pub fn reworded(&self, utterance: &str) -> Line {
        let (action, id) = (self.action.clone(), Some(self.id()));
        Line { action, utterance: utterance.into(), blanks: blanks(utterance), id }
    }

    fn with_field(self, at: usize, value: Name) -> Result<Line, NameError> {
        let mut fields: [Name; 4] = std::array::from_fn(|at| self.action.args()[at].clone());
        fields[at] = value;
        Ok(Line { action: speak(fields)?, ..self })
    }

    /// The action of saying it: `Speak(current state, next state, meaning, style)`.
    #[inline]
    pub fn action(&self) -> &Name {
        &self.action
    }

    /// The state in which it can be said.
    pub fn from(&self) -> &Name {
        &self.action.args()[0]
    }

    /// The state that it leads to.
    pub fn to(&self) -> &Name {
        &self.action.args()[1]
    }

    /// Its meaning, or `-`.
    pub fn meaning(&self) -> &Name {
        &self.action.args()[2]
    }

    /// Its style, or `-`.
    pub fn style(&self) -> &Name {
        &self.action.args()[3]
    }

    /// Its words, as written.
    pub fn utterance(&self) -> &str {
        &self.utterance
    }

    /// What names its audio file: the id it was given, or else [`utterance_id`].
    pub fn id(&self) -> String {
        self.id.clone().unwrap_or_else(|| utterance_id(&self.utterance))
    }

    /// The beliefs that its words quote as `[[Belief(x)]]`.
    pub fn quoted_beliefs(&self) -> impl Iterator<Item = &Name> {
        self.blanks.iter().map(|blank| &blank.1)
    }

    /// Its words, with `value_of` each quoted belief filled in. A fraction is rounded to twelve
    /// digits and nine decimals, so that three times 1.1 is spoken as `3.3`.
    #[inline]
    pub fn render<E>(
        &self,
        mut value_of: impl FnMut(&Name) -> Result<Name, E>,
    ) -> Result<Arc<str>, E> {
        if self.blanks.is_empty() {
            return Ok(self.utterance.clone());
        }
        let (mut text, mut done) = (String::new(), 0);
        for (span, belief) in &self.blanks {
            text += &self.utterance[done..span.start];
            text += &as_spoken(value_of(belief)?).to_string();
            done = span.end;
        }
        Ok((text + &self.utterance[done..]).into())
    }
}

/// A value without the error that binary arithmetic leaves in the last digits of its numbers.
fn as_spoken(value: Name) -> Name {
    const DIGITS: usize = 12;
    const DECIMALS: usize = 9;
    let rounded = |part: &Name| {
        let number = part.as_number()?;
        let whole_digits = format!("{:.0}", number.abs()).len();
        let decimals = DIGITS.saturating_sub(whole_digits).min(DECIMALS);
        Name::number(format!("{number:.decimals$}").parse().ok()?)
    };
    value.replace(&rounded).unwrap_or(value)
}

fn speak(fields: [Name; 4]) -> Result<Name, NameError> {
    match fields.iter().find(|field| !field.is_ground()) {
        None => Name::compose(symbol!("Speak"), fields),
        Some(open) => Err(NameError::new(
            format!("a line's state, meaning or style cannot be `{}`", excerpt(open)),
            "variables and `*` belong in rules; write `-` for none",
        )),
    }
}

/// Whatever is in double brackets and is not the name of a belief stays text.
fn blanks(utterance: &str) -> Vec<(Range<usize>, Name)> {
    let (mut found, mut done) = (Vec::new(), 0);
    for (end, _) in utterance.match_indices("]]") {
        if let Some(start) = utterance[done..end].rfind("[[").map(|at| done + at)
            && let Ok(name) = utterance[start + 2..end].parse::<Name>()
            && name.is_composed()
            && !name.has_variable()
        {
            found.push((start..end + 2, name));
        }
        done = end + 2;
    }
    found
}

/// The id that the C# toolkit gives to these words: `TTS-` and the MD5 of the lower-cased text
/// without white space.
pub fn utterance_id(utterance: &str) -> String {
    let plain: String = utterance.to_lowercase().split_whitespace().collect();
    format!("TTS-{:X}", Md5::digest(plain))
}
