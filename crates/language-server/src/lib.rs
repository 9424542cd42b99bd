#![doc = include_str!("../README.md")]

mod answers;
mod checker;
mod disk;
mod lines;
mod server;
mod uri;
mod wire;

pub use server::serve;
