//! Diagnostics with their file, line and column, and how they are shown.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use fatima_knowledge_base::{Diagnostic, Place, Severity};

use crate::document::Origins;
use crate::draft::Gap;

/// A stretch of one of the files that were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub(crate) file: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: Arc<str>,
}

/// The files that were read, and where in them each part of the document came from.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<Source>,
    pub(crate) spans: HashMap<Place, Span>,
    /// Where the parts that characters have from their kinds stand in the document.
    pub(crate) origins: Origins,
}

/// Where in which file something stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's name, as it was given.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// As much of the line as is worth showing, and the part of that to underline.
    excerpt: (String, Range<usize>),
    /// All that is meant, in the bytes of the file's text.
    bytes: Range<usize>,
}

/// A diagnostic, and where it is if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What was found.
    pub diagnostic: Diagnostic,
    /// Where.
    pub location: Option<Location>,
}

/// Everything that was found in some files, in the order it stands there.
#[derive(Clone, Default)]
pub struct Problems(Vec<Problem>);

/// Gathers diagnostics while files are read.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) sources: Sources,
    found: Vec<(Diagnostic, Option<Span>)>,
    errors: usize,
    /// What the reader of a native file had to leave out.
    pub(crate) gaps: Vec<Gap>,
    /// Where the items stood whose places went to later ones, because they were left out.
    pub(crate) displaced: Vec<(Place, Span)>,
}

impl Findings {
    /// A file with a mistake on every line is not read to its end by anybody.
    const MOST: usize = 1000;

    pub(crate) fn report(&mut self, diagnostic: Diagnostic, span: Option<Span>) {
        let is_error = diagnostic.severity == Severity::Error;
        self.errors += usize::from(is_error);
        let so_far = if is_error { self.errors } else { self.found.len() + 1 };
        if so_far <= Findings::MOST {
            self.found.push((diagnostic, span));
        } else if so_far == Findings::MOST + 1 {
            let message =
                format!("only the first {} {}s are listed", Findings::MOST, diagnostic.severity);
            let last = Diagnostic::new(diagnostic.severity, "too-many", Place::default(), message);
            self.found.push((last.with_hint("mend these, and the rest will be shown"), None));
        }
    }

    pub(crate) fn error(&mut self, code: &'static str, span: Span, message: String, hint: &str) {
        self.report(Diagnostic::error(code, Place::default(), message).with_hint(hint), Some(span));
    }

    pub(crate) fn warn(&mut self, code: &'static str, span: Span, message: String, hint: &str) {
        self.report(
            Diagnostic::warning(code, Place::default(), message).with_hint(hint),
            Some(span),
        );
    }

    /// Reports findings about the document, at whatever its places were read from.
    pub(crate) fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            let (diagnostic, span) = self.sources.place(diagnostic);
            self.report(diagnostic, span);
        }
    }

    /// Notes where a place of the document was read from.
    pub(crate) fn mark(&mut self, place: &Place, span: Span) {
        let earlier = self.sources.spans.insert(place.clone(), span);
        if let Some(earlier) = earlier.filter(|&earlier| self.has_errors() && earlier != span) {
            self.displaced.push((place.clone(), earlier));
        }
    }

    /// Notes that a stretch of a file, which belongs at `place`, is not in the document.
    pub(crate) fn leave_out(&mut self, place: Place, span: Span) {
        let text = self.sources.text_of(span).map(str::to_owned);
        self.add_gap(Gap { place, text });
    }

    pub(crate) fn add_gap(&mut self, gap: Gap) {
        if !self.has_too_many_errors() {
            self.gaps.push(gap);
        }
    }

    /// Whether there are more errors than are listed.
    pub(crate) fn has_too_many_errors(&self) -> bool {
        self.errors > Findings::MOST
    }

    /// Everything that was found so far.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Diagnostic> {
        self.found.iter().map(|(found, _)| found)
    }

    /// The errors so far, each with where it stands.
    pub(crate) fn errors(&self) -> impl Iterator<Item = &(Diagnostic, Option<Span>)> {
        self.found.iter().filter(|(found, _)| found.severity == Severity::Error)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub(crate) fn finish(self) -> (Problems, Sources) {
        (self.sources.problems(self.found), self.sources)
    }
}

