//! Ranking the choices for a sentence, and deciding whether the best is good enough.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::embedding::Embeddings;
use crate::menu::{Menu, Nearness};
use crate::numbers::figures;
use crate::sentence::Sentence;
use crate::stance::{Stance, are_opposites, is_within, stance};
use crate::{Choice, Embedder, Error, Hearing, Match, Table, Value, Verdict};

/// With an embedder, the part of a score that comes from it. The rest comes from the words.
const BY_MEANING: f32 = 0.78;
/// With an embedder, the least score that fits.
const MODEL_BAR: f32 = 0.342;
/// What is left of the score of a choice that the sentence speaks against.
const OPPOSED: f32 = 0.4;
/// Two scores that are nearer than this are equal.
const TIE: f32 = 0.003;
/// Only the best few choices are checked for negation.
const MOST_CONTENDERS: usize = 8;

/// Matches sentences to menus, which are lists of [`Choice`]s. Clones share what it has worked out,
/// so keep one.
///
/// It remembers the last menu, and with an embedder the vector of every wording that it has met.
///
/// ```
/// use fatima_hear::{Choice, Listener, Verdict};
///
/// let menu = [Choice::new(["Open the door."]), Choice::new(["Light the candle."])];
/// let listener = Listener::new();
/// assert_eq!(listener.hear(&menu, "light the cnadle")?.choice(), Some(1));
/// assert_eq!(listener.hear(&menu, "bananas")?.verdict(), Verdict::NothingFits);
/// # Ok::<(), fatima_hear::Error>(())
/// ```
#[doc(alias = "matcher")]
#[derive(Clone, Default)]
pub struct Listener {
    embeddings: Option<Arc<Embeddings>>,
    last_menu: Arc<Mutex<Option<Arc<Menu>>>>,
}

/// One choice, while a sentence is being judged.
struct Candidate {
    choice: usize,
    score: f32,
    /// Whether it is near enough to be taken, if it comes first.
    fits: bool,
    value: Option<Value>,
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").field("embeds", &self.embeddings.is_some()).finish()
    }
}

impl Listener {
    /// The most characters in a sentence.
    pub const MAX_CHARS: usize = 1000;

    /// A listener that goes by words alone.
    pub fn new() -> Listener {
        Listener::default()
    }

    /// A listener that goes by meaning, and a little by words. Its bar for what fits suits
    /// embedders that give unrelated sentences a cosine near 0, as all-MiniLM-L6-v2 does.
    pub fn with_embedder(embedder: impl Embedder) -> Listener {
        Listener { embeddings: Some(Arc::new(Embeddings::new(embedder))), ..Listener::default() }
    }

    /// Ranks the choices for a sentence.
    ///
    /// # Errors
    /// [`Error::TooLong`] for more than [`MAX_CHARS`](Self::MAX_CHARS) characters, and
    /// [`Error::Embedding`] if the embedder fails. Not being understood is no error.
    pub fn hear(&self, choices: &[Choice], text: &str) -> Result<Hearing, Error> {
        if text.chars().nth(Listener::MAX_CHARS).is_some() {
            return Err(Error::TooLong);
        }
        let menu = self.menu(choices);
        let typed = Sentence::new(text);
        let mut sentence = typed.clone();
        menu.mend_typos(&mut sentence);

        let mut candidates = self.rate(&menu, text, &sentence)?;
        rank(&mut candidates);
        weigh_stances(&menu, &sentence, &mut candidates);
        let typed_figures = figures(text, &typed);
        for candidate in &mut candidates {
            let choice = &choices[candidate.choice];
            candidate.value = choice.value_in(text, &sentence);
            let lacks_value = choice.capture.is_some() && candidate.value.is_none();
            if lacks_value || is_for_another_figure(&menu, candidate.choice, &typed_figures) {
                candidate.rule_out();
            } else if is_wording(&menu, candidate.choice, text, &typed) {
                candidate.score = 1.0;
                candidate.fits = true;
            }
        }
        rank(&mut candidates);
        let verdict = match self.verdict(&menu, &sentence, &candidates) {
            Verdict::NothingFits => take_bare_value(choices, &mut candidates),
            verdict => verdict,
        };
        let matches = candidates.into_iter().map(|Candidate { choice, score, value, .. }| Match {
            choice,
            score: (f64::from(score) * 1e4).round() / 1e4,
            value,
        });
        Ok(Hearing { matches: matches.collect(), verdict })
    }

