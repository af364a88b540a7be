//! The receipt: a record of what `install` replaced, for `uninstall` to put back. docs/formats.md
//! describes its file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilesaver_os::input::file_start;

use crate::folders;

const VERSION: u64 = 1;
const MAX_BYTES: usize = 16_000_000;

/// The receipt's file and its contents.
pub struct Receipt {
    path: PathBuf,
    /// The earlier text of each file or registry value that `install` changed, or `None` if it did
    /// not exist.
    before: BTreeMap<String, Option<String>>,
}

impl Receipt {
    /// Reads the receipt. If there is no file, the receipt is empty.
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

    /// What the file or registry value `name` held before the install. It is `Some(None)` if `name`
    /// did not exist, and `None` if `install` did not touch it.
    pub fn before(&self, name: &str) -> Option<Option<&str>> {
        self.before.get(name).map(Option::as_deref)
    }

    /// Records what `name` holds, and saves the receipt. Call this before changing `name`, so that
    /// even an interrupted install can be undone.
    pub fn record(&mut self, name: &str, before: Option<String>) -> Result<()> {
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
