//! The flags and files of the commands that add a part to a network of 2048.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::{Loader, MAX_BYTES, Sections};
use tilesaver_game::GameKind;
use tilesaver_game::notation::grouped;
use tilesaver_os::input::file_start;
use tilesaver_os::{could_not_write, replace_file};

use crate::networks::built_in;

#[derive(Args)]
pub struct AdditionFiles {
    /// The network of 2048 to add to [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Write the network with the addition into this new file [default: only report]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl AdditionFiles {
    /// The file to add to, and its network. It finds out, before any work is done, that the network
    /// is of the right kind and that the output has a place.
    pub fn read(&self) -> Result<(Vec<u8>, Network)> {
        self.ensure_output_is_free()?;
        let (file, name) = match &self.from {
            None => (built_in(GameKind::Classic).into(), "the built-in network".into()),
            Some(path) => (file_start(path, MAX_BYTES + 1)?, path.display().to_string()),
        };
        let network = Loader::new(&file, GameKind::Classic).with_context(|| name.clone())?.finish();
        ensure!(network.additions().is_some(), "{name} needs an n-tuple part and a neural part");
        Ok((file, network))
    }

    /// Writes the output, if one was asked for. Returns a line that says what was done.
    pub fn write(&self, sections: &Sections) -> Result<String> {
        let Some(out) = &self.out else {
            return Ok("Nothing was written; --out names a file.".into());
        };
        let file = sections.joined(GameKind::Classic);
        let size = grouped(file.len() as u64);
        Loader::new(&file, GameKind::Classic)
            .with_context(|| format!("the result has {size} bytes"))?;
        self.ensure_output_is_free()?;
        replace_file(out, &file).with_context(|| could_not_write(out))?;
        Ok(format!("Wrote {}: {size} bytes.", out.display()))
    }

    fn ensure_output_is_free(&self) -> Result<()> {
        let Some(out) = &self.out else { return Ok(()) };
        let name = out.display();
        ensure!(
            out.symlink_metadata().is_err(),
            "{name} exists; remove it or choose another --out"
        );
        let has_folder = std::path::absolute(out)?.parent().is_some_and(|folder| folder.is_dir());
        ensure!(has_folder, "the folder of {name} does not exist");
        Ok(())
    }
}
