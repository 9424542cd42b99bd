//! Dialogue sheets: what survives the trip out and back, and what is refused.

use std::io::{Cursor, Read, Write};

use fatima_formats::document::Line;
use fatima_formats::{MAX_FILE_BYTES, Problems, sheet};
use rust_xlsxwriter::{Format, Workbook};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const HEADER: &str = "Current State,Next State,Meaning,Style,Utterance";
const SHEET: &str = "xl/worksheets/sheet1.xml";

fn line(from: &str, to: &str, text: &str) -> Line {
    let mut line = Line::default();
    (line.from, line.to, line.text) = (from.into(), to.into(), text.to_owned());
    line.id = line.effective_id();
    line
}

fn recorded(from: &str, text: &str, id: &str) -> Line {
    let mut line = line(from, "End", text);
    (line.id, line.file) = (id.to_owned(), format!("{id}.wav"));
    line.translations.insert("pt".to_owned(), format!("pt {id}"));
    line
}

fn read(bytes: impl AsRef<[u8]>) -> Result<sheet::Imported, Problems> {
    sheet::read("s", bytes.as_ref(), &[])
}

/// Each problem's code, and the place that its message begins with.
fn places(problems: &Problems) -> Vec<String> {
    let all = problems.iter().map(|problem| &problem.diagnostic);
    all.map(|it| format!("{} {}", it.code, it.message.split(':').next().unwrap())).collect()
}

fn workbook(sheets: &[(&str, &[&str])]) -> Workbook {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (at, row) in (0..).zip(*rows) {
            sheet.write_row(at, 0, row.split('|')).unwrap();
        }
    }
    book
}

fn one_line() -> Workbook {
    workbook(&[("D", &[&HEADER.replace(',', "|"), "Start|End|||Hi"])])
}

