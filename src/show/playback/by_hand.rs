//! A person's turn at the controls: taking over, moving, taking back and handing back, and what the
//! scene says to that person.

use tilesaver_explain::{Hazard, Verdict};
use tilesaver_game::Direction;

use super::Show;
use super::steps::Step;
use crate::driver::Driver;
use crate::mode::Mode;
use crate::person::{Agreement, Person};
use crate::tempo::{PERSON_SPEED, Tempo};
use crate::{Caption, Clock, Scene, Tone};

impl Show {
    /// Makes a person the driver, whom the AI then advises. A recorded game cannot be taken over.
    pub(super) fn take_over(&mut self) {
        if let Driver::Ai = self.mode.driver() {
            let was_paused = matches!(self.mode, Mode::Paused(_) | Mode::OneMove { .. });
            self.mode.set_driver(Driver::Person(Person::new(self.age_ms, was_paused)));
            self.stand_still();
            self.think_again();
        }
        self.note_input();
    }

    /// Makes the AI the driver again, if a person was. The advice is dropped, since it came from
    /// another depth than the AI's own.
    pub(super) fn hand_back(&mut self) {
        if self.mode.person().is_some() {
            self.mode.set_driver(Driver::Ai);
            self.update_time_lapse();
            self.think_again();
        }
    }

    /// Notes that the person is still there. Returns false if no person drives.
    pub(super) fn note_input(&mut self) -> bool {
        let now_ms = self.age_ms;
        self.mode.person_mut().map(|person| person.note_input(now_ms)).is_some()
    }

    /// The person whom the AI would take over from in time. It never does so in a pause.
    pub(super) fn timed_person(&self) -> Option<&Person> {
        self.mode.person().filter(|_| !self.mode.is_paused())
    }

    /// Plays a person's move without waiting for the search. Returns false if it is not possible.
    pub(super) fn play_by_hand(&mut self, direction: Direction, clock: Clock) -> bool {
        let game = *self.game();
        if game.rules.slide(game.board(), direction).is_none() || self.mode.review().is_some() {
            return false;
        }
        self.take_over();
        // The move before this one gets a last slice, in case its verdict is still to come.
        self.catch_up(clock);
        self.play(direction, Hazard::of(&game, direction), Tempo::new(PERSON_SPEED), self.age_ms);
        if let Some(person) = self.mode.person_mut() {
            person.note_move(game, direction, self.ai.take_search());
        }
        self.begin_move(self.age_ms);
        true
    }

    /// Takes the last move back and makes a person the driver. Returns false if there is no move.
    pub(super) fn undo(&mut self) -> bool {
        let Some(agreement) = self.live.undo() else { return false };
        self.take_over();
        if let Some(person) = self.mode.person_mut() {
            (person.agreement, person.last_move) = (agreement, None);
        }
        self.effects.forget_last_move();
        self.begin_move(self.age_ms);
        true
    }

    /// Starts the next game for a person whose game is over. A game in play is never dropped.
    pub(super) fn begin_next_game_by_hand(&mut self) {
        if self.game().is_over()
            && let Some(person) = self.mode.person_mut()
        {
            (person.agreement, person.last_move) = (Agreement::default(), None);
            self.live.leave_finished_game();
            self.begin_game(self.age_ms);
            self.note_input();
        }
    }

    /// Adds to a scene what a person is told: the verdict on the last move, the advice for the next,
    /// and the warning before the AI takes over.
    pub(super) fn edit_for_person<'a>(&'a self, person: &'a Person, scene: &mut Scene<'a>) {
        scene.last_move = person.last_move.as_ref();
        let is_free = !self.shows_game_over() && !self.awaits_network();
        let judged = scene.last_move.and_then(|last| Some((last.direction, last.judgement()?)));
        let mut lead = match self.session().undos {
            1.. if scene.last_move.is_none() => "Your move, off the record.".into(),
            _ => "Your move.".to_owned(),
        };
        let (mut tone, mut rest) = (Tone::Accent, self.advice_in_words(person.agreement));
        if let Some((played, judgement)) = judged {
            let (played, best) = (played.title(), judgement.analysis.best().direction().title());
            (lead, tone) = match judgement.verdict {
                Verdict::Best => (format!("{played} was best."), Tone::Accent),
                Verdict::AsGood => (format!("{played} was as good as {best}."), Tone::Accent),
                Verdict::Worse => (format!("{played} was worse than {best}."), Tone::Warning),
                _ => (format!("{played} was bad."), Tone::Danger),
            };
            if let Some(reason) = &judgement.reason {
                // The past tense keeps this apart from the rows, which are about the next move.
                let sentence = judgement.analysis.sentence(reason);
                rest = match sentence.lead.is_empty() {
                    true => sentence.rest,
                    false => format!("{best} was better: {}", sentence.rest),
                };
                // The outlines were for the advice, which the caption now has no room for.
                scene.focus = None;
            }
            scene.banner.get_or_insert((lead.trim_end_matches('.').into(), tone));
        }
        if is_free && self.effects.announcement.is_none() {
            scene.caption = Some(Caption::new(&lead, &rest, tone));
        }
        if let Some(seconds) = self.timed_person().and_then(|own| own.countdown(self.age_ms)) {
            scene.banner = Some((format!("The AI takes over in {seconds}"), Tone::Warning));
            // The caption has no number, so that a screen reader says it only once.
            let rest = "The AI takes over in a few seconds, unless you move or touch.";
            scene.caption = Some(Caption::new("Still there?", rest, Tone::Warning));
        }
    }

    /// The count of best moves, and the advice for the next move if that is ready and not hidden.
    fn advice_in_words(&self, Agreement { judged, agreed }: Agreement) -> String {
        let advice = self.advice().filter(|_| matches!(self.step, Step::Waiting(_)));
        let sentence = advice.map(|advice| advice.sentence(advice.reason()).text());
        match (judged, sentence) {
            (0, sentence) => sentence.unwrap_or_default(),
            (_, None) => format!("Agreed {agreed} of {judged}."),
            (_, Some(sentence)) => format!("Agreed {agreed} of {judged}. Now {sentence}"),
        }
    }
}
