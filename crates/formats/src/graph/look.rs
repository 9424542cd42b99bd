//! How a state looks, in both formats.

use super::{Role, State};

pub(super) const INK: &str = "#1f2937";

pub(super) struct Look {
    pub(super) fill: String,
    pub(super) outline: &'static str,
    pub(super) ink: &'static str,
    pub(super) weight: f64,
    pub(super) is_dashed: bool,
    pub(super) is_doubled: bool,
}

impl Look {
    /// Outlines carry the marks, so that they survive shading and do not rest on colour alone.
    pub(super) fn new(role: Role, is_end: bool, probability: Option<f64>) -> Look {
        let (fill, outline, weight) = match role {
            Role::Start => ("#e3f5e8", "#23804a", 2.5),
            Role::Ordinary => ("#f1f5f9", "#566579", 1.0),
            Role::Unreachable => ("#fdf0ee", "#c2412d", 1.3),
        };
        let (fill, ink) = match probability {
            None => (fill.to_owned(), INK),
            Some(0.0) => ("#ffffff".to_owned(), "#b03a28"),
            Some(share) => {
                let mix = |pale: f64, deep: f64| (pale + (deep - pale) * share).round() as u8;
                let (red, green, blue) = (mix(226.0, 110.0), mix(238.0, 170.0), mix(252.0, 235.0));
                (format!("#{red:02x}{green:02x}{blue:02x}"), INK)
            }
        };
        let is_dashed = role == Role::Unreachable;
        Look { fill, outline, ink, weight, is_dashed, is_doubled: is_end }
    }
}

impl State<'_> {
    pub(super) fn look(&self) -> Look {
        Look::new(self.role, self.is_end, self.probability)
    }

    /// What goes under the name. Rounding never turns rare into never, or likely into always.
    pub(super) fn caption(&self) -> Option<String> {
        self.probability.map(|share| match share {
            0.0 => "never reached".to_owned(),
            ..0.01 => "<1%".to_owned(),
            _ if share > 0.99 && share < 1.0 - 1e-9 => ">99%".to_owned(),
            _ => format!("{:.0}%", share * 100.0),
        })
    }
}
