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

/// Ada plays White and Bo plays Black, each after some news. Gives the winner's name.
fn game(news: [i32; 2]) -> Outcome<String> {
    let boards = Boards(Arc::new(RwLock::new(vec![Board::new()])));
    let (rules, mut players) = (rules(&boards)?, Vec::new());
    for (name, color, worth) in [("Ada", Color::White, news[0]), ("Bo", Color::Black, news[1])] {
        let mut player = Character::new(name, &rules)?;
        player.tell("Playing(Chess)", 0)?;
        player.tell("PlayerColor(SELF, Chess)", format!("{color:?}"))?;
        player.perceive(Event::action("Postman", format!("Bring({worth})"), name)?)?;
        println!(
            "{name} is in mood {:+.1}, and looks {} half-move(s) ahead.",
            player.mood(),
            depth(player.mood())
        );
        players.push((player, color));
    }
    while let Some(decision) = players[0].0.choose()? {
        print!("{} ", decision.target);
        let board = &mut boards.0.write().map_err(|error| error.to_string())?[0];
        let mut legal = board.moves(players[0].1).into_iter();
        *board = board.after(
            legal.find(|m| m.to_string() == decision.target.to_string()).ok_or("illegal move")?,
        );
        players.swap(0, 1);
    }
    let winner = players[1].0.name().to_string();
    println!("\n{winner} wins.\n");
    Ok(winner)
}

fn main() -> Outcome<()> {
    game([10, -10])?;
    game([-10, 10])?;
    Ok(())
}

#[test]
fn the_happier_player_wins_with_either_colour() -> Outcome<()> {
    assert_eq!([game([10, -10])?, game([-10, 10])?], ["Ada", "Bo"]);
    Ok(())
}
