//! What the player of a town is there to see.

use fatima::scenario::{Deed, Happening};
use fatima::wfn::symbol;
use fatima::{Name, Scenario};

/// A player and its place. With no player or no places, everything is in view.
pub(crate) struct View(Option<(Name, Name)>);

impl View {
    pub(crate) fn of(scenario: &Scenario, player: Option<&Name>) -> View {
        let place = player.and_then(|player| scenario.character(player).ok()?.place());
        View(player.cloned().zip(place.cloned()))
    }

    /// Whether the next happening is in view. It follows the player from place to place.
    pub(crate) fn shows(&mut self, happening: &Happening, scenario: &Scenario) -> bool {
        let Some((player, here)) = &mut self.0 else { return true };
        match happening {
            Happening::Acted(deed) => {
                let destination = destination(deed, scenario);
                let is_seen = [deed.place.as_ref(), destination].contains(&Some(here));
                if let Some(place) = destination.filter(|_| deed.who == *player) {
                    *here = place.clone();
                }
                is_seen
            }
            Happening::Started { deed: Deed { place, .. }, .. }
            | Happening::Cancelled { place, .. } => place.as_ref() == Some(here),
            Happening::Stirred { who, .. } => who == player,
            _ => true,
        }
    }
}

fn destination<'d>(deed: &'d Deed, scenario: &Scenario) -> Option<&'d Name> {
    let [head, place] = deed.event.what().parts() else { return None };
    (*head == symbol!("Go") && scenario.definition().places.contains(place)).then_some(place)
}
