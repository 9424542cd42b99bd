//! The columns of a dialogue sheet: what they are called, and what they hold.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexSet;

use crate::document::Line;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Scene,
    Speaker,
    From,
    To,
    Meaning,
    Style,
    Text,
    Id,
    File,
    Translation(String),
    /// The languages whose translation was made from other words.
    Stale,
}

impl Column {
    /// The toolkit's own columns, in its order. Every sheet has them, but one with a column
    /// for the scene needs only the words.
    pub(super) const REQUIRED: [Column; 5] =
        [Column::From, Column::To, Column::Meaning, Column::Style, Column::Text];

    /// The columns that hold all of these lines.
    pub(super) fn all_for(lines: &[Line]) -> Vec<Column> {
        let translations = languages(lines).into_iter().cloned().map(Column::Translation);
        let has_stale = lines.iter().any(|line| line.stale_languages().next().is_some());
        let has_scenes = lines.iter().any(|line| !line.scene.is_empty());
        let has_states = !has_scenes || lines.iter().any(|line| line.scene.is_empty());
        let of_scenes = [Column::Scene, Column::Speaker].into_iter().filter(|_| has_scenes);
        let usual = of_scenes.chain(Column::REQUIRED).chain([Column::Id, Column::File]);
        let usual = usual.filter(|column| {
            has_states || ![Column::From, Column::To, Column::File].contains(column)
        });
        usual.chain(translations).chain(has_stale.then_some(Column::Stale)).collect()
    }

    /// The column with this header, whatever its letter case, spacing and punctuation.
    pub(super) fn named(header: &str) -> Option<Column> {
        let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if let Some((head, language)) =
            header.trim().strip_suffix([')', '）']).and_then(|open| open.split_once(['(', '（']))
            && matches!(&*plain(head), "utterance" | "text")
        {
            let mut language = language.trim().to_owned();
            // In a header that is all capitals, those of `PT-BR` say nothing about its spelling.
            if header == header.to_uppercase() {
                let region = language.find(['-', '_']).unwrap_or(language.len());
                language[..region].make_ascii_lowercase();
            }
            return Some(Column::Translation(language));
        }
        Some(match &*plain(header) {
            "scene" => Column::Scene,
            "speaker" => Column::Speaker,
            "currentstate" | "from" => Column::From,
            "nextstate" | "to" => Column::To,
            "meaning" | "meanings" => Column::Meaning,
            "style" | "styles" => Column::Style,
            "utterance" | "text" => Column::Text,
            "utteranceid" | "id" => Column::Id,
            "filename" | "file" => Column::File,
            "stale" => Column::Stale,
            _ => return None,
        })
    }

    pub(super) fn of<'a>(&self, line: &'a Line) -> Cow<'a, str> {
        Cow::Borrowed(match self {
            Column::Scene => &line.scene,
            Column::Speaker => &line.speaker,
            Column::From => line.from.as_str(),
            Column::To => line.to.as_str(),
            Column::Meaning => line.meaning.as_str(),
            Column::Style => line.style.as_str(),
            Column::Text => &line.text,
            Column::Id => return line.effective_id().into(),
            Column::File => &line.file,
            Column::Stale => return Vec::from_iter(line.stale_languages()).join(", ").into(),
            Column::Translation(language) => line.translations.get(language).map_or("", |t| t),
        })
    }
}

/// Each spelling of a language counts, so that a sheet gives back the keys it was made from.
pub(super) fn languages(lines: &[Line]) -> IndexSet<&String> {
    lines.iter().flat_map(|line| line.translations.keys()).collect()
}

/// The header that is written.
impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Column::Scene => "Scene",
            Column::Speaker => "Speaker",
            Column::From => "Current State",
            Column::To => "Next State",
            Column::Meaning => "Meaning",
            Column::Style => "Style",
            Column::Text => "Utterance",
            Column::Id => "Id",
            Column::File => "File",
            Column::Stale => "Stale",
            Column::Translation(language) => return write!(f, "Utterance ({language})"),
        })
    }
}
