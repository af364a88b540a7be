//! `bench --gpu`, in a build with or without the feature.

use anyhow::Result;
use tilesaver::lab::{Batch, OnGame, Played};

pub struct Adapter {
    pub name: String,
    pub is_software: bool,
}

#[cfg(feature = "gpu")]
pub fn play(batch: &Batch, is_learned: bool, on_game: OnGame) -> Result<(Played, Adapter)> {
    use tilesaver::lab::gpu::{self, Gpu, GpuError};

    anyhow::ensure!(!is_learned, GpuError::Unsupported("the learned player"));
    gpu::supported_depth(batch)?;
    let device = Gpu::open()?;
    let played = gpu::play(&device, batch, on_game)?;
    Ok((played, Adapter { name: device.name, is_software: device.is_software }))
}

#[cfg(not(feature = "gpu"))]
pub fn play(_: &Batch, _: bool, _: OnGame) -> Result<(Played, Adapter)> {
    anyhow::bail!("this build has no GPU support; install it with `--features gpu`")
}
