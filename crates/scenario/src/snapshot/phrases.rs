//! A table of the texts in a save, which are much the same for every character.
//!
//! A phrase is a text with `@` for the name of the character whose it is, and `#` for each number.
//! So `Event(Action-End, Ann, Pay(3), Bo)` is, for Ann, the phrase `Event(Action-End, @, Pay(#), Bo)`
//! and the number 3. A backslash comes before each `@`, `#` and backslash of the text itself.

use fatima_wfn::Hasher;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

/// The position of a phrase; or, if it takes numbers, that and the numbers with spaces between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the number of a phrase, alone or in a string")]
pub(super) enum Coded {
    Plain(u32),
    WithNumbers(String),
}

#[derive(Default)]
pub(super) struct Phrases(IndexSet<String, Hasher>);

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}

impl Phrases {
    pub(super) fn encode(&mut self, text: &str, owner: &str) -> Coded {
        let mut phrase = String::with_capacity(text.len());
        let mut numbers = String::new();
        for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            let is_number = word.starts_with(|first: char| first.is_ascii_digit())
                && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            if word == owner {
                phrase.push('@');
            } else if is_number {
                phrase.push('#');
                numbers.extend([" ", word]);
            } else {
                phrase.push_str(word);
            }
            let after = &piece[word.len()..];
            if matches!(after, "@" | "#" | "\\") {
                phrase.push('\\');
            }
            phrase.push_str(after);
        }
        match self.0.insert_full(phrase).0 as u32 {
            position if numbers.is_empty() => Coded::Plain(position),
            position => Coded::WithNumbers(format!("{position}{numbers}")),
        }
    }

    pub(super) fn into_list(self) -> Vec<String> {
        self.0.into_iter().collect()
    }
}

/// The text that was encoded, unless the phrase is missing or the numbers do not fit it.
pub(super) fn decode(coded: &Coded, phrases: &[String], owner: &str) -> Option<String> {
    let (position, numbers) = match coded {
        Coded::Plain(position) => (*position as usize, ""),
        Coded::WithNumbers(text) => {
            let (position, numbers) = text.split_once(' ')?;
            (position.parse().ok()?, numbers)
        }
    };
    let mut numbers = numbers.split_ascii_whitespace();
    let mut letters = phrases.get(position)?.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        match letter {
            '@' => text.push_str(owner),
            '#' => text.push_str(numbers.next()?),
            '\\' => text.push(letters.next()?),
            plain => text.push(plain),
        }
    }
    numbers.next().is_none().then_some(text)
}

#[cfg(test)]
mod tests {
    use fatima_knowledge_base::Rng;

    use super::*;

    #[test]
    fn any_text_comes_back_as_it_was() {
        let pieces =
            ["Ann", "ann", "3", "0.50", "7x", ".", " ", "@", "#", "\\", "(", "-", "é", "×"];
        let mut rng = Rng::resume(5, 0);
        let mut piece = || pieces[rng.below(pieces.len() as u64) as usize];
        let texts: Vec<String> =
            (0..2000).map(|at| (0..at % 9).map(|_| piece()).collect()).collect();
        let mut phrases = Phrases::default();
        let coded: Vec<Coded> = texts.iter().map(|text| phrases.encode(text, "Ann")).collect();
        let list = phrases.into_list();
        for (text, coded) in texts.iter().zip(&coded) {
            assert_eq!(decode(coded, &list, "Ann").as_ref(), Some(text));
        }
    }

    #[test]
    fn characters_share_a_phrase_whatever_their_names_and_numbers() {
        let mut phrases = Phrases::default();
        phrases.encode("Pay(Ann, 3)", "Ann");
        assert_eq!(phrases.encode("Pay(Bo, 12.5)", "Bo"), Coded::WithNumbers("0 12.5".into()));
        assert_eq!(phrases.into_list(), ["Pay(@, #)"]);
    }
}
