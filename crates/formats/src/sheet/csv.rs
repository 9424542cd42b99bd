//! Dialogue to and from delimited text.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord, Writer};

use super::column::Column;
use super::table::{Cell, Kind, Table, error};
use super::{MAX_CELLS, Refusal};
use crate::document::Line;
use crate::folder::Contents;
use crate::problems::{Findings, Span};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// What a spreadsheet saves in place of a text that it took for a formula.
const ERRORS: [&str; 7] = ["#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!"];

/// The lines as CSV, in UTF-8 with the byte-order mark that Excel needs to see that it is.
pub fn to_csv(lines: &[Line]) -> Vec<u8> {
    const IN_MEMORY: &str = "rows of one length can always be written to memory";
    let columns = Column::all_for(lines);
    let mut writer = Writer::from_writer(Vec::from("\u{feff}"));
    writer.write_record(columns.iter().map(Column::to_string)).expect(IN_MEMORY);
    for line in lines {
        let cells = columns.iter().map(|column| match column.of(line) {
            text if needs_guard(&text) => format!("'{text}"),
            text => text.into_owned(),
        });
        writer.write_record(cells).expect(IN_MEMORY);
    }
    writer.into_inner().expect(IN_MEMORY)
}

/// A text that only looks guarded is guarded too, so that taking one `'` off is always right.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    text != "-" && (bare.starts_with(['=', '+', '-', '@']) || ERRORS.contains(&bare))
}

pub(super) fn table(name: &str, bytes: &[u8], findings: &mut Findings) -> Result<Table, Refusal> {
    let file = findings.add_file(name, Ok(Contents::Bytes(bytes.into())), None);
    let file = file.ok_or_else(|| Refusal::too_many_bytes("it is"))?;
    let text = findings.sources.files[file].text.clone();
    let source = Delimited::new(name, file, &text);
    let mut table = source.cells(findings)?;
    let Some((header @ [.., last], _)) = table.header() else { return Ok(table) };
    let top = header[0].row;
    let width = source.width_of(last);
    let is_padded =
        |row: &[Cell]| row.len() > 1 && row[1..].iter().all(|cell| cell.text.starts_with(' '));
    for row in table.rows().filter(|row| row[0].row > top) {
        // Spaces belong to a cell, so these would end up in the words and the ids.
        if is_padded(header) && is_padded(row) {
            let hint = "remove the space after each separator, here and in the headers";
            let found =
                error("padded-cells", "every separator in the row is followed by a space", hint);
            table.report(&row[1], found, findings);
        }
        if let Some(cell) = row.iter().find(|cell| cell.column >= width && !cell.is_blank()) {
            let hint = "put double quotes around a text that holds the separator";
            let found = error("extra-cell", "the row has more cells than the header", hint);
            table.report(cell, found, findings);
        }
    }
    // If rows end in CRLF, breaks inside cells were converted with them; if not, they are meant.
    let ending = source.after(last).trim_start_matches(|c| c != '\r' && c != '\n');
    if let Some(ending) = ["\r\n", "\r"].into_iter().find(|known| ending.starts_with(known)) {
        table.cells.iter_mut().for_each(|cell| cell.text = cell.text.replace(ending, "\n"));
    }
    Ok(table)
}

#[derive(Clone, Copy)]
struct Delimited<'a> {
    name: &'a str,
    file: usize,
    text: &'a str,
    /// Where the first row begins.
    start: usize,
    separator: u8,
}

impl<'a> Delimited<'a> {
    /// Obeys a first line such as `sep=;`, or else takes the separator that gives the best header.
    fn new(name: &'a str, file: usize, text: &'a str) -> Delimited<'a> {
        const SAMPLE: usize = 64 << 10;
        let whole = Delimited { name, file, text, start: 0, separator: b',' };
        if let Some(([word @ .., separator], [b'\r' | b'\n', ..])) =
            text.as_bytes().split_first_chunk::<5>()
            && word.eq_ignore_ascii_case(b"sep=")
        {
            let start = if text[5..].starts_with("\r\n") { 7 } else { 6 };
            return Delimited { start, separator: *separator, ..whole };
        }
        let end = (0..=SAMPLE.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let score = |&separator: &u8| {
            let sample = Delimited { text: &text[..end], separator, ..whole };
            Some(sample.cells(&mut Findings::default()).ok()?.header()?.1)
        };
        Delimited {
            separator: SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(b','),
            ..whole
        }
    }

    fn cells(&self, findings: &mut Findings) -> Result<Table, Refusal> {
        let bytes = self.text.as_bytes();
        // A row is held whole while it is read, empty cells and all.
        if bytes.iter().filter(|&&byte| byte == self.separator).count() > 4 * MAX_CELLS {
            return Err(Refusal::too_many_cells());
        }
        let mut reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .from_reader(&bytes[self.start..]);
        let mut table = Table { label: self.name.to_owned(), cells: Vec::new() };
        let mut record = StringRecord::new();
        let mut row = 0;
        let mut at = self.start;
        while reader.read_record(&mut record).map_err(Refusal::unreadable)? {
            // The reader skips empty lines, but a spreadsheet numbers them.
            while let Some(&byte @ (b'\r' | b'\n')) = bytes.get(at) {
                row += u32::from(byte == b'\r' || at == 0 || bytes[at - 1] != b'\r');
                at += 1;
            }
            for (column, field) in (0..).zip(&record) {
                let written = match bytes.get(at) {
                    Some(b'"') => Cow::Owned(format!("\"{}\"", field.replace('"', "\"\""))),
                    _ => Cow::Borrowed(field),
                };
                let span = Span { file: self.file, start: at, end: at + written.len() };
                let text = field.strip_prefix('\'').filter(|rest| needs_guard(rest));
                let kind = if ERRORS.contains(&field) { Kind::Error } else { Kind::Text };
                let text = text.unwrap_or(field).to_owned();
                let cell = Cell { row, column, text, kind, span: Some(span) };
                // The reader forgives stray quotes, dropping them or swallowing the rows below.
                if bytes.get(span.start..span.end) != Some(written.as_bytes()) {
                    let hint = "end the cell with a quote, and write each quote inside it twice";
                    let found =
                        error("bad-quotes", "its opening quote is not closed at its end", hint);
                    table.report(&cell, found, findings);
                    table.cells.truncate(table.cells.partition_point(|cell| cell.row < row));
                    break;
                }
                at = span.end + 1;
                if !field.is_empty() {
                    table.cells.push(cell);
                }
                if table.cells.len() > MAX_CELLS {
                    return Err(Refusal::too_many_cells());
                }
            }
            row += 1;
            at = self.start + reader.position().byte() as usize;
        }
        Ok(table)
    }

    fn after(&self, cell: &Cell) -> &str {
        cell.span.and_then(|span| self.text.get(span.end..)).unwrap_or_default()
    }

    /// How many cells a row has, counting the empty ones after its last.
    fn width_of(&self, last: &Cell) -> u32 {
        let empty = self.after(last).bytes().take_while(|&byte| byte == self.separator).count();
        last.column + 1 + empty as u32
    }
}
