//! A game adds a system of its own to its characters: an inventory, made of public items alone.
//!
//! Run it with `cargo run --example inventory`.

mod inventory;
#[cfg(test)]
mod tests;

use std::error::Error;

use fatima::{Loader, Scenario, Snapshot};

use crate::inventory::Inventory;

const MARKET: &str = include_str!("market.json");

fn open(document: &str) -> Result<Scenario, Box<dyn Error>> {
    Ok(Loader::new().component(Inventory)?.read([("market.json", document)])?.scenario)
}

fn loaves(market: &Scenario, who: &str) -> Result<usize, Box<dyn Error>> {
    let bag = market.character(who)?.component::<Inventory>().ok_or("there is no bag")?;
    Ok(bag.count(&"Loaf".parse()?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut market = open(MARKET)?;
    market.act("Baker", "Give(Loaf)", "Tinker")?;
    println!("The baker gives away a loaf, and has {} left.", loaves(&market, "Baker")?);

    if let Err(refusal) = market.act("Baker", "Give(Loaf)", "Tinker") {
        println!("A second gift fails: {refusal}");
        println!("The whole call is taken back, so she still has {}.", loaves(&market, "Baker")?);
    }

    let saved = market.save().to_bytes();
    let mut market = open(MARKET)?;
    market.load(&Snapshot::from_bytes(&saved)?)?;
    println!(
        "After a save of {} bytes, the tinker has {}.",
        saved.len(),
        loaves(&market, "Tinker")?
    );

    for ticks in [3, 3] {
        market.tick(ticks)?;
        println!(
            "\nAt tick {}:\n{}",
            market.now().tick(),
            market.character("Tinker")?.explain(None)?
        );
    }
    Ok(())
}
