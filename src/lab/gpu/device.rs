//! Opens a GPU, and turns whatever goes wrong on it into an error.

use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

/// The longest wait for the device. It is far longer than any dispatch takes, and keeps a hung
/// driver from hanging the command.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Why a batch could not be played on a GPU.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no GPU adapter was found; this needs a Vulkan, Metal or DirectX 12 driver")]
    NoAdapter,
    #[error("the GPU searches 2048 with the heuristic player at depths 1-5, and not {0}")]
    Unsupported(&'static str),
    #[error("the GPU device was lost: {0}")]
    Lost(String),
    #[error("the GPU failed: {0}")]
    Failed(String),
}

fn failed(error: impl ToString) -> GpuError {
    GpuError::Failed(error.to_string())
}

/// An open device and its queue.
pub struct Gpu {
    pub name: String,
    /// Whether the device is a GPU emulated on the CPU.
    pub is_software: bool,
    pub device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// The first error on the device. wgpu reports errors through callbacks, and panics if there is
    /// no callback.
    first_error: Arc<OnceLock<GpuError>>,
}

impl Gpu {
    /// Opens the high-performance adapter. `WGPU_BACKEND` and `WGPU_POWER_PREF` can pick another.
    pub fn open() -> Result<Gpu, GpuError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|_| GpuError::NoAdapter)?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(failed)?;

        let first_error = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (first_error.clone(), first_error.clone());
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| GpuError::Lost(format!("{reason:?} {message}").trim().into()));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| failed(error));
        }));
        let info = adapter.get_info();
        let is_software = info.device_type == wgpu::DeviceType::Cpu;
        Ok(Gpu { name: info.name, is_software, device, queue, first_error })
    }

    /// Waits for all submitted work, and returns the device's first error if there has been one.
    pub(super) fn finish(&self) -> Result<(), GpuError> {
        let waited = self
            .device
            .poll(wgpu::PollType::Wait { submission_index: None, timeout: Some(TIMEOUT) });
        match self.first_error.get() {
            Some(error) => Err(error.clone()),
            None => waited.map(drop).map_err(failed),
        }
    }

    /// Waits for all submitted work, and reads the first `bytes` of a mappable buffer as 32-bit
    /// words.
    pub(super) fn read_words(
        &self,
        buffer: &wgpu::Buffer,
        bytes: u64,
    ) -> Result<Vec<u32>, GpuError> {
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, ..bytes, move |outcome| drop(sender.send(outcome)));
        self.finish()?;
        mapped.recv_timeout(TIMEOUT).map_err(failed)?.map_err(failed)?;
        let view = buffer.get_mapped_range(..bytes).map_err(failed)?;
        let words = view.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        drop(view);
        buffer.unmap();
        Ok(words)
    }
}