fn part(book: &[u8], name: &str) -> String {
    let (mut archive, mut xml) = (ZipArchive::new(Cursor::new(book)).unwrap(), String::new());
    archive.by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

fn with_sheet_xml(book: &[u8], xml: &[u8]) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut changed = ZipWriter::new(Cursor::new(Vec::new()));
    changed.start_file(SHEET, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    changed.write_all(xml).unwrap();
    for at in 0..archive.len() {
        let part = archive.by_index(at).unwrap();
        if part.name() != SHEET {
            changed.raw_copy_file(part).unwrap();
        }
    }
    changed.finish().unwrap().into_inner()
}

#[test]
fn nothing_is_lost_in_either_format() {
    let texts = "two\nlines|dos\r\nends\r|\"quoted\", and; more|  spaced\t | ||_x000D_|_x005F_x000D_|\
                 _x00+1_|007|1e3|2024-01-02|TRUE|=1+1|+1|-|- so|@home|'=1|''-|'tis|#N/A|\u{1}\0|\
                 <r>a & b</r>|こんにちは 🙂|sep=;";
    let lines = texts.split('|').enumerate().map(|(at, text)| {
        let mut line = line("Início", "-3", text);
        (line.meaning, line.style) = ("M(Ask(1), 問)".into(), "1.50".into());
        line.file = text.to_owned();
        line.translations.insert(["pt-BR", "ja"][at % 2].to_owned(), format!("{text} "));
        line
    });
    let lines: Vec<Line> = lines.chain([recorded("Start", "Hi", "0012")]).collect();
    for bytes in [sheet::to_csv(&lines), sheet::to_xlsx(&lines).unwrap()] {
        let back = read(bytes).unwrap().lines;
        assert_eq!(back.len(), lines.len());
        back.iter().zip(&lines).for_each(|(back, line)| assert_eq!(back, line));
    }
}

#[test]
fn exports_have_the_toolkits_layout_and_no_formulas() {
    let lines = [recorded("Start", "=1+1", "a")];
    let csv = String::from_utf8(sheet::to_csv(&lines)).unwrap();
    let row = "Start,End,-,-,'=1+1,a,a.wav,pt a";
    assert_eq!(csv, format!("\u{feff}{HEADER},Id,File,Utterance (pt)\n{row}\n"));
    let book = sheet::to_xlsx(&lines).unwrap();
    assert!(part(&book, "xl/workbook.xml").contains(r#"<sheet name="Dialogs""#));
    let xml = part(&book, SHEET);
    assert!(xml.contains(r#"ySplit="2""#) && xml.contains(r#"ref="A1:H3""#));
    assert!(!xml.contains("<f>"));
}

#[test]
fn a_text_too_long_for_a_cell_is_an_error() {
    let fits = [line("A", "B", &"é".repeat(32_767))];
    assert_eq!(read(sheet::to_xlsx(&fits).unwrap()).unwrap().lines, fits);
    let refused = sheet::to_xlsx(&[line("A", "B", &"🙂".repeat(16_384))]).unwrap_err();
    assert_eq!(places(&refused), ["does-not-fit cell E3 cannot hold line 1"]);
}

#[test]
fn csv_as_people_save_it_reads_as_the_clean_one() {
    let clean = format!("{HEADER}\nStart,End,-,-,\"Olá\nthere\"\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 10] = [
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.chars().map(|c| c as u8).collect(),
        clean.replace('\n', "\r\n").into(),
        clean.replace(',', ";").into(),
        format!("sep=:\r\n{}", clean.replace(',', ":")).into(),
        format!("Act 1, draft\n\n,,,,\n{clean}\n,,,,\n").into(),
        clean.replace('-', "").into(),
        "UTTERANCE,styles,next_state, Meaning ,currentstate\n\"Olá\nthere\",,End,,Start".into(),
    ];
    for bytes in variants {
        assert_eq!(read(bytes).unwrap().lines, [line("Start", "End", "Olá\nthere")]);
    }
}

#[test]
fn older_workbooks_give_both_sheets_and_name_what_is_ignored() {
    let header = "Current State|Next State|Utterance|Meanings|Styles|Notes|Unused";
    let mut book = workbook(&[
        ("Player", &["Player Dialogs", header, "Start|S1|Well?|Ask(a, b), Push|Calm|redo"]),
        ("Cast", &["Ann|Bob"]),
        ("Agent", &["Agent Dialogs", header, "S1|End|No.||Cold,Short"]),
    ]);
    let imported = read(book.save_to_buffer().unwrap()).unwrap();
    let tags = imported.lines.iter().map(|it| format!("{} {} {}", it.text, it.meaning, it.style));
    assert_eq!(Vec::from_iter(tags), ["Well? M(Ask(a, b), Push) Calm", "No. - S(Cold, Short)"]);
    assert_eq!(
        places(&imported.warnings),
        ["ignored-column s, sheet `Player`, cell F2", "ignored-sheet s, sheet `Cast` is ignored"]
    );
}

#[test]
fn every_bad_csv_cell_is_named_with_its_line() {
    let rows =
        "A(,B,,,\"x\ny\"\n\nA,[x],,*,z\nA,B,,,#NAME?\nA,B,,,yes, no\nTotal\nA,B,,,\"open\nA,B,,,z";
    let problems = read(format!("{HEADER}\n{rows}").replace('\n', "\r\n")).unwrap_err();
    let expected = [
        "bad-name s, cell A2",
        "bad-value s, cell B4",
        "bad-value s, cell D4",
        "not-text s, cell E5",
        "extra-cell s, cell F6",
        "ignored-column s, cell F6",
        "not-a-line s, cell A7",
        "bad-quotes s, cell E8",
    ];
    assert_eq!(places(&problems), expected);
    let at = problems[2].location.as_ref().unwrap();
    assert_eq!((at.line, at.column), (5, 8));
}

#[test]
fn missing_and_repeated_headers_are_errors() {
    let problems =
        read("Title\nCurrent State,Next State,Meaning,Utterance,Text\nA,B,,x,").unwrap_err();
    assert_eq!(places(&problems), ["missing-column s, cell A2", "repeated-column s, cell E2"]);
    assert!(problems[0].diagnostic.message.contains("`Style`"));
    assert_eq!(places(&read("A,B,-,-,Hi").unwrap_err()), ["no-header s, cell A1"]);
    assert_eq!(places(&read("").unwrap_err()), ["no-header s is empty"]);
}

#[test]
fn formulas_and_dates_are_errors() {
    let mut book = one_line();
    let sheet = book.worksheet_from_index(0).unwrap();
    sheet.write_formula(1, 2, "=A2").unwrap();
    sheet.write_with_format(1, 3, 45_000, &Format::new().set_num_format("yyyy-mm-dd")).unwrap();
    let (book, cells) = (book.save_to_buffer().unwrap(), ["C2", "D2"]);
    let shared = part(&book, SHEET).replace("<f>", r#"<f t="shared" si="0" ref="C2:XFD1048576">"#);
    for bytes in [with_sheet_xml(&book, shared.as_bytes()), book] {
        let expected = cells.map(|cell| format!("not-text s, sheet `D`, cell {cell}"));
        assert_eq!(places(&read(bytes).unwrap_err()), expected);
    }
}

#[test]
fn without_an_id_column_only_clear_matches_keep_their_ids() {
    let old = [recorded("A", "Helo", "a"), recorded("B", "One", "b"), recorded("B", "Two", "c")];
    let csv = format!("{HEADER}\nB,End,,,Too\nB,End,,,One\nA,End,,,Hello\n");
    let expected = [line("B", "End", "Too"), old[1].clone(), recorded("A", "Hello", "a")];
    assert_eq!(sheet::read("s", csv.as_bytes(), &old).unwrap().lines, expected);
}

#[test]
fn with_an_id_column_only_the_columns_that_are_there_change() {
    let old = [recorded("A", "Helo", "a"), recorded("B", "Bye", "b")];
    let csv = format!("{HEADER},Id,Utterance (fr)\nC,End,,,Hello,a,Salut\nB,End,,,New,,\n");
    let mut corrected = recorded("C", "Hello", "a");
    corrected.translations.insert("fr".to_owned(), "Salut".to_owned());
    let lines = sheet::read("s", csv.as_bytes(), &old).unwrap().lines;
    assert_eq!(lines, [corrected, line("B", "End", "New")]);
    let cleared = format!("{HEADER},Id,UTTERANCE (PT)\nB,End,,,Bye,b,\n");
    assert!(sheet::read("s", cleared.as_bytes(), &old).unwrap().lines[0].translations.is_empty());
}

#[test]
fn a_cell_in_the_far_corner_is_only_a_warning() {
    let mut book = one_line();
    book.worksheet_from_index(0).unwrap().write(1_048_575, 16_383, "x").unwrap();
    let imported = read(book.save_to_buffer().unwrap()).unwrap();
    assert_eq!(imported.lines, [line("Start", "End", "Hi")]);
    assert_eq!(places(&imported.warnings), ["ignored-column s, sheet `D`, cell XFD1048576"]);
}

#[test]
fn oversized_input_is_refused_whatever_size_it_declares() {
    let huge = vec![b' '; MAX_FILE_BYTES + 1];
    let mut bomb = with_sheet_xml(&one_line().save_to_buffer().unwrap(), &huge);
    let true_size = (huge.len() as u32).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == true_size) {
        bomb[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    for bytes in [huge, bomb] {
        assert_eq!(places(&read(bytes).unwrap_err()), ["too-large cannot read s"]);
    }
}

#[test]
fn damaged_workbooks_are_refused() {
    let book = one_line().save_to_buffer().unwrap();
    let beyond = part(&book, SHEET).replace("r=\"E2\"", "r=\"ZZZZZZZZZ99999999999\"");
    let old_format = vec![0xD0, 0xCF, 0x11, 0xE0];
    for bytes in [book[..900].to_vec(), with_sheet_xml(&book, beyond.as_bytes()), old_format] {
        assert_eq!(places(&read(bytes).unwrap_err()), ["unreadable cannot read s"]);
    }
}

#[test]
fn language_headers_may_be_in_capitals_or_have_wide_brackets() {
    let csv = format!("{HEADER},UTTERANCE (PT-BR),Utterance（ja）\nA,B,,,Hi,Oi,やあ");
    let lines = read(csv).unwrap().lines;
    assert_eq!([&lines[0].translations["pt-BR"], &lines[0].translations["ja"]], ["Oi", "やあ"]);
}

#[test]
fn a_space_after_every_separator_is_named() {
    let csv = format!("{HEADER},Id\nA,B,-,-,Hi,a").replace(',', ", ");
    assert_eq!(places(&read(csv).unwrap_err()), ["padded-cells s, cell B2"]);
}
