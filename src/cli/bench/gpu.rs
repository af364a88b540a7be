//! `bench --gpu`, in a build with or without the feature.

use anyhow::Result;
use tilesaver_ai::search::PlayerKind;
use tilesaver_lab::{Batch, OnGame, Played};

/// The device that a batch was played on, as the summary names it.
pub struct Adapter {
    pub name: String,
    /// Whether the device is a GPU emulated on the CPU.
    pub is_software: bool,
}

/// A function that plays the batch on a device that is already open.
pub type GpuRun = Box<dyn FnOnce(OnGame) -> Result<(Played, Adapter)>>;

/// Opens a device for the batch, so that `bench` can refuse before it creates any file.
#[cfg(feature = "gpu")]
pub fn prepare(batch: Batch, player: PlayerKind) -> Result<GpuRun> {
    use tilesaver_lab::gpu::{self, Gpu, GpuError};

    anyhow::ensure!(player == PlayerKind::Heuristic, GpuError::Unsupported("the learned player"));
    gpu::supported_depth(&batch)?;
    let device = Gpu::open()?;
    Ok(Box::new(move |on_game| {
        let played = gpu::play(&device, &batch, on_game)?;
        Ok((played, Adapter { name: device.name, is_software: device.is_software }))
    }))
}

/// Refuses, since this build cannot use a GPU.
#[cfg(not(feature = "gpu"))]
pub fn prepare(_: Batch, _: PlayerKind) -> Result<GpuRun> {
    anyhow::bail!("this build has no GPU support; install it with `--features gpu`")
}
