//! The show's headings and its caption.

use tilesaver_ai::explain::{Analysis, moves_lost};
use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::GameKind;

use super::{Show, Step};
use crate::caption::counted;
use crate::driver::{Agreement, Driver};
use crate::tour::Beat;
use crate::{Caption, Moment, Tone};

impl Show {
    pub fn score_title(&self) -> &'static str {
        match self.settings.game {
            GameKind::Classic => "Score",
            GameKind::Threes => "Threes score",
        }
    }

    /// The words over the rows: a title, and a note at its right.
    pub fn heading(&self) -> (String, String) {
        let title = match (self.moment(), self.settings.depth) {
            _ if self.shows_game_over() => "No move left".into(),
            _ if self.driver.person().is_some() => "Your move".into(),
            (Some(Moment::CloseCall), _) => "Close call".into(),
            (Some(Moment::Decision), _) => "Trying each move".into(),
            _ if self.is_blurred() => "Average of recent moves".into(),
            (_, Depth::Auto) => "Looks ahead as needed".into(),
            (_, Depth::Fixed(plies) | Depth::Unpruned(plies)) => {
                format!("Looks {} ahead", counted(plies.into(), "move"))
            }
        };
        let note = match self.tour() {
            Some((_, tour, Beat::Trial { index, dealt: dealt @ 1.., .. })) => {
                format!("new tile {dealt} of {}", tour.trials[index].new_tiles.len())
            }
            None if self.is_paused => "paused".into(),
            None if self.player() == PlayerKind::Learned => "self-taught".into(),
            _ => String::new(),
        };
        (title, note)
    }

    pub fn caption(&self) -> Option<Caption> {
        if self.shows_game_over() {
            return Some(Caption::for_game_over(&self.session));
        } else if self.awaits_network() {
            return Some(Caption::new("Loading", "the learned player's network…", Tone::Accent));
        } else if let Some((analysis, tour, beat)) = self.tour() {
            return Some(tour.caption(beat, analysis));
        } else if let Some(tile) = self.time_lapse_goal() {
            let goal = format!("to {}…", self.settings.rules().tile_value(tile));
            return Some(Caption::new("Fast-forward", &goal, Tone::Accent));
        } else if let Some(news) = &self.news {
            return Some(news.what.clone());
        }
        let sentence = || {
            self.analysis()
                .filter(|_| !self.is_advice_hidden())
                .map_or(String::new(), Analysis::sentence)
        };
        match (&self.driver, &self.step.what) {
            (Driver::Person(person), _) => {
                Some(Caption::new(&agreement(person.agreement), &sentence(), Tone::Accent))
            }
            (Driver::Replay(replay), Step::Waiting(analysis)) => {
                let Some(played) = replay.review.recording.next_direction(&self.session.game)
                else {
                    return Some(Caption::new("The replay ends here.", &sentence(), Tone::Accent));
                };
                let (cost, tone) = match analysis
                    .candidate(played)
                    .map_or(0, |played| moves_lost(played.gap))
                {
                    0 => (String::new(), Tone::Accent),
                    loss => (format!(", at a cost of {}", counted(loss, "move")), Tone::Warning),
                };
                Some(Caption::new(&format!("Played {}{cost}.", played.title()), &sentence(), tone))
            }
            (_, Step::Waiting(_) | Step::Sliding { was_explained: true, .. }) => {
                Some(Caption::new("", &sentence(), Tone::Accent))
            }
            _ if let Some(percent) = self.session.timeline.prospect => {
                Some(Caption::for_prospect(percent))
            }
            _ => self.settings.caution().map(|_| {
                Caption::new("Slow:", "at this depth, each move takes a long time", Tone::Warning)
                    .lasting()
            }),
        }
    }
}

fn agreement(Agreement { advised, agreed }: Agreement) -> String {
    match advised {
        0 => "Your move.".into(),
        _ => format!("Agreed {agreed} of {advised}."),
    }
}
