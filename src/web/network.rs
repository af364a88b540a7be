//! Unpacking a network a little at a time, for www/src/element/network.js.

use std::sync::Arc;

use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_game::GameKind;
use wasm_bindgen::prelude::*;

/// About a quarter of a millisecond on a desktop.
const NUMBERS_PER_STEP: usize = 8192;

#[wasm_bindgen]
pub struct NetworkLoader(Loader);

#[wasm_bindgen]
impl NetworkLoader {
    /// Throws when the file is not a whole network for the game.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], game: &str) -> Result<NetworkLoader, JsError> {
        let game = GameKind::named(game).ok_or_else(|| JsError::new("there is no such game"))?;
        Ok(NetworkLoader(Loader::new(file, game)?))
    }

    /// Returns whether `finish` has nothing left to do.
    pub fn step(&mut self) -> bool {
        self.0.advance(NUMBERS_PER_STEP)
    }

    pub fn finish(self) -> LoadedNetwork {
        LoadedNetwork(self.0.finish().into())
    }
}

/// One for each game, whatever the number of elements.
#[wasm_bindgen]
pub struct LoadedNetwork(Arc<Network>);

impl LoadedNetwork {
    pub fn shared(&self) -> Arc<Network> {
        self.0.clone()
    }
}
