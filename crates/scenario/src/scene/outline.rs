//! The story as a graph for people to look at, in which each scene is one state.

use fatima_dialogue::{Dialogue, Line};
use fatima_wfn::Name;

use super::{Beat, BeatKind};
use crate::Scenario;

impl Scenario {
    /// The dialogue for drawing: its own lines, and each scene as one state. A line of a scene leads
    /// to the scene that its branch goes on with, or else back to its own.
    pub fn outline(&self) -> Dialogue {
        let mut lines = self.definition().lines.clone();
        for scene in &self.definition().scenes {
            add_beats(scene.name(), scene.beats(), false, &mut lines);
        }
        Dialogue::new(lines)
    }
}

/// The position of the first `go` among some beats, and its scene.
fn first_jump(beats: &[Beat]) -> Option<(usize, &Name)> {
    beats.iter().map(destination).enumerate().find_map(|(position, scene)| Some((position, scene?)))
}

fn destination(beat: &Beat) -> Option<&Name> {
    if let BeatKind::Go(call) = beat.kind() { Some(call.head()) } else { None }
}

fn add_beats(scene: &Name, beats: &[Beat], is_branch: bool, lines: &mut Vec<Line>) {
    // The line above a branch stands for the branch's first jump.
    let drawn = first_jump(beats).filter(|_| is_branch).map(|(position, _)| position);
    for (position, beat) in beats.iter().enumerate() {
        let own = destination(beat).filter(|_| drawn != Some(position));
        let onward = || first_jump(beat.followers()).map_or(scene, |(_, next)| next);
        if let Some(to) = own.or(beat.spoken().map(|_| onward())) {
            lines.extend(Line::new(scene, to, &beat.to_string()));
        }
        add_beats(scene, beat.followers(), true, lines);
    }
}