    /// The pairs of choices that cannot be told apart, because they share a wording but for its case,
    /// accents, contractions or punctuation. Each comes with that wording, the earlier choice first.
    #[doc(alias = "duplicates")]
    pub fn indistinct(choices: &[Choice]) -> Vec<(usize, usize, &str)> {
        let mut first_with = Table::default();
        let mut pairs: Vec<(usize, usize, &str)> = Vec::new();
        for (later, choice) in choices.iter().enumerate() {
            for wording in &choice.wordings {
                let sentence = Sentence::new(wording);
                let figures = figures(wording, &sentence);
                let words = sentence.words.into_iter();
                let words: Vec<_> = words.map(|word| (word.plain, word.is_denied)).collect();
                let signs = if words.is_empty() { wording.trim() } else { "" };
                let kind = choice.capture.filter(|_| wording.contains(Choice::BLANK));
                let earlier = *first_with.entry((words, figures, signs, kind)).or_insert(later);
                if earlier != later && pairs.last().is_none_or(|last| last.1 != later) {
                    pairs.push((earlier, later, wording));
                }
            }
        }
        pairs
    }

    fn menu(&self, choices: &[Choice]) -> Arc<Menu> {
        let last = || self.last_menu.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone().filter(|menu| menu.choices == choices);
        known.unwrap_or_else(|| {
            let menu = Arc::new(Menu::new(choices));
            *last() = Some(menu.clone());
            menu
        })
    }

    /// A candidate for each choice, in order.
    fn rate(&self, menu: &Menu, text: &str, sentence: &Sentence) -> Result<Vec<Candidate>, Error> {
        let embeddings = self.embeddings.as_ref().filter(|_| !sentence.words.is_empty());
        let meanings = embeddings.map(|all| all.nearness(&menu.choices, text)).transpose()?;
        // In a long menu each word is rarer, so the same match has a lower cosine.
        let bar_for_words = 0.18 - 0.0105 * libm::logf(menu.choices.len() as f32);
        let candidate = |(choice, words): (usize, Nearness)| {
            let (score, fits) = match &meanings {
                Some(meanings) => {
                    let score = BY_MEANING * meanings[choice] + (1.0 - BY_MEANING) * words.share;
                    (score, score >= MODEL_BAR)
                }
                None => {
                    let score = 0.75 * words.share + 0.25 * words.overall;
                    (score, words.overall.max(0.5 * words.nearest) >= bar_for_words)
                }
            };
            Candidate { choice, score: score.clamp(0.0, 0.99), fits, value: None }
        };
        Ok(menu.nearness(sentence).into_iter().enumerate().map(candidate).collect())
    }

    fn verdict(&self, menu: &Menu, sentence: &Sentence, ranked: &[Candidate]) -> Verdict {
        let Some(best) = ranked.first().filter(|best| best.fits) else {
            return Verdict::NothingFits;
        };
        let Some(next) = ranked.get(1).filter(|next| next.fits) else { return Verdict::Understood };
        // A lead that no word accounts for may come only from the lengths of the wordings.
        let doubtful_lead = if self.embeddings.is_some() { 0.02 } else { 0.25 * best.score };
        let lead = best.score - next.score;
        let is_groundless = best.score < 1.0
            && lead < doubtful_lead
            && !menu.tells_apart(sentence, best.choice, next.choice);
        if lead < TIE || is_groundless { Verdict::Ambiguous } else { Verdict::Understood }
    }
}

impl Candidate {
    fn rule_out(&mut self) {
        self.score *= OPPOSED;
        self.fits = false;
    }
}

