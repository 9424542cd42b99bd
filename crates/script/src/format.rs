//! Laying a script out. Only white space changes, and never that within words, quotes or comments.

use rowan::{NodeOrToken, WalkEvent};

use crate::Script;
use crate::SyntaxKind::{self, *};
use crate::tree::Node;

/// A block is indented by two spaces. What follows from a line of a scene is indented by four, to
/// stand clear of the `*` or `or` above it.
const INDENT: usize = 2;
const BRANCH_INDENT: usize = 4;

enum Row {
    Blank,
    /// `typed` is the length of its indentation as it was typed.
    Comment {
        typed: usize,
        text: String,
    },
    Statement {
        typed: usize,
        indent: usize,
        text: String,
    },
}

impl Script {
    /// The script with even indentation and spacing, and no two blank lines in a row. Comments stay
    /// where they are, and lines end as the first one does. Formatting the result changes nothing.
    ///
    /// `None` if it has [`mistakes`](Self::mistakes), since its meaning would then be a guess.
    pub fn formatted(&self) -> Option<String> {
        if !self.mistakes.is_empty() {
            return None;
        }
        let root = self.root();
        let first_ending = root.descendants_with_tokens().find(|element| element.kind() == Newline);
        let is_crlf = first_ending.is_some_and(|ending| ending.to_string() == "\r\n");
        let ending = if is_crlf { "\r\n" } else { "\n" };

        let rows = rows(&root);
        let mut text = String::new();
        let mut is_after_blank = false;
        for (row, indent) in rows.iter().zip(indents(&rows)) {
            let (Row::Comment { text: line, .. } | Row::Statement { text: line, .. }) = row else {
                is_after_blank = !text.is_empty();
                continue;
            };
            if std::mem::take(&mut is_after_blank) {
                text += ending;
            }
            text.extend(std::iter::repeat_n(' ', indent));
            text += line;
            text += ending;
        }
        Some(text)
    }
}

fn rows(root: &Node) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut depth = 0;
    let mut is_in_scene = false;
    let mut typed = 0;
    let mut is_line_empty = true;
    for event in root.preorder_with_tokens() {
        match event {
            WalkEvent::Enter(NodeOrToken::Node(node)) if node.kind() == Statement => {
                let text = own_line(&node);
                if depth == 0 {
                    is_in_scene = crate::lex::first_word(&text).eq_ignore_ascii_case("scene");
                }
                let step = if is_in_scene { BRANCH_INDENT } else { INDENT };
                let indent = if depth == 0 { 0 } else { INDENT + (depth - 1) * step };
                let first = node.first_token().filter(|first| first.kind() == Space);
                let typed = first.map_or(0, |space| space.text().chars().count());
                rows.push(Row::Statement { typed, indent, text });
                depth += 1;
                is_line_empty = false;
            }
            WalkEvent::Leave(NodeOrToken::Node(node)) if node.kind() == Statement => depth -= 1,
            WalkEvent::Enter(NodeOrToken::Token(token)) => match token.kind() {
                Space => typed = token.text().chars().filter(|c| c.is_whitespace()).count(),
                Comment => {
                    rows.push(Row::Comment { typed, text: token.text().trim_end().to_owned() });
                    is_line_empty = false;
                }
                Newline => {
                    rows.extend(is_line_empty.then_some(Row::Blank));
                    is_line_empty = true;
                    typed = 0;
                }
                _ => {}
            },
            _ => {}
        }
    }
    rows
}

/// The indentation of each row. A comment goes with the statement after it, unless it was typed as
/// the last line of the block before.
fn indents(rows: &[Row]) -> Vec<usize> {
    let mut following = vec![(0, 0); rows.len() + 1];
    for (position, row) in rows.iter().enumerate().rev() {
        following[position] = match row {
            Row::Statement { typed, indent, .. } => (*typed, *indent),
            _ => following[position + 1],
        };
    }
    let mut previous = 0;
    let indent_of = |(row, (next_typed, next)): (&Row, (usize, usize))| match row {
        Row::Comment { typed, .. } if *typed > next_typed && previous > next => previous,
        Row::Statement { .. } => {
            previous = next;
            next
        }
        _ => next,
    };
    rows.iter().zip(following).map(indent_of).collect()
}

/// A statement's own line, with one space wherever one belongs.
fn own_line(statement: &Node) -> String {
    let own = statement.children_with_tokens().take_while(|element| element.kind() != Block);
    let tokens = own.flat_map(|element| match element {
        NodeOrToken::Node(term) => {
            term.children_with_tokens().filter_map(NodeOrToken::into_token).collect()
        }
        NodeOrToken::Token(token) => vec![token],
    });
    let mut text = String::new();
    let mut previous: Option<SyntaxKind> = None;
    let mut was_spaced = false;
    for token in tokens {
        let kind = token.kind();
        if matches!(kind, Space | Newline) {
            was_spaced = true;
            continue;
        }
        let is_spaced = match (previous, kind) {
            (None | Some(Open), _) | (_, Comma | Close | Colon) => false,
            (Some(Comma | Colon | Marker | Operator), _) | (_, Operator | Words | Tag) => true,
            _ => was_spaced,
        };
        text.extend(is_spaced.then_some(' '));
        text += token.text();
        previous = Some(kind);
        was_spaced = false;
    }
    text
}
