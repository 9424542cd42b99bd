//! Numbers in a sentence, in digits or in English words.

use crate::sentence::{Sentence, Word};

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// The last number in a sentence, so that "7 times 8 is 56" gives the answer.
pub(crate) fn last_number(text: &str, sentence: &Sentence) -> Option<f64> {
    let words = &sentence.words;
    let mut last = None;
    let mut position = 0;
    while position < words.len() {
        let read = in_digits(&words[position].plain).map(|number| (number, 1));
        let Some((number, length)) = read.or_else(|| in_words(&words[position..])) else {
            position += 1;
            continue;
        };
        let has_sign = has_minus_sign(text, &words[position]);
        let says_minus = match &words[..position] {
            [.., earlier, sign] if sign.plain == "minus" => !is_number(earlier),
            [.., sign] => sign.plain == "minus" || sign.plain == "negative",
            [] => false,
        };
        last = Some(if has_sign || says_minus { -number } else { number });
        position += length;
    }
    last
}

/// The figures in a sentence, each in one spelling. `-2`, `3/4` and `9:30` are one figure each.
pub(crate) fn figures(text: &str, sentence: &Sentence) -> Vec<String> {
    let mut figures: Vec<String> = Vec::new();
    let mut end_of_last = None;
    for word in &sentence.words {
        let Some(number) = in_digits(&word.plain) else { continue };
        let between = end_of_last.and_then(|end| text.get(end..word.span.start)).map(str::trim);
        match (figures.last_mut(), between) {
            (Some(last), Some(joint @ ("/" | ":"))) => *last += &format!("{joint}{number}"),
            _ if has_minus_sign(text, word) => figures.push(format!("-{number}")),
            _ => figures.push(number.to_string()),
        }
        end_of_last = Some(word.span.end);
    }
    figures
}

/// Whether a dash stands before a word, and does not join it to another.
fn has_minus_sign(text: &str, word: &Word) -> bool {
    let before_dash = text[..word.span.start].strip_suffix(['-', '−']);
    before_dash.is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
}

fn is_number(word: &Word) -> bool {
    in_digits(&word.plain).or_else(|| small_number(&word.plain)).is_some()
}

/// `1,250.5`, `2,5` or `5kg`. A comma is a decimal point unless three digits follow each.
fn in_digits(word: &str) -> Option<f64> {
    let end = word.find(|sign: char| !sign.is_ascii_digit() && sign != '.' && sign != ',');
    let digits = &word[..end.unwrap_or(word.len())];
    let whole = digits.split('.').next()?;
    let has_thousands = whole.split(',').skip(1).all(|group| group.len() == 3);
    let plain = digits.replace(',', if has_thousands { "" } else { "." });
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

fn small_number(word: &str) -> Option<f64> {
    let position = |list: &str| list.split_ascii_whitespace().position(|listed| listed == word);
    let number = position(UNITS).or_else(|| Some(20 + 10 * position(TENS)?))?;
    Some(number as f64)
}

/// The number with which some words begin, such as "two hundred and five", and how many it takes.
fn in_words(words: &[Word]) -> Option<(f64, usize)> {
    let mut thousands = 0.0;
    let mut rest: f64 = 0.0;
    let mut length = 0;
    // The next word must be less than this: "twenty one" is one number, and "one two" is two.
    let mut room = 100.0;
    for (position, word) in words.iter().enumerate() {
        match (word.plain.as_str(), small_number(&word.plain)) {
            _ if word.clause != words[0].clause => break,
            (_, Some(number)) if number < room => {
                rest += number;
                room = if number >= 20.0 { 10.0 } else { 0.0 };
            }
            ("hundred", _) if rest < 100.0 => {
                rest = rest.max(1.0) * 100.0;
                room = 100.0;
            }
            ("thousand", _) if thousands == 0.0 => {
                thousands = rest.max(1.0) * 1000.0;
                rest = 0.0;
                room = 100.0;
            }
            ("and", _) if length > 0 && room == 100.0 => continue,
            _ => break,
        }
        length = position + 1;
    }
    (length > 0).then_some((thousands + rest, length))
}
