//! What the element's JavaScript calls.

use js_sys::Function;
use tilesaver_game::{Direction, Recording, Seed};
use tilesaver_show::{SaveError, Session, Settings, Show};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::frame_loop::FrameLoop;
use super::network::LoadedNetwork;
use super::screen::Screen;
use super::{brush, snapshot};

/// One show, on canvases that it puts in a container. `free()` removes every canvas, listener and request that it made.
#[wasm_bindgen]
pub struct Saver(FrameLoop);

#[wasm_bindgen]
impl Saver {
    /// Starts paused, with default settings. `emit` is only ever called from a frame.
    #[wasm_bindgen(constructor)]
    pub fn new(
        container: HtmlElement,
        #[wasm_bindgen(unchecked_param_type = "(type: string, detail: object) => void")]
        emit: Function,
    ) -> Result<Saver, JsValue> {
        let seed = getrandom::u64()
            .map(Seed)
            .map_err(|_| JsError::new("there is no source of random numbers"))?;
        let mut show = Show::new(Settings::default(), seed);
        show.set_paused(true);
        let screen = Screen::new(show, &container);
        FrameLoop::new(screen, container, emit).map(Saver)
    }

    /// Replaces all settings, and returns a warning for each that could not be used as given.
    pub fn configure(&self, names: Vec<String>, values: Vec<String>) -> Vec<String> {
        let pairs = names.iter().zip(&values).map(|(name, value)| (name.as_str(), value.as_str()));
        let (settings, mut problems) = Settings::parse(pairs, &brush::read_colour);
        problems.extend(settings.caution());
        self.0.change(|show, _| show.configure(settings));
        problems.iter().map(ToString::to_string).collect()
    }

    #[wasm_bindgen(js_name = setPlaying)]
    pub fn set_playing(&self, is_playing: bool) {
        self.0.change(|show, _| show.set_paused(!is_playing));
    }

    pub fn step(&self, is_explained: bool) {
        self.0.change(|show, _| show.step(is_explained));
    }

    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&self) {
        self.0.change(|show, _| show.take_over());
    }

    #[wasm_bindgen(js_name = handBack)]
    pub fn hand_back(&self) {
        self.0.change(|show, _| show.hand_back());
    }

    /// Throws if there is no such direction.
    #[wasm_bindgen(js_name = playByHand)]
    pub fn play_by_hand(&self, direction: &str) -> Result<bool, JsError> {
        let direction = Direction::named(direction)
            .ok_or_else(|| JsError::new("a direction is up, right, down or left"))?;
        Ok(self.0.change(|show, clock| show.play_by_hand(direction, clock)))
    }

    pub fn undo(&self) -> bool {
        self.0.change(|show, _| show.undo())
    }

    /// Returns whether it is now shown.
    #[wasm_bindgen(js_name = toggleAdvice)]
    pub fn toggle_advice(&self) -> bool {
        self.0.change(|show, _| show.toggle_advice());
        self.0.read(Show::shows_advice)
    }

    /// The events that these calls have caused: a type, its detail, the next type, and so on.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&self) -> Vec<JsValue> {
        let events = self.0.take_events();
        events
            .iter()
            .map(snapshot::event)
            .flat_map(|(name, detail)| [name.into(), detail])
            .collect()
    }

    /// Takes what the checker's module gave for a legal replay.
    pub fn watch(&self, records: Vec<u8>) {
        if let Some(recording) = Recording::new(records) {
            self.0.change(|show, _| show.watch(recording));
        }
    }

    pub fn seek(&self, moves: u32) {
        self.0.change(|show, _| show.seek(moves));
    }

    /// Works for one slice. Returns the moves reviewed and the moves agreed with, and then for each
    /// mistake its move, the directions played and best, its loss, and its 16 tiles.
    #[wasm_bindgen(js_name = reviewSome)]
    pub fn review_some(&self) -> Vec<u32> {
        self.0.change(|show, clock| {
            show.review_some(clock);
            let Some(review) = show.driver().review() else { return Vec::new() };
            let mut numbers = vec![review.game.moves, review.agreed];
            for mistake in &review.mistakes {
                numbers.extend([
                    mistake.number,
                    mistake.played as u32,
                    mistake.best as u32,
                    mistake.loss,
                ]);
                numbers.extend(review.game.rules.tile_values(&mistake.board));
            }
            numbers
        })
    }

    /// Play waits while this is true.
    #[wasm_bindgen(js_name = awaitsNetwork)]
    pub fn awaits_network(&self) -> bool {
        self.0.read(Show::awaits_network)
    }

    #[wasm_bindgen(js_name = useNetwork)]
    pub fn use_network(&self, network: &LoadedNetwork) {
        self.0.change(|show, _| show.supply_network(Some(network.shared())));
    }

    #[wasm_bindgen(js_name = playWithoutNetwork)]
    pub fn play_without_network(&self) {
        self.0.change(|show, _| show.supply_network(None));
    }

    /// The element's `state`, without its warnings.
    pub fn state(&self) -> JsValue {
        self.0.read(snapshot::state)
    }

    pub fn save(&self) -> String {
        self.0.read(|show| show.session().to_save())
    }

    /// Throws, and changes nothing, when the save cannot be used.
    pub fn resume(&self, save: &str) -> Result<(), JsError> {
        let session = self.open(save)?;
        self.0.change(|show, _| show.resume(session));
        Ok(())
    }

    /// A number that grows with every move of a session. Throws when the save cannot be used.
    #[wasm_bindgen(js_name = progressOf)]
    pub fn progress_of(&self, save: &str) -> Result<f64, JsError> {
        Ok(self.open(save)?.progress())
    }

    /// Saves of one session have the same seed. Throws when the save cannot be used.
    #[wasm_bindgen(js_name = seedOf)]
    pub fn seed_of(&self, save: &str) -> Result<String, JsError> {
        Ok(self.open(save)?.seed.0.to_string())
    }

    /// Gives a session that another window is playing too a future of its own.
    #[wasm_bindgen(js_name = branchOff)]
    pub fn branch_off(&self) {
        self.0.change(|show, _| show.branch_off());
    }

    fn open(&self, save: &str) -> Result<Session, SaveError> {
        Session::from_save(save, self.0.read(|show| show.settings().rules()))
    }
}
