//! The paper's `BestChessMove([id], [c], Mood(SELF))`: a game search as a meta-belief, nested with
//! a built-in one, so that a character in a good mood looks further ahead and plays better.
//!
//! Run it with `cargo run --example chess`.

mod board;

use std::error::Error;
use std::sync::{Arc, RwLock};

use board::{Board, Color};
use fatima::knowledge_base::SolveError;
use fatima::{
    AppraisalRule, Call, Character, DecisionRule, Event, MetaBelief, Name, Rules, Signature,
};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The game's boards, by id. The game moves the pawns; the meta-belief only looks.
#[derive(Clone, Default)]
struct Boards(Arc<RwLock<Vec<Board>>>);

impl MetaBelief for Boards {
    fn signature(&self) -> Signature {
        let signature = Signature::new("BestChessMove").value("board").value("color").value("mood");
        signature
            .with_doc("The best move that a search finds. The better the mood, the deeper it goes.")
    }

    fn answer(&self, call: &mut Call<'_, '_>) -> Result<(), SolveError> {
        let (Some(id), Some(color), Some(mood)) = (call.number(0), call.arg(1), call.number(2))
        else {
            return Ok(());
        };
        let color = if color == "White".parse()? { Color::White } else { Color::Black };
        let board = self.0.read().map_err(SolveError::custom)?.get(id as usize).copied();
        match board.and_then(|board| board.best_move(color, depth(mood))) {
            Some(best) => call.answer(best.to_string().parse::<Name>()?),
            None => Ok(()),
        }
    }
}

fn depth(mood: f64) -> u32 {
    (4.0 + mood).clamp(1.0, 8.0) as u32
}

fn rules(boards: &Boards) -> Outcome<Rules> {
    let play = DecisionRule::new("PlayChess")?
        .at("[m]")?
        .when("Playing(Chess) = [id]")?
        .when("PlayerColor(SELF, Chess) = [c]")?
        .when("BestChessMove([id], [c], Mood(SELF)) = [m]")?;
    let news =
        AppraisalRule::on("Event(Action-End, *, Bring([worth]), SELF)")?.desirability("[worth]")?;
    Ok(Rules::builder().meta_belief(boards.clone())?.decision(play).appraisal(news).build())
}

/// Plays one game from a position with Black to move, and gives the winner's name.
fn game(start: Board, white: &Character, black: &Character, boards: &Boards) -> Outcome<Name> {
    let mut players = [(black.clone(), Color::Black), (white.clone(), Color::White)];
    let id = {
        let mut all = boards.0.write().map_err(|error| error.to_string())?;
        all.push(start);
        all.len() - 1
    };
    for (player, color) in &mut players {
        player.tell("Playing(Chess)", id.to_string())?;
        player.tell("PlayerColor(SELF, Chess)", format!("{color:?}"))?;
    }
    while let Some(decision) = players[0].0.choose()? {
        let (board, wanted) = (
            &mut boards.0.write().map_err(|error| error.to_string())?[id],
            decision.target.to_string(),
        );
        let legal = board.moves(players[0].1).into_iter().find(|legal| legal.to_string() == wanted);
        *board = board.after(legal.ok_or("that move is not legal")?);
        players.swap(0, 1);
    }
    Ok(players[1].0.name().clone())
}

/// Ada and Bo each get some news, then play every opening with either colour. Gives Ada's wins.
fn contest(news: [i32; 2]) -> Outcome<usize> {
    let boards = Boards::default();
    let rules = rules(&boards)?;
    let (mut ada, mut bo) = (Character::new("Ada", &rules)?, Character::new("Bo", &rules)?);
    for (player, worth) in [(&mut ada, news[0]), (&mut bo, news[1])] {
        player.perceive(Event::action("Postman", format!("Bring({worth})"), player.name())?)?;
        let (name, mood) = (player.name(), player.mood());
        println!("{name:<3} is in mood {mood:+.1}, and looks {} half-move(s) ahead.", depth(mood));
    }
    let mut winners = Vec::new();
    for opening in Board::new().moves(Color::White) {
        for (white, black) in [(&ada, &bo), (&bo, &ada)] {
            winners.push(game(Board::new().after(opening), white, black, &boards)?);
        }
    }
    let wins = winners.iter().filter(|&winner| winner == ada.name()).count();
    println!("Ada wins {wins} of {} games.\n", winners.len());
    Ok(wins)
}

fn main() -> Outcome<()> {
    for news in [[10, -10], [0, 0], [-10, 10]] {
        contest(news)?;
    }
    Ok(())
}

#[test]
fn the_happier_player_wins_more() -> Outcome<()> {
    assert!(contest([10, -10])? > 5);
    assert_eq!(contest([0, 0])?, 5);
    Ok(())
}
