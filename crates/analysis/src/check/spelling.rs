//! Finds the name that a misspelt one was meant to be.

use fatima_knowledge_base::nearest;
use fatima_wfn::Name;

/// Suggests spellings, until so many were asked for that the names cannot be slips.
pub(super) struct Speller {
    searches_left: usize,
    comparisons: usize,
}

impl Speller {
    pub(super) fn new() -> Speller {
        Speller { searches_left: 200, comparisons: 0 }
    }

    /// The known name that `word` is a slip for. `Room1` is no slip for `Room2`, nor `A` for `B`.
    pub(super) fn suggest<'n>(
        &mut self,
        word: &Name,
        known: impl IntoIterator<Item = &'n Name>,
    ) -> Option<&'n Name> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        let letters = |name: &Name| name.to_string().to_lowercase().replace(char::is_numeric, "");
        let own = Some(letters(word)).filter(|own| own.chars().count() > 2)?;
        nearest(word, known.into_iter().filter(|known| letters(known) != own))
    }

    /// As [`suggest`](Self::suggest), for a word that may well be meant as it stands. So it must
    /// be one keystroke from the known name, in a way that seldom makes another word.
    pub(super) fn suggest_typo<'n>(
        &mut self,
        word: &Name,
        known: impl IntoIterator<Item = &'n Name>,
    ) -> Option<&'n Name> {
        /// Keeps thousands of words from each being compared with thousands.
        const MOST_COMPARISONS: usize = 1_000_000;
        let text = word.as_symbol()?;
        let allowed = known.into_iter().take(MOST_COMPARISONS.saturating_sub(self.comparisons));
        let mut counted = allowed.inspect(|_| self.comparisons += 1);
        counted.find(|known| known.as_symbol().is_some_and(|known| is_typo(text, known)))
    }

    /// "Did you mean", or else the advice.
    pub(super) fn hint<'n>(
        &mut self,
        word: &Name,
        known: impl IntoIterator<Item = &'n Name>,
        advice: impl FnOnce() -> String,
    ) -> String {
        self.suggest(word, known).map_or_else(advice, |close| format!("did you mean `{close}`?"))
    }
}

/// `Ordre` and `Ordr` are typos for `Order`. `Smite` is none for `Smile`, nor `Heat` for `Eat`, nor
/// `Room1` for `Room2`, nor `PlanB` for `Plan`.
fn is_typo(one: &str, other: &str) -> bool {
    /// Shorter words are often one letter apart.
    const SHORTEST_WITH_EXTRA_LETTER: usize = 5;
    const SHORTEST_WITH_WRONG_LETTER: usize = 6;
    if one.len().abs_diff(other.len()) > char::MAX.len_utf8() {
        return false;
    }
    let is_same = |(a, b): &(char, char)| a.to_lowercase().eq(b.to_lowercase());
    let start = one.chars().zip(other.chars()).take_while(is_same).count();
    if start == 0 {
        return false;
    }
    let [one, other]: [Vec<char>; 2] = [one, other].map(|word| word.chars().collect());
    let length = one.len().max(other.len());
    let from_the_end = |word: &[char]| word[start..].iter().rev().copied().collect::<Vec<_>>();
    let end = from_the_end(&one).into_iter().zip(from_the_end(&other)).take_while(is_same).count();
    match (&one[start..one.len() - end], &other[start..other.len() - end]) {
        ([a, b], [c, d]) => a == d && b == c && a.is_lowercase() && b.is_lowercase() && length > 3,
        ([extra], []) | ([], [extra]) => {
            extra.is_lowercase() && length >= SHORTEST_WITH_EXTRA_LETTER
        }
        ([a], [b]) => a.is_lowercase() && b.is_lowercase() && length >= SHORTEST_WITH_WRONG_LETTER,
        _ => false,
    }
}
