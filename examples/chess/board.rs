//! Pawn chess on a small board, and a search for its best move. Nothing here knows about fatima.
//!
//! Pawns step forward or capture diagonally. Reach the far rank, or leave the other side with no
//! move, to win.

use std::fmt;

const SIZE: usize = 5;
const WIN: i32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Color {
    White,
    Black,
}

impl Color {
    pub(crate) fn other(self) -> Color {
        if self == Color::White { Color::Black } else { Color::White }
    }
}

/// From one square to another, each a rank and a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move([(usize, usize); 2]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board([[Option<Color>; SIZE]; SIZE]);

impl Board {
    pub(crate) fn new() -> Board {
        let mut ranks = [[None; SIZE]; SIZE];
        (ranks[0], ranks[SIZE - 1]) = ([Some(Color::White); SIZE], [Some(Color::Black); SIZE]);
        Board(ranks)
    }

    fn pawns(&self, color: Color) -> impl Iterator<Item = (usize, usize)> {
        let squares = (0..SIZE).flat_map(|rank| (0..SIZE).map(move |file| (rank, file)));
        squares.filter(move |&(rank, file)| self.0[rank][file] == Some(color))
    }

    /// The legal moves. A side that has none has lost.
    pub(crate) fn moves(&self, color: Color) -> Vec<Move> {
        let (home, forward) = if color == Color::White { (0, 1) } else { (SIZE - 1, -1) };
        if self.0[home].contains(&Some(color.other())) {
            return Vec::new();
        }
        let mut moves = Vec::new();
        for (rank, file) in self.pawns(color) {
            for (sideways, needed) in
                [(-1, Some(color.other())), (1, Some(color.other())), (0, None)]
            {
                let to = (rank.wrapping_add_signed(forward), file.wrapping_add_signed(sideways));
                if self.0.get(to.0).and_then(|squares| squares.get(to.1)) == Some(&needed) {
                    moves.push(Move([(rank, file), to]));
                }
            }
        }
        moves
    }

    pub(crate) fn after(mut self, Move([from, to]): Move) -> Board {
        self.0[to.0][to.1] = self.0[from.0][from.1].take();
        self
    }

    /// The move that looks best `depth` half-moves ahead.
    pub(crate) fn best_move(&self, color: Color, depth: u32) -> Option<Move> {
        let replies = |&next: &Move| {
            self.after(next).score(color.other(), depth.saturating_sub(1), -2 * WIN, 2 * WIN)
        };
        self.moves(color).into_iter().min_by_key(replies)
    }

    /// Negamax with alpha-beta pruning. A sooner win scores higher.
    fn score(&self, color: Color, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        let moves = self.moves(color);
        if moves.is_empty() {
            return -WIN - depth as i32;
        }
        if depth == 0 {
            return self.pawns(color).count() as i32 - self.pawns(color.other()).count() as i32;
        }
        for next in moves {
            alpha = alpha.max(-self.after(next).score(color.other(), depth - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

/// `b1b2`
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&(rank, file)| {
            write!(f, "{}{}", char::from(b'a' + file as u8), rank + 1)
        })
    }
}
