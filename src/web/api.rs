//! What the element's JavaScript calls. Each method that changes the show sends it one command.

use std::sync::Arc;

use js_sys::Function;
use tilesaver_ai::search::LearnedPlayer;
use tilesaver_game::{Direction, Recording, Seed};
use tilesaver_show::controls::{Control, KEY_HELP, LEGEND};
use tilesaver_show::{Command, STOPPED_CLOCK, SaveError, Session, Settings, Show};
use tilesaver_web_shared::{array, object, or_null};
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::frame_loop::FrameLoop;
use super::surface::Surface;
use super::{brush, reports};

#[wasm_bindgen]
extern "C" {
    /// One of the element's attributes that is meant as a setting.
    #[wasm_bindgen(typescript_type = "{ name: string, value: string }")]
    pub type Attribute;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Attribute) -> String;
    #[wasm_bindgen(method, getter)]
    fn value(this: &Attribute) -> String;
}

/// The engine of one element: a show, on canvases that it puts in a container. `free()` removes every canvas, listener and
/// request that it made.
#[wasm_bindgen]
pub struct Engine(FrameLoop);

#[wasm_bindgen]
impl Engine {
    /// Makes a suspended show with the default settings. `notify` is called after each frame that
    /// had events or changed the play state.
    #[wasm_bindgen(constructor)]
    pub fn new(
        container: HtmlElement,
        #[wasm_bindgen(unchecked_param_type = "(hasNewPlayState: boolean) => void")]
        notify: Function,
    ) -> Result<Engine, JsValue> {
        let seed =
            getrandom::u64().map_err(|_| JsError::new("there is no source of random numbers"))?;
        let mut show = Show::new(Settings::default(), Seed(seed));
        show.apply(Command::Suspend, STOPPED_CLOCK);
        FrameLoop::new(Surface::new(show, &container), container, notify).map(Engine)
    }

    /// Replaces all settings. Returns a problem for each that could not be used as given.
    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn configure(&self, attributes: Vec<Attribute>) -> JsValue {
        let pairs: Vec<_> = attributes.iter().map(|each| (each.name(), each.value())).collect();
        let pairs = pairs.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let (settings, mut problems) = Settings::parse(pairs, &brush::read_colour);
        problems.extend(settings.caution());
        self.0.apply(Command::Configure(settings));
        array(problems.iter().map(reports::problem))
    }

    /// Sends a command that needs no argument. `obey-paused-setting` pauses or resumes, as the `paused`
    /// setting says. Returns false for an undo that was not possible.
    pub fn send(
        &self,
        #[wasm_bindgen(unchecked_param_type = "CommandName")] name: &str,
    ) -> Result<bool, JsError> {
        Ok(self.0.apply(match name {
            "obey-paused-setting" if self.0.read(|show| show.settings().paused) => Command::Pause,
            "obey-paused-setting" | "resume" => Command::Resume,
            "play" => Command::LetAiPlay,
            "pause" => Command::Pause,
            "suspend" => Command::Suspend,
            "unsuspend" => Command::Unsuspend,
            "step" => Command::OneMove { is_explained: false },
            "undo" => Command::Undo,
            "branch-off" => Command::BranchOff,
            _ => return Err(JsError::new("there is no such command")),
        }))
    }

    /// Does what the control with this name stands for. A control that the page carries out itself,
    /// such as `fullscreen`, does nothing here.
    pub fn press(&self, control: &str) {
        if let Some(control) = Control::named(control) {
            self.0.apply(Command::Press(control));
        }
    }

    /// Plays a person's move, and returns false if it is blocked. Throws if `direction` names none.
    #[wasm_bindgen(js_name = playByHand)]
    pub fn play_by_hand(&self, direction: &str) -> Result<bool, JsError> {
        let direction = Direction::named(direction)
            .ok_or_else(|| JsError::new("a direction is up, right, down or left"))?;
        Ok(self.0.apply(Command::Move(direction)))
    }

    /// Shows the recording that the checker's module gave for a legal replay.
    pub fn watch(&self, records: Vec<u8>) {
        if let Some(recording) = Recording::new(records) {
            self.0.apply(Command::Watch(recording));
        }
    }

    /// Jumps to the position after this many moves of the recording.
    pub fn seek(&self, moves: u32) {
        self.0.apply(Command::Seek(moves));
    }

    /// Reviews the recording for a few milliseconds more. Returns three numbers for each move that has
    /// been reviewed, apart from the first `known` moves.
    #[wasm_bindgen(js_name = reviewSome, unchecked_return_type = "number[] | null")]
    pub fn review_some(&self, known: usize) -> JsValue {
        self.0.apply(Command::ReviewSome);
        self.0.read(|show| or_null(show.review().map(|review| reports::opinions(review, known))))
    }

