//! What was there before `install`, for `uninstall` to put back. docs/formats.md describes the file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilesaver_os::input::file_start;

use crate::folders;

const VERSION: u64 = 1;
const MAX_BYTES: usize = 16_000_000;

pub struct Receipt {
    path: PathBuf,
    /// For each file or registry value, its text, or `None` if it was not there.
    before: BTreeMap<String, Option<String>>,
}

impl Receipt {
    pub fn load() -> Result<Receipt> {
        let mut receipt =
            Receipt { path: folders::state()?.join("installed.json"), before: BTreeMap::new() };
        if receipt.exists() {
            let name = receipt.path.display();
            let damaged = || {
                format!(
                    "{name} is damaged, so what was there before is unknown; remove it to go on"
                )
            };
            let file: Value = serde_json::from_slice(&file_start(&receipt.path, MAX_BYTES)?)
                .with_context(damaged)?;
            ensure!(file["version"] == VERSION, "{name} is from another version of tilesaver");
            receipt.before =
                serde_json::from_value(file["before"].clone()).with_context(damaged)?;
        }
        Ok(receipt)
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// `None` if `install` did not touch it.
    pub fn before(&self, name: &str) -> Option<Option<&str>> {
        self.before.get(name).map(Option::as_deref)
    }

    /// Comes before the change itself, so that no change is ever without its note.
    pub fn note(&mut self, name: &str, before: Option<String>) -> Result<()> {
        self.before.insert(name.into(), before);
        folders::write(
            &self.path,
            json!({ "version": VERSION, "before": self.before }).to_string().as_bytes(),
        )
    }

    pub fn remove(self) -> Result<()> {
        if self.exists() {
            fs::remove_file(&self.path)
                .with_context(|| format!("could not remove {}", self.path.display()))?;
        }
        Ok(())
    }
}
