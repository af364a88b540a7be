//! The element's whole wasm module: that of `tilesaver-web`, and the learned player. It unpacks a
//! network file a little at a time, for www/src/element/network.js.
//!
//! It is a crate apart so that the small single file, which has no networks, need not carry their code.
#![deny(unsafe_code)]
#![cfg(target_arch = "wasm32")]

use std::sync::Arc;

use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_game::GameKind;
use tilesaver_web::Engine;
use wasm_bindgen::prelude::*;

/// How many numbers one step unpacks. That takes about a quarter of a millisecond on a desktop.
const NUMBERS_PER_STEP: usize = 8192;

/// A network file that is being unpacked, in steps short enough not to hold up the page.
#[wasm_bindgen]
pub struct NetworkLoader(Loader);

#[wasm_bindgen]
impl NetworkLoader {
    /// Begins to unpack a file. Throws if it is not a whole network for the game.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8], game: &str) -> Result<NetworkLoader, JsError> {
        let game = GameKind::named(game).ok_or_else(|| JsError::new("there is no such game"))?;
        Ok(NetworkLoader(Loader::new(file, game)?))
    }

    /// Unpacks a little more. Returns whether the whole file is now unpacked.
    pub fn step(&mut self) -> bool {
        self.0.advance(NUMBERS_PER_STEP)
    }

    /// Unpacks whatever is left, and returns the network.
    pub fn finish(self) -> LoadedNetwork {
        LoadedNetwork(self.0.finish().into())
    }
}

/// An unpacked network. All the elements of a page share one for each game.
#[wasm_bindgen]
pub struct LoadedNetwork(Arc<Network>);

#[wasm_bindgen]
impl LoadedNetwork {
    /// Gives an engine's learned player this network, so that play can begin.
    pub fn supply(&self, engine: &Engine) {
        engine.use_network(self.0.clone());
    }
}
