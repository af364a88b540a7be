//! Keeps the wall in step with the show.

use super::Show;
use crate::MomentKind;
use crate::driver::Driver;
use crate::mode::Mode;
use crate::settings::View;
use crate::wall::{Surroundings, Wall};

impl Show {
    /// Lets time pass on the wall, which is put up or taken down as the view requires.
    pub(super) fn advance_wall(&mut self, elapsed_ms: f64) {
        let Some(viewport) = self.viewport.filter(|_| self.settings.view == View::Wall) else {
            return self.wall = None;
        };
        let moment = self.step.moment();
        let is_held = moment.is_some() || self.cascade().is_some();
        let has_caption = is_held || self.caption().is_some();
        let surroundings = Surroundings {
            settings: &self.settings,
            viewport,
            is_animated: self.appearance.is_animated,
            is_stopped: self.stops_wall(),
            is_hushed: is_held
                && moment.is_none_or(|moment| moment.kind() != Some(MomentKind::Decision)),
            has_caption,
            may_move: !is_held && matches!(self.mode, Mode::Running(Driver::Ai)),
        };
        let wall = self
            .wall
            .get_or_insert_with(|| Wall::new(self.ai.new_thinker(), self.live.session().seed));
        wall.advance(elapsed_ms, &surroundings);
    }

    /// For how long the wall will stay as it is.
    pub(super) fn wall_rest_ms(&self) -> f64 {
        match &self.wall {
            Some(wall) if !self.stops_wall() => wall.rest_ms(self.appearance.is_animated),
            _ => f64::INFINITY,
        }
    }

    fn stops_wall(&self) -> bool {
        self.mode.is_paused() || self.awaits_network()
    }
}
