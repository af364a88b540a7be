//! What all the windows of one run have in common.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_os::Stop;
use tilesaver_show::Settings;

use crate::notice::Notice;

/// The settings and the network from which every window's show is made, and the signal to stop.
pub struct ShowSetup {
    pub(super) settings: Settings,
    /// The learned player's network, once it has been unpacked.
    pub(super) network: Arc<OnceLock<Arc<Network>>>,
    pub(super) notice: Notice,
    pub(super) stop: Stop,
}

impl ShowSetup {
    /// Makes the setup, and takes over the signals that end a program. The network is unpacked on a
    /// thread of its own, so that the first frame does not wait for it.
    pub fn new(
        loader: Option<Loader>,
        mut settings: Settings,
        notice: Notice,
    ) -> Result<ShowSetup> {
        // A translucent background is dropped, since nothing lies behind a screensaver.
        settings.background.take_if(|colour| colour.alpha < u8::MAX);
        let network = Arc::new(OnceLock::new());
        if let Some((loader, network)) = loader.map(|loader| (loader, network.clone())) {
            // `set` cannot fail, since only this thread calls it.
            std::thread::spawn(move || drop(network.set(Arc::new(loader.finish()))));
        }
        Ok(ShowSetup { settings, network, notice, stop: Stop::on_signals()? })
    }
}
