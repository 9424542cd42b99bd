//! One file, in chunks that are each looked at once.
//!
//! A script has a chunk for each statement that is not indented. After an edit, those whose text is
//! the same are kept, so a keystroke costs what its own scene or character holds.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use fatima_formats::script::markup::{self, Field, Markup};
use fatima_wfn::Hasher;

use crate::mention::Mention;
use crate::scan::{Scanned, scan};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Script,
    Json,
    StoryTest,
}

#[derive(Debug)]
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) format: Format,
    /// Each chunk, and the byte at which it begins.
    pub(crate) chunks: Vec<(usize, Arc<Chunk>)>,
}

#[derive(Debug)]
pub(crate) struct Chunk {
    pub(crate) text: String,
    pub(crate) format: Format,
    markup: OnceLock<Markup>,
    scanned: OnceLock<Scanned>,
}

/// A mention, and where it is.
#[derive(Clone, Copy)]
pub(crate) struct Found<'f> {
    pub(crate) file: &'f File,
    /// The byte at which its chunk begins.
    pub(crate) start: usize,
    pub(crate) chunk: &'f Chunk,
    pub(crate) mention: &'f Mention,
}

pub(crate) fn shifted(range: &Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// Whether a cursor is in a range, or at its end.
pub(crate) fn touches(range: &Range<usize>, offset: usize) -> bool {
    range.start <= offset && offset <= range.end
}

impl Chunk {
    pub(crate) fn new(text: String, format: Format) -> Chunk {
        Chunk { text, format, markup: OnceLock::new(), scanned: OnceLock::new() }
    }

    pub(crate) fn markup(&self) -> &Markup {
        self.markup.get_or_init(|| match self.format {
            Format::Script => Markup::of_script(&self.text),
            Format::Json => Markup::of_json(&self.text),
            Format::StoryTest => crate::story_test::mark(&self.text),
        })
    }

    pub(crate) fn scanned(&self) -> &Scanned {
        self.scanned.get_or_init(|| scan(self.markup()))
    }

    /// The position of the innermost item that holds a byte.
    pub(crate) fn item_at(&self, offset: usize) -> usize {
        self.markup().items.iter().rposition(|item| item.range.contains(&offset)).unwrap_or(0)
    }
}

impl File {
    /// A file that shares what it can with an earlier version of itself.
    pub(crate) fn new(name: &str, text: &str, earlier: Option<&File>) -> File {
        let format = match name.to_lowercase() {
            name if name.ends_with(".story") => Format::StoryTest,
            name if name.ends_with(".json") => Format::Json,
            name if text.trim_start().starts_with('{') && !markup::is_script(&name, text) => {
                Format::Json
            }
            _ => Format::Script,
        };
        let old = earlier.into_iter().flat_map(|earlier| &earlier.chunks).map(|(_, chunk)| chunk);
        let known: HashMap<&str, &Arc<Chunk>, Hasher> = old
            .filter(|chunk| chunk.format == format)
            .map(|chunk| (chunk.text.as_str(), chunk))
            .collect();
        let mut starts = vec![0];
        if format == Format::Script {
            let line_starts = text.match_indices(['\n', '\r']).map(|(offset, _)| offset + 1);
            starts.extend(
                line_starts.filter(|&start| text[start..].starts_with(char::is_alphabetic)),
            );
        }
        let ends = starts.iter().copied().skip(1).chain([text.len()]);
        let chunks = starts.iter().zip(ends).map(|(&start, end)| {
            let own = &text[start..end];
            let chunk = known.get(own).map(|&chunk| chunk.clone());
            (start, chunk.unwrap_or_else(|| Arc::new(Chunk::new(own.to_owned(), format))))
        });
        File { name: name.to_owned(), text: text.to_owned(), format, chunks: chunks.collect() }
    }

    /// The chunk that holds a byte, and where it begins. `None` if that is no place for a cursor.
    pub(crate) fn chunk_at(&self, offset: usize) -> Option<(usize, &Chunk)> {
        let (start, chunk) =
            &self.chunks[self.chunks.partition_point(|(start, _)| *start <= offset) - 1];
        self.text.is_char_boundary(offset).then_some((*start, chunk))
    }

    pub(crate) fn mentions(&self) -> impl Iterator<Item = Found<'_>> {
        self.chunks.iter().flat_map(move |(start, chunk)| {
            let mentions = chunk.scanned().mentions.iter();
            mentions.map(move |mention| Found { file: self, start: *start, chunk, mention })
        })
    }

    pub(crate) fn mention_at(&self, offset: usize) -> Option<Found<'_>> {
        let (start, chunk) = self.chunk_at(offset)?;
        let mention =
            chunk.scanned().mentions.iter().rfind(|one| touches(&one.range, offset - start))?;
        Some(Found { file: self, start, chunk, mention })
    }

    /// Each field, and the byte at which its chunk begins.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (usize, &Field)> {
        self.chunks
            .iter()
            .flat_map(|(start, chunk)| chunk.markup().fields.iter().map(|field| (*start, field)))
    }

    /// The paths that it includes, as it writes them.
    pub(crate) fn includes(&self) -> impl Iterator<Item = &str> {
        let may_include = |chunk: &&Arc<Chunk>| match self.format {
            Format::Script => {
                chunk.text.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("include"))
            }
            Format::Json => chunk.text.contains("\"includes\""),
            Format::StoryTest => false,
        };
        let chunks = self.chunks.iter().map(|(_, chunk)| chunk).filter(may_include);
        let fields = chunks.flat_map(|chunk| &chunk.markup().fields);
        fields.filter(|field| field.name == "includes").map(|field| field.text.as_str())
    }
}

impl Found<'_> {
    /// Where it stands in its file.
    pub(crate) fn range(&self) -> Range<usize> {
        shifted(&self.mention.range, self.start)
    }

    pub(crate) fn span(&self) -> crate::Span {
        crate::Span { file: self.file.name.clone(), range: self.range() }
    }

    /// Whether both can use the same variables.
    pub(crate) fn shares_scope(&self, other: &Found) -> bool {
        std::ptr::eq(self.file, other.file)
            && self.start == other.start
            && self.mention.scope == other.mention.scope
    }
}
