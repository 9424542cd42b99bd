//! The terminal view: the map as the settler knows it, its levels, and its action list.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Color, Print, ResetColor, SetForegroundColor};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use fatima::needs::{Span, Urge};

use crate::Outcome;
use crate::life::{DAWN, Entry, Life};
use crate::memory::in_sight;
use crate::mind::Atom;
use crate::world::{Cell, HEIGHT, Kind, WIDTH};

/// In minutes for each second.
pub(crate) const FASTEST: u32 = 1920;
const FRAME: Duration = Duration::from_millis(40);

type Line = Vec<(Color, String)>;

/// Gives the terminal back, however the view ends.
struct Screen;

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), ResetColor, cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

pub(crate) fn run(life: &mut Life, mut speed: u32) -> Outcome<()> {
    if !io::stdout().is_terminal() {
        return Err("the view needs a terminal; use --chart FILE to run without one".into());
    }
    terminal::enable_raw_mode()?;
    let _screen = Screen;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
    let (mut paused, mut clock, mut last) = (false, Span::ZERO, Instant::now());
    loop {
        // After a stall, such as a suspended process, the story does not race to catch up.
        let seconds = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64().min(0.2);
        if !paused {
            clock = clock + Span::from_minutes(seconds * f64::from(speed)).unwrap_or_default();
        }
        while life.needs.now() < clock && life.collapse().is_none() {
            life.cycle()?;
        }
        let pace = if paused { "paused".to_owned() } else { format!("{speed} min/s") };
        draw(&frame(life, &pace))?;
        if event::poll(FRAME)?
            && let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            match key.code {
                KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
                KeyCode::Char('+' | '=') | KeyCode::Up => speed = FASTEST.min(speed * 2),
                KeyCode::Char('-') | KeyCode::Down => speed = 1.max(speed / 2),
                KeyCode::Char(' ') => paused = !paused,
                _ => {}
            }
        }
    }
}

fn draw(lines: &[Line]) -> io::Result<()> {
    let ((columns, rows), mut out) = (terminal::size()?, Vec::new());
    for (row, line) in (0..rows).zip(lines) {
        queue!(out, cursor::MoveTo(0, row))?;
        let mut room = usize::from(columns).saturating_sub(1);
        for (color, text) in line {
            let text: String = text.chars().take(room).collect();
            room -= text.chars().count();
            queue!(out, SetForegroundColor(*color), Print(text))?;
        }
        queue!(out, Clear(ClearType::UntilNewLine))?;
    }
    queue!(out, Clear(ClearType::FromCursorDown))?;
    io::stdout().write_all(&out)?;
    io::stdout().flush()
}

fn plain(text: impl Into<String>) -> Line {
    vec![(Color::Reset, text.into())]
}

fn date(time: Span) -> String {
    let minutes = ((time + DAWN).as_hours() * 60.0).round() as u64;
    format!("Day {} {}", minutes / 1440 + 1, Span::minutes(minutes % 1440))
}

pub(crate) fn frame(life: &Life, pace: &str) -> Vec<Line> {
    let state = match life.collapse() {
        Some(cause) => format!("collapsed from {cause}"),
        None if life.needs.is_asleep() => "asleep".to_owned(),
        None => life.needs.activity().to_string().to_lowercase(),
    };
    let heading = format!("{}, {state}", date(life.needs.now()));
    let mut lines = vec![plain(format!("{heading:<42}{pace:<11}+/- speed, space, q quits"))];
    let mut panel = panel(life).into_iter();
    for y in 0..HEIGHT {
        let map = (0..WIDTH).map(|x| glyph(life, Cell(x, y))).map(|it| (it.0, it.1.to_string()));
        lines.push(map.chain(plain("  ")).chain(panel.next().unwrap_or_default()).collect());
    }
    lines.push(vec![(Color::DarkGrey, "B bed  P privy  W well  A apples  O oven  # rock".into())]);
    for (time, entry) in &life.diary[life.diary.len().saturating_sub(6)..] {
        let text = match entry {
            Entry::Found(kind, id) => format!("found {kind:?} {id}"),
            Entry::Took(kind, id) => format!("took a portion from {kind:?} {id}"),
            Entry::Thought(note) => note.to_string(),
        };
        lines.push(plain(format!("{}  {text}", date(*time))));
    }
    lines
}

fn glyph(life: &Life, cell: Cell) -> (Color, char) {
    let thing = life.memory.things.values().find(|seen| seen.0.at == cell);
    let light = if in_sight(life.at, cell) { Color::Reset } else { Color::DarkGrey };
    match (thing.map(|seen| seen.0.kind), life.memory.is_open(cell)) {
        _ if cell == life.at && life.needs.is_asleep() => (Color::Red, 'z'),
        _ if cell == life.at => (Color::Red, ['▲', '►', '▼', '◄'][life.heading]),
        (Some(Kind::Bed), _) => (Color::Magenta, 'B'),
        (Some(Kind::Privy), _) => (Color::Magenta, 'P'),
        (Some(Kind::Well), _) => (Color::Cyan, 'W'),
        (Some(Kind::Orchard), _) => (Color::Green, 'A'),
        (Some(Kind::Oven), _) => (Color::Yellow, 'O'),
        (None, Some(true)) => (light, '·'),
        (None, Some(false)) => (light, '#'),
        (None, None) => (light, ' '),
    }
}

fn panel(life: &Life) -> Vec<Line> {
    let (mut lines, report) = (Vec::new(), life.needs.report());
    for motivation in &life.needs.physiology().motivations {
        let Some(need) = report.needs.iter().find(|it| it.need == motivation.name) else {
            continue;
        };
        let color = match need.urge {
            Urge::Urgent => Color::Red,
            Urge::Active => Color::Yellow,
            _ => Color::Reset,
        };
        let (bar, places) =
            ("█".repeat(need.intensity.into()), 2 * usize::from(need.unit.is_empty()));
        let level = need.level.clone().unwrap_or_default();
        lines
            .push(vec![(color, format!("{:<8}{bar:░<5} {}", need.need.to_string(), need.feeling))]);
        let value = format!("{level} {:.places$} {}", need.value, need.unit);
        lines.push(vec![(Color::DarkGrey, format!("  {value:<21} priority {:.1}", need.priority))]);
    }
    lines.push(plain("Action list"));
    for plan in life.agenda.plans() {
        let actions: Vec<String> = plan.actions().map(ToString::to_string).collect();
        lines.push(plain(format!("  {}: {}", plan.need(), actions.join(", "))));
        let atoms = plan.atoms().map(|atom| match atom {
            Atom::Forward => '↑',
            Atom::Left => '←',
            Atom::Right => '→',
            Atom::Take(_) | Atom::Void => '•',
            Atom::Doze | Atom::Rest => 'z',
        });
        let atoms: String = atoms.take(32).collect();
        lines.extend((!atoms.is_empty()).then(|| vec![(Color::DarkGrey, format!("    {atoms}"))]));
    }
    lines
}
