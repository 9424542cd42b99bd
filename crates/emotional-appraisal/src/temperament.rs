//! The constants that make one character feel differently from another.

use std::ops::RangeInclusive;

use fatima_wfn::NameError;

use crate::{EmotionType, checked};

/// A constant that applies to all of a character's emotions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The ticks in which an emotion with decay rate 1 falls by the decay factor. Default 15.
    EmotionHalfLife,
    /// The ticks in which mood falls by the decay factor. Default 60.
    MoodHalfLife,
    /// What is left after one half-life. Default 0.5.
    DecayFactor,
    /// The share of the mood that is added to an emotion of the same valence. Default 0.3.
    MoodOnEmotion,
    /// The share of an emotion's intensity by which it moves the mood. Default 0.3.
    EmotionOnMood,
    /// A mood nearer to 0 than this is 0. Default 0.5.
    MinimumMood,
    /// An emotion that has faded to this is gone. Default 0.1.
    MinimumIntensity,
}

/// Each setting's name, default and range.
static SETTINGS: [(&str, f64, RangeInclusive<f64>); 7] = [
    ("the emotion half-life", 15.0, 0.001..=1e12),
    ("the mood half-life", 60.0, 0.001..=1e12),
    ("the decay factor", 0.5, 0.001..=1.0),
    ("the influence of mood on emotions", 0.3, 0.0..=10.0),
    ("the influence of emotions on mood", 0.3, 0.0..=10.0),
    ("the minimum mood", 0.5, 0.0..=10.0),
    ("the minimum intensity", 0.1, 0.0..=10.0),
];

/// How readily a character feels each emotion, and how long emotions and mood last.
#[derive(Clone, Debug, PartialEq)]
pub struct Temperament {
    settings: [f64; SETTINGS.len()],
    thresholds: [f64; EmotionType::ALL.len()],
    decay_rates: [f64; EmotionType::ALL.len()],
    /// −log2 of the decay factor.
    halvings: f64,
}

impl Default for Temperament {
    fn default() -> Temperament {
        let settings = SETTINGS.each_ref().map(|setting| setting.1);
        Temperament { settings, thresholds: [0.0; 22], decay_rates: [1.0; 22], halvings: 1.0 }
    }
}

impl Temperament {
    /// The value of a constant.
    #[inline]
    pub fn get(&self, setting: Setting) -> f64 {
        self.settings[setting as usize]
    }

    /// Changes a constant, if the value is in its range.
    pub fn set(&mut self, setting: Setting, value: f64) -> Result<&mut Self, NameError> {
        let (name, _, range) = &SETTINGS[setting as usize];
        self.settings[setting as usize] = checked(name, value, range.clone())?;
        self.halvings = libm::log2(self.get(Setting::DecayFactor)).abs();
        Ok(self)
    }

    /// What is taken off the intensity of each emotion of this type. Default 0.
    #[inline]
    pub fn threshold(&self, kind: EmotionType) -> f64 {
        self.thresholds[kind as usize]
    }

    /// Changes a type's threshold, from 0 to 100.
    pub fn set_threshold(&mut self, kind: EmotionType, value: f64) -> Result<&mut Self, NameError> {
        self.thresholds[kind as usize] = checked("a threshold", value, 0.0..=100.0)?;
        Ok(self)
    }

    /// How many times faster than usual this type fades. Default 1.
    #[inline]
    pub fn decay_rate(&self, kind: EmotionType) -> f64 {
        self.decay_rates[kind as usize]
    }

    /// Changes a type's decay rate, from 0 (it never fades) to 1,000.
    pub fn set_decay_rate(
        &mut self,
        kind: EmotionType,
        value: f64,
    ) -> Result<&mut Self, NameError> {
        self.decay_rates[kind as usize] = checked("a decay rate", value, 0.0..=1000.0)?;
        Ok(self)
    }

    /// The ticks in which an emotion of this type halves. Infinite if it never fades.
    #[inline]
    pub(crate) fn ticks_to_halve(&self, kind: EmotionType) -> f64 {
        self.get(Setting::EmotionHalfLife) / (self.decay_rate(kind).abs() * self.halvings)
    }

    #[inline]
    pub(crate) fn ticks_to_halve_mood(&self) -> f64 {
        self.get(Setting::MoodHalfLife) / self.halvings
    }
}
