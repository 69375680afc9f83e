//! Choosing the techniques for a round of mixed drills.

use std::time::{Duration, SystemTime};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::progress::{Progress, Skill};
use super::syllabus::Lesson;
use crate::engine::Technique;

/// A round has a drill for each technique that is due, but no fewer and no more than these.
const SHORTEST_ROUND: usize = 5;
const LONGEST_ROUND: usize = 10;

impl Progress {
    /// The techniques that the player has drilled or taken hints on.
    pub fn practised(&self) -> Vec<(Technique, Skill)> {
        let drilled = Lesson::all().filter_map(Lesson::drilled);
        drilled.filter_map(|technique| Some((technique, self.skill(technique)?))).collect()
    }

    pub fn count_due(&self, date: SystemTime) -> usize {
        self.practised().iter().filter(|(_, skill)| skill.rest_left(date).is_zero()).count()
    }

    /// How long until something is due, if anything has been practised.
    pub fn until_due(&self, date: SystemTime) -> Option<Duration> {
        self.practised().iter().map(|(_, skill)| skill.rest_left(date)).min()
    }

    /// First the techniques that are due, and then others. More trouble makes one likelier to come, and to come early.
    ///
    /// With two techniques due, a round opens with both, and three more drills of any that were practised fill it up.
    /// With twelve due it has ten of them, each once.
    pub fn review_round(&self, date: SystemTime, seed: u64) -> Vec<Technique> {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let practised = self.practised();
        let mut round: Vec<Technique> = Vec::new();
        while round.len() < LONGEST_ROUND {
            let is_due = |(technique, skill): &&(Technique, Skill)| {
                skill.rest_left(date).is_zero() && !round.contains(technique)
            };
            let mut choices: Vec<&(Technique, Skill)> = practised.iter().filter(is_due).collect();
            if choices.is_empty() && round.len() < SHORTEST_ROUND {
                let is_no_repeat =
                    |(technique, _): &&(Technique, Skill)| practised.len() == 1 || round.last() != Some(technique);
                choices = practised.iter().filter(is_no_repeat).collect();
            }
            match choices.choose_weighted(random, |(_, skill)| 1 + u32::from(skill.trouble)) {
                Ok((technique, _)) => round.push(*technique),
                Err(_) => break,
            }
        }
        round
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::{Attempt, DAY, Performance};

    const START: SystemTime = SystemTime::UNIX_EPOCH;

    fn attempt(technique: Technique, performance: Performance, seconds: u64) -> Attempt {
        Attempt { technique, performance, time: Duration::from_secs(seconds), was_guided: false }
    }

    #[test]
    fn rests_grow_with_each_good_review_and_a_miss_starts_them_again() {
        let (mut progress, mut day, mut rests) = (Progress::default(), 0, Vec::new());
        for performance in [
            Performance::Clean,
            Performance::Clean,
            Performance::Clean,
            Performance::Clean,
            Performance::Shown,
            Performance::Clean,
        ] {
            // More of the same in one sitting earns no longer rest.
            for _ in 0..3 {
                progress.add_attempt(attempt(Technique::XWing, performance, 20), START + DAY * day);
            }
            let rest = (0..).find(|&days| progress.count_due(START + DAY * (day + days)) == 1).unwrap();
            rests.push(rest);
            day += rest;
        }
        assert_eq!(rests, [1, 3, 7, 16, 1, 1]);
    }

    #[test]
    fn what_was_missed_slow_or_hinted_comes_more_often() {
        use Technique::{Claiming, HiddenPair, NakedPair, Pointing, XWing};
        let mut progress = Progress::default();
        for _ in 0..2 {
            progress.add_attempt(attempt(Pointing, Performance::Clean, 20), START);
            progress.add_attempt(attempt(XWing, Performance::Clean, 20), START);
            progress.add_attempt(attempt(Claiming, Performance::Clean, 900), START);
            progress.add_attempt(attempt(NakedPair, Performance::Helped, 20), START);
            progress.add_hint(HiddenPair);
        }
        let rounds: Vec<Vec<Technique>> = (0..200).map(|seed| progress.review_round(START, seed)).collect();
        assert!(rounds.iter().all(|round| round.len() == SHORTEST_ROUND && round[0] == HiddenPair), "only that is due");
        assert!(rounds.iter().all(|round| round.windows(2).all(|pair| pair[0] != pair[1])));
        let count = |technique: Technique| rounds.concat().iter().filter(|&&it| it == technique).count();
        assert!(count(NakedPair) > count(Claiming) && count(Claiming) > 2 * count(Pointing) && count(Pointing) > 0);
        let mut tomorrow = progress.review_round(START + DAY, 0);
        tomorrow.sort();
        assert_eq!(tomorrow, [Pointing, Claiming, NakedPair, HiddenPair, XWing]);
        assert_eq!(Progress::default().review_round(START, 0), []);
    }
}