impl Sources {
    pub(crate) fn text_of(&self, span: Span) -> Option<&str> {
        self.files.get(span.file)?.text.get(span.start..span.end)
    }

    /// A finding about the definition, moved to where that part was written, and with its span.
    pub(crate) fn place(&self, mut found: Diagnostic) -> (Diagnostic, Option<Span>) {
        found.place = self.origins.written(&found.place);
        let span = self.span_of(&found.place);
        (found, span)
    }

    /// `story.fatima:12` for each scene, line and rule that was read from a script.
    pub(crate) fn script_lines(&self) -> BTreeMap<Place, String> {
        const LISTS: [&str; 7] =
            ["scenes", "beats", "then", "decisions", "reactions", "appraisal", "world"];
        let are_scripts: Vec<bool> = self
            .files
            .iter()
            .map(|file| crate::script::is_script(&file.name, &file.text))
            .collect();
        if !are_scripts.contains(&true) {
            return BTreeMap::new();
        }
        let is_listed = |place: &Place| {
            place.as_str().rsplit('/').nth(1).is_some_and(|list| LISTS.contains(&list))
        };
        let mut wanted: Vec<(&Span, &Place)> = self
            .spans
            .iter()
            .filter(|(place, span)| are_scripts[span.file] && is_listed(place))
            .map(|(place, span)| (span, place))
            .collect();
        wanted.sort_unstable();
        let mut cursor = Cursor::default();
        let lines = wanted.into_iter().map(|(span, place)| {
            let source = &self.files[span.file];
            cursor.advance(source, *span);
            (place.clone(), format!("{}:{}", source.name, cursor.line + 1))
        });
        lines.collect()
    }

    pub(crate) fn span_of(&self, place: &Place) -> Option<Span> {
        std::iter::successors(Some(place.clone()), Place::parent)
            .find_map(|place| self.spans.get(&place).copied())
    }

    pub(crate) fn problems(&self, mut found: Vec<(Diagnostic, Option<Span>)>) -> Problems {
        found.sort_by_key(|(_, span)| (span.is_none(), *span));
        found.dedup();
        let mut cursor = Cursor::default();
        let located = found.into_iter().map(|(diagnostic, span)| Problem {
            diagnostic,
            location: span.and_then(|span| Some(cursor.locate(self.files.get(span.file)?, span))),
        });
        Problems(located.collect())
    }
}