fn rank(candidates: &mut [Candidate]) {
    candidates.sort_by(|one, other| {
        other.score.total_cmp(&one.score).then(one.choice.cmp(&other.choice))
    });
}

/// Whether a text is one of a choice's wordings. One that has no words must match sign for sign.
fn is_wording(menu: &Menu, choice: usize, text: &str, sentence: &Sentence) -> bool {
    if sentence.words.is_empty() {
        let is_text = |wording: &String| wording.trim() == text.trim();
        return !text.trim().is_empty() && menu.choices[choice].wordings.iter().any(is_text);
    }
    menu.wordings_of(choice).iter().any(|wording| wording.is_same_as(sentence))
}

/// Whether a choice stands for a figure, and only other figures were typed. It stands for one that is
/// a whole wording, as `3/4` is, or that is in all its wordings.
fn is_for_another_figure(menu: &Menu, choice: usize, typed: &[String]) -> bool {
    let Choice { wordings, capture, .. } = &menu.choices[choice];
    if typed.is_empty() || capture.is_some() {
        return false;
    }
    let in_each: Vec<Vec<String>> = (wordings.iter().zip(menu.wordings_of(choice)))
        .map(|(wording, sentence)| figures(wording, sentence))
        .collect();
    let mut own = in_each.iter().flatten();
    let is_in_all = own.clone().any(|figure| in_each.iter().all(|some| some.contains(figure)));
    let is_a_wording = (wordings.iter().zip(&in_each))
        .any(|(wording, some)| !some.is_empty() && !wording.contains(char::is_alphabetic));
    (is_in_all || is_a_wording) && !own.any(|figure| typed.contains(figure))
}

/// Rules out each leading choice that the sentence flatly contradicts, or whose opposite it agrees with.
/// That opposite then counts as no worse a fit. So does a choice that has all the sentence's topics.
fn weigh_stances(menu: &Menu, sentence: &Sentence, ranked: &mut [Candidate]) {
    let contenders = ranked.iter().take(MOST_CONTENDERS);
    let wordings: Vec<&[Sentence]> = contenders.map(|one| menu.wordings_of(one.choice)).collect();
    let stances: Vec<Stance> = wordings.iter().map(|own| stance(sentence, own)).collect();
    for (position, own_stance) in stances.iter().enumerate() {
        if *own_stance == Stance::Agrees {
            ranked[position].fits |= wordings[position].iter().any(|own| is_within(sentence, own));
        }
        if !matches!(own_stance, Stance::Differs | Stance::Contradicts) {
            continue;
        }
        let opposite = (0..stances.len()).find(|&other| {
            stances[other] == Stance::Agrees && are_opposites(wordings[position], wordings[other])
        });
        if let Some(opposite) = opposite {
            ranked[opposite].fits |= ranked[position].fits;
            ranked[opposite].score = ranked[opposite].score.max(ranked[position].score / 2.0);
        }
        if opposite.is_some() || *own_stance == Stance::Contradicts {
            ranked[position].rule_out();
        }
    }
}

/// When no words fit, a choice that needs only a value comes first: a number before any text.
fn take_bare_value(choices: &[Choice], ranked: &mut [Candidate]) -> Verdict {
    let takes = |one: &Candidate| one.value.is_some() && choices[one.choice].takes_bare_value();
    let takes_number = |one: &Candidate| takes(one) && matches!(one.value, Some(Value::Number(_)));
    let is_taker: &dyn Fn(&Candidate) -> bool =
        if ranked.iter().any(takes_number) { &takes_number } else { &takes };
    let takers = ranked.iter().filter(|one| is_taker(one)).count();
    let best = ranked.first().map_or(0.0, |best| best.score);
    for taker in ranked.iter_mut().filter(|one| is_taker(one)) {
        taker.score = (best + 0.01).clamp(0.5, 1.0);
    }
    rank(ranked);
    match takers {
        0 => Verdict::NothingFits,
        1 => Verdict::Understood,
        _ => Verdict::Ambiguous,
    }
}
