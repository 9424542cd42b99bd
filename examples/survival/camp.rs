//! The game: one job a day, three stocks that each night draws on, and land that wears out.

use fatima::Name;
use fatima::wfn::symbol;

pub(crate) const STOCKS: [&str; 3] = ["Food", "Water", "Wood"];
/// The most of each stock that the camp can keep.
pub(crate) const ROOM: i32 = 10;
pub(crate) const FULL_HEALTH: i32 = 6;
/// Every job brings one less after each period of this many days.
const WEAR: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Job {
    Forage,
    /// Pays well two times in three, and otherwise costs a point of health.
    Hunt,
    Draw,
    Chop,
    /// Heals two points.
    Rest,
}

impl Job {
    pub(crate) const ALL: [Job; 5] = [Job::Forage, Job::Hunt, Job::Draw, Job::Chop, Job::Rest];
}

impl From<Job> for Name {
    fn from(job: Job) -> Name {
        match job {
            Job::Forage => symbol!("Forage"),
            Job::Hunt => symbol!("Hunt"),
            Job::Draw => symbol!("Draw"),
            Job::Chop => symbol!("Chop"),
            Job::Rest => symbol!("Rest"),
        }
    }
}

/// What a night takes of each stock in sun, rain and frost. Each unit lacking costs health.
pub(crate) const NIGHT: [[i32; 3]; 3] = [[1, 2, 0], [1, 0, 1], [2, 1, 2]];

/// All that a survivor can see. The game's luck is no part of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Camp {
    pub(crate) day: i32,
    pub(crate) health: i32,
    pub(crate) stocks: [i32; 3],
    /// The weather today and on the next three days, as positions in [`NIGHT`].
    pub(crate) forecast: [usize; 4],
}

impl Camp {
    pub(crate) fn new(mut roll: impl FnMut(u64) -> u64) -> Camp {
        let forecast = std::array::from_fn(|_| roll(3) as usize);
        Camp { day: 0, health: FULL_HEALTH, stocks: [5; 3], forecast }
    }

    /// The stock that a job adds to, and by how much if it goes well, some days from now.
    pub(crate) fn haul(&self, job: Job, ahead: usize) -> Option<(usize, i32)> {
        let (stock, by_weather) = match job {
            Job::Forage => (0, [7, 4, 2]),
            Job::Hunt => (0, [6, 6, 9]),
            Job::Draw => (1, [3, 8, 3]),
            Job::Chop => (2, [6, 2, 7]),
            Job::Rest => return None,
        };
        let worn = (self.day + ahead as i32) / WEAR;
        Some((stock, (by_weather[self.forecast[ahead]] - worn).max(0)))
    }

    /// Plays a day and its night. It always rolls twice, so a seed's weather ignores the jobs.
    pub(crate) fn live(&mut self, job: Job, mut roll: impl FnMut(u64) -> u64) {
        let (unlucky, weather) = (roll(3) == 0, roll(3) as usize);
        match self.haul(job, 0) {
            Some(_) if job == Job::Hunt && unlucky => self.health -= 1,
            Some((stock, haul)) => self.stocks[stock] = (self.stocks[stock] + haul).min(ROOM),
            None => self.health = (self.health + 2).min(FULL_HEALTH),
        }
        let [today, second, third, fourth] = self.forecast;
        for (stock, taken) in self.stocks.iter_mut().zip(NIGHT[today]) {
            *stock -= taken;
            if *stock < 0 {
                self.health += std::mem::take(stock);
            }
        }
        self.forecast = [second, third, fourth, weather];
        self.day += i32::from(self.health > 0);
    }
}