    /// The recording's next move, once the show is paused and has searched its board.
    #[wasm_bindgen(unchecked_return_type = "Critique | null")]
    pub fn critique(&self) -> JsValue {
        self.0.read(|show| or_null(show.critique().map(reports::critique)))
    }

    /// Tells the show the local time, in ASCII.
    #[wasm_bindgen(js_name = setTime)]
    pub fn set_time(&self, time: String) {
        self.0.apply(Command::SetTime(time));
    }

    /// Ends the wait for a network that did not load. The heuristic plays instead.
    #[wasm_bindgen(js_name = playWithoutNetwork)]
    pub fn play_without_network(&self) {
        self.0.apply(Command::SupplyNetwork(None));
    }

    /// Goes on with a saved session. Throws, and changes nothing, if the save cannot be used.
    pub fn restore(&self, save: &str) -> Result<(), JsError> {
        self.0.apply(Command::Restore(self.open(save)?));
        Ok(())
    }

    /// What has happened in the game since the last call.
    #[wasm_bindgen(js_name = takeEvents, unchecked_return_type = "ShowEvent[]")]
    pub fn take_events(&self) -> JsValue {
        array(self.0.take_events().iter().map(reports::event))
    }

    /// The element's `state`, without its warnings.
    pub fn state(&self) -> JsValue {
        self.0.read(|show| reports::state(&show.scene()))
    }

    /// The play state, which is all that the buttons, the wake lock and a screen reader need.
    #[wasm_bindgen(js_name = playState, unchecked_return_type = "PlayState")]
    pub fn play_state(&self) -> JsValue {
        self.0.read(|show| reports::PlayState::of(show, &show.scene()).to_object())
    }

    /// The game so far as the text of a replay, if there is such a replay.
    pub fn replay(&self) -> Option<String> {
        self.0.read(|show| show.recording().map(Recording::to_text))
    }

    /// The values of the `board` and `next` settings that give the position in play.
    #[wasm_bindgen(unchecked_return_type = "{ board: string, next: string | null }")]
    pub fn position(&self) -> JsValue {
        self.0.read(|show| reports::position(&show.session().game))
    }

    /// Every setting by its name.
    pub fn settings(&self) -> JsValue {
        self.0.read(|show| reports::settings(show.settings()))
    }

    /// Whether play waits for a network, or for `playWithoutNetwork`.
    #[wasm_bindgen(js_name = awaitsNetwork)]
    pub fn awaits_network(&self) -> bool {
        self.0.read(Show::awaits_network)
    }

    /// The session as text, for `restore`.
    pub fn save(&self) -> String {
        self.0.read(|show| show.session().to_save())
    }

    /// Reads what tells saves apart: `progress` grows with every move, and the saves of one session
    /// have the same `seed`. Throws if the save cannot be used.
    #[wasm_bindgen(js_name = describeSave, unchecked_return_type = "{ progress: number, seed: string }")]
    pub fn describe_save(&self, save: &str) -> Result<JsValue, JsError> {
        let session = self.open(save)?;
        let seed = session.seed.0.to_string();
        Ok(object(&[("progress", session.progress().into()), ("seed", seed.into())]))
    }

    fn open(&self, save: &str) -> Result<Session, SaveError> {
        Session::from_save(save, self.0.read(|show| show.settings().rules()))
    }
}

impl Engine {
    /// Gives the learned player its network, so that play can begin.
    pub fn use_network(&self, network: Arc<dyn LearnedPlayer>) {
        self.0.apply(Command::SupplyNetwork(Some(network)));
    }
}

#[wasm_bindgen(typescript_custom_section)]
const COMMAND_NAMES: &str =
    "export type CommandName = 'obey-paused-setting' | 'resume' | 'play' | 'pause'
  | 'suspend' | 'unsuspend' | 'step' | 'undo' | 'branch-off';";

/// The control for a `KeyboardEvent`'s `key` and `code`, and whether a held key repeats it.
#[wasm_bindgen(js_name = controlForKey, unchecked_return_type = "{ name: string, repeats: boolean } | null")]
pub fn control_for_key(key: &str, code: &str) -> JsValue {
    or_null(Control::for_key_at(key, code).map(|(control, name)| {
        object(&[("name", name.into()), ("repeats", control.repeats().into())])
    }))
}

/// The list that `?` shows, a line for each key, and then one for each mark in the picture.
#[wasm_bindgen(js_name = keyList)]
pub fn key_list() -> String {
    let lines =
        KEY_HELP.iter().filter_map(|help| Some(format!("{}: {}", help.in_page?, help.effect)));
    let legend = LEGEND.map(|(mark, meaning)| format!("{mark}: {meaning}"));
    lines.chain([String::new()]).chain(legend).collect::<Vec<_>>().join("\n")
}
