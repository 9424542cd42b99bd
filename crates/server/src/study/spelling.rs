//! Finding the beliefs in a plan that no story has. A plan cannot be changed, so a slip would spoil a study.

use std::collections::{BTreeSet, HashSet};

use fatima_knowledge_base::nearest;
use fatima_scenario::Scenario;
use fatima_wfn::{Name, excerpt};

use super::plan::Plan;
use crate::api_error::{ApiError, Code, Result};

/// What the scenarios of a study mention.
#[derive(Default)]
pub(crate) struct Vocabulary {
    /// The words in their documents, and the names of their characters and meta-beliefs.
    words: BTreeSet<String>,
    /// In lower case.
    meta_beliefs: HashSet<String>,
}

impl Vocabulary {
    pub(crate) fn add(&mut self, document: &str, scenario: &Scenario) {
        self.words.extend(words(document).chain(["SELF"]).map(str::to_owned));
        for (who, _) in scenario.characters() {
            self.words.extend(words(&who.to_string()).map(str::to_owned));
        }
        for signature in scenario.registry().signatures() {
            self.words.insert(signature.name().to_owned());
            self.meta_beliefs.insert(signature.name().to_lowercase());
        }
    }

    /// Refuses a plan with a belief that has a word which no scenario has. The arguments of a
    /// meta-belief are not checked, since one such as `Clock(Hour)` has words of its own.
    pub(crate) fn check(&self, plan: &Plan) -> Result<()> {
        let known: HashSet<String> = self.words.iter().map(|word| word.to_lowercase()).collect();
        let is_unknown = |word: &&str| {
            word.contains(char::is_alphabetic) && !known.contains(&word.to_lowercase())
        };
        for belief in plan.named_beliefs() {
            let head = belief.parse::<Name>()?.head().to_string();
            if self.meta_beliefs.contains(&head.to_lowercase()) {
                continue;
            }
            let Some(unknown) = words(belief).find(is_unknown) else { continue };
            let error = format!("the story has no belief like `{}`", excerpt(belief));
            let hint = match nearest(unknown, &self.words) {
                Some(close) => format!("did you mean `{close}`?"),
                None => "name one that it reads or sets, or a meta-belief".to_owned(),
            };
            return Err(ApiError::new(Code::Refused, error).hint(&hint));
        }
        Ok(())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}