/// Counts lines and columns from one span to the next, so that a file is walked only once.
#[derive(Default)]
struct Cursor {
    file: usize,
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor {
    fn advance(&mut self, source: &Source, span: Span) {
        let text = &*source.text;
        let start =
            (0..=span.start.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        if self.file != span.file {
            *self = Cursor { file: span.file, ..Cursor::default() };
        }
        for (at, c) in text[self.offset..start].char_indices() {
            let ends_line = c == '\n' || c == '\r' && !text[self.offset + at..].starts_with("\r\n");
            (self.line, self.column) =
                if ends_line { (self.line + 1, 0) } else { (self.line, self.column + 1) };
        }
        self.offset = start;
    }

    fn locate(&mut self, source: &Source, span: Span) -> Location {
        /// The characters shown before and from a fault, since a file may be one long line.
        const AROUND: (usize, usize) = (200, 100);
        self.advance(source, span);
        let text = &*source.text;
        let start = self.offset;
        let in_line = |c: &char| !matches!(c, '\n' | '\r');
        let before: Vec<char> =
            text[..start].chars().rev().take_while(in_line).take(AROUND.0).collect();
        let after: String = text[start..].chars().take_while(in_line).take(AROUND.1).collect();
        let before: String = before.into_iter().rev().collect();
        let length = (0..=span.end.saturating_sub(start).min(after.len()))
            .rfind(|&at| after.is_char_boundary(at));
        let underlined = before.len()..before.len() + length.unwrap_or(0);
        let (line, column) = (self.line + 1, self.column + 1);
        let end = (start..=span.end.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let excerpt = (before + &after, underlined);
        Location {
            file: source.name.clone(),
            line,
            column,
            excerpt,
            bytes: start..end.unwrap_or(start),
        }
    }
}

impl Location {
    /// All that is meant, in the bytes of the file's text.
    #[doc(hidden)]
    pub fn bytes(&self) -> Range<usize> {
        self.bytes.clone()
    }

    /// A place in a text of your own, given as a range of bytes.
    pub fn in_text(file: &str, text: &str, bytes: Range<usize>) -> Location {
        let source = Source { name: file.to_owned(), text: text.into() };
        Cursor::default().locate(&source, Span { file: 0, start: bytes.start, end: bytes.end })
    }
}

impl Problem {
    /// A diagnostic at a location.
    pub fn new(diagnostic: Diagnostic, location: Option<Location>) -> Problem {
        Problem { diagnostic, location }
    }

    /// The message, the source line and the hint, with terminal colours or without.
    pub fn render(&self, colored: bool) -> String {
        let Diagnostic { severity, code, message, hint, .. } = &self.diagnostic;
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(message).id(*code));
        if let Some(Location { file, line, column, excerpt: (text, underlined), .. }) =
            &self.location
        {
            let marked = AnnotationKind::Primary.span(underlined.clone());
            let snippet = Snippet::source(text).line_start(*line).annotation(marked);
            // The renderer counts the column itself, which it cannot do in the middle of a long line.
            group = match text[..underlined.start].chars().count() + 1 == *column {
                true => group.element(snippet.path(file)),
                false => group
                    .element(Origin::path(file).line(*line).char_column(*column))
                    .element(snippet),
            };
        }
        if !hint.is_empty() {
            group = group.element(Level::HELP.message(hint));
        }
        if colored { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// Something wrong or doubtful in a scenario.
#[derive(serde::Serialize, schemars::JsonSchema)]
struct ProblemFields<'p> {
    /// `error`, `warning` or `note`.
    severity: String,
    /// A fixed name for this kind of finding, such as `unbound-variable`.
    code: &'p str,
    /// What was found.
    message: &'p str,
    /// The file's name, if the place is known.
    file: Option<&'p str>,
    /// The line, from 1.
    line: Option<usize>,
    /// The column in characters, from 1.
    column: Option<usize>,
    /// What to do about it.
    hint: &'p str,
}

/// `severity`, `code`, `message`, `file`, `line`, `column` and `hint`. The place may be null.
impl serde::Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (diagnostic, location) = (&self.diagnostic, self.location.as_ref());
        let fields = ProblemFields {
            severity: diagnostic.severity.to_string(),
            code: diagnostic.code,
            message: &diagnostic.message,
            file: location.map(|at| at.file.as_str()),
            line: location.map(|at| at.line),
            column: location.map(|at| at.column),
            hint: &diagnostic.hint,
        };
        fields.serialize(serializer)
    }
}

impl schemars::JsonSchema for Problem {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Problem".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        ProblemFields::json_schema(generator)
    }
}

impl Problems {
    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|problem| problem.diagnostic.severity == Severity::Error)
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Problems {
        Problems(problems.into_iter().collect())
    }
}

impl From<Diagnostic> for Problems {
    fn from(diagnostic: Diagnostic) -> Problems {
        Problems(vec![Problem::new(diagnostic, None)])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|problem| writeln!(f, "{}", problem.render(false)))
    }
}

/// As `Display`, so that `main` returning this error prints something readable.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Problems {}
