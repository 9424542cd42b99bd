//! What the word under the pointer is.

use fatima_analysis::forecast;
use fatima_emotional_appraisal::EmotionType;
use fatima_formats::document::{AppraisalRule, NEWEST_VERSION};
use fatima_formats::script::markup::{self, Markup};
use fatima_formats::{Document, Loader};
use fatima_wfn::listing::listing;
use indexmap::IndexSet;
use serde_json::{Map, Value};

use crate::builtin;
use crate::file::{Chunk, Format, Found, shifted, touches};
use crate::mention::{Form, Slot, Sort};
use crate::references::Thing;
use crate::story::Story;
use crate::{Service, Span};

/// How many lines of a definition are shown.
const MOST_LINES: usize = 12;

impl Service {
    /// The word at a byte, and what there is to say of it, in Markdown. Anywhere in an appraisal rule,
    /// that includes the emotions that the rule causes.
    pub fn hover(&self, name: &str, offset: usize) -> Option<(Span, String)> {
        let file = self.file(name)?;
        let story = self.story_of(name)?;
        let (start, chunk) = file.chunk_at(offset)?;
        let keyword =
            chunk.markup().keywords.iter().find(|word| touches(&word.range, offset - start));
        let (range, about) = match (file.mention_at(offset), keyword) {
            (Some(found), _) => (found.range(), about_name(found, &story)),
            (None, Some(word)) => (
                shifted(&word.range, start),
                markup::describe(word.record, word.field).map(str::to_owned),
            ),
            (None, None) => (offset..offset, None),
        };
        let paragraphs: Vec<String> =
            about.into_iter().chain(emotions_of_rule(chunk, offset - start, &story)).collect();
        let span = Span { file: name.to_owned(), range };
        (!paragraphs.is_empty()).then(|| (span, paragraphs.join("\n\n")))
    }
}

fn about_name(found: Found, story: &Story) -> Option<String> {
    let word = &found.mention.word;
    if word.is_self() {
        return Some("`SELF`: the character whose rule or belief this is.".to_owned());
    }
    let thing = Thing::meant_by(found, story)?;
    let sort = thing.sort();
    let built_in = match sort {
        Sort::MetaBelief => {
            builtin::meta_belief(word).map(|meta| format!("`{meta}`\n\n{}", meta.doc()))
        }
        Sort::Action => builtin::action(word).map(|(usage, about)| format!("`{usage}`\n\n{about}")),
        Sort::Emotion => word
            .to_string()
            .parse::<EmotionType>()
            .ok()
            .map(|kind| format!("`{kind}`\n\n{}", kind.description().trim())),
        _ => None,
    };
    if built_in.is_some() {
        return built_in;
    }
    let times = match thing.mentions.len() {
        1 => "once".to_owned(),
        count => format!("{count} times"),
    };
    let mut text = format!("The {} `{word}`, named {times}.", sort.noun());
    let is_value = |other: &Found| {
        other.mention.form == Form::Symbol && other.mention.slot == Slot::Part(word.clone(), 0)
    };
    let values: IndexSet<String> = story
        .mentions()
        .filter(is_value)
        .map(|value| format!("`{}`", value.mention.word))
        .collect();
    if sort == Sort::Belief && !values.is_empty() {
        text += &format!(" Its values include {}.", listing(&values, 12));
    }
    text.extend(thing.declarations().next().filter(|_| sort != Sort::Variable).map(excerpt));
    Some(text)
}

/// The beginning of the item that makes a thing, as a block of code.
fn excerpt(declaration: &Found) -> String {
    let Found { chunk, mention, .. } = declaration;
    let own = &chunk.markup().items[mention.item];
    let range = if own.parent.is_some() { &own.range } else { &mention.range };
    let line_start = chunk.text[..range.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let indent = Some(&chunk.text[line_start..range.start])
        .filter(|indent| indent.trim().is_empty())
        .unwrap_or_default();
    let lines = chunk.text[range.clone()].trim_end().lines().take(MOST_LINES);
    let lines: Vec<String> = lines
        .map(|line| line.strip_prefix(indent).unwrap_or(line).chars().take(160).collect())
        .collect();
    let language = if chunk.format == Format::Json { "json" } else { "fatima" };
    // A longer fence than any in the text keeps the author's words from being read as Markdown.
    let code = lines.join("\n");
    let fence = "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("\n\n{fence}{language}\n{code}\n{fence}")
}

/// If a byte is in an appraisal rule: what that makes a calm character feel.
fn emotions_of_rule(chunk: &Chunk, offset: usize, story: &Story) -> Option<String> {
    let markup = chunk.markup();
    let mut holders =
        std::iter::successors(Some(chunk.item_at(offset)), |item| markup.items[*item].parent);
    let rule = appraisal_rule(
        markup,
        holders.find(|item| markup.items[*item].record == "AppraisalRule")?,
    )?;
    let document = Loader::document_in(&story.texts()).unwrap_or_else(|| {
        let mut blank = Document::new("");
        blank.fatima = NEWEST_VERSION;
        blank
    });
    let felt = forecast(&document, &rule).into_iter().map(|felt| match felt.intensity {
        Some(intensity) => format!("**{}** {}", felt.kind, (intensity * 100.0).round() / 100.0),
        None => format!("perhaps **{}**", felt.kind),
    });
    Some(match felt.collect::<Vec<String>>().join(", ") {
        none if none.is_empty() => "This rule causes no emotion.".to_owned(),
        felt => format!("In a calm character, this rule causes {felt}."),
    })
}

/// As much of the appraisal rule at an item as a forecast needs.
fn appraisal_rule(markup: &Markup, rule: usize) -> Option<AppraisalRule> {
    let fields_of = |item: usize| markup.fields.iter().filter(move |field| field.item == item);
    let text_of = |name: &str| {
        fields_of(rule).find(|field| field.name == name).map(|field| field.text.clone())
    };
    let in_words =
        || format!("Event(Action-End, {}, *, *)", text_of("subject").unwrap_or("*".to_owned()));
    let variables = (0..markup.items.len()).filter(|&item| markup.items[item].parent == Some(rule));
    let as_json = |item| {
        fields_of(item)
            .map(|field| (field.name.to_owned(), field.text.as_str().into()))
            .collect::<Map<_, _>>()
    };
    let mut built = AppraisalRule::default();
    built.event = text_of("event").unwrap_or_else(in_words).as_str().into();
    built.variables = serde_json::from_value(variables.map(as_json).collect::<Value>()).ok()?;
    Some(built)
}
