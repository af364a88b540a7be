//! The receipt: a record of what `install` replaced, for `uninstall` to put back. docs/formats.md
//! describes its file.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilesaver_game::notation::decoded;
use tilesaver_os::input::file_start;
use tilesaver_os::{could_not_write, note};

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
    pub fn path() -> Result<PathBuf> {
        Ok(folders::state()?.join("installed.json"))
    }

    /// Reads the receipt. If there is no file, the receipt is empty. A damaged file is set aside
    /// with a warning, so that it cannot block both commands.
    pub fn load() -> Result<Receipt> {
        let mut receipt = Receipt { path: Receipt::path()?, before: BTreeMap::new() };
        if !receipt.exists() {
            return Ok(receipt);
        }
        let name = receipt.path.display();
        let text = decoded(&file_start(&receipt.path, MAX_BYTES)?);
        let file: Value = serde_json::from_str(&text).unwrap_or_default();
        let is_other = file["version"].as_u64().is_some_and(|version| version != VERSION);
        ensure!(!is_other, "{name} is from another version of tilesaver");
        match serde_json::from_value(file["before"].clone()) {
            Ok(before) => receipt.before = before,
            Err(_) => {
                let mut names =
                    (1_u32..).map(|count| receipt.path.with_extension(format!("unread-{count}")));
                let aside = names.find(|name| !name.exists()).unwrap_or_default();
                fs::rename(&receipt.path, &aside).with_context(|| could_not_write(&aside))?;
                note(format!(
                    "warning: {name} is damaged, so your earlier choice of screensaver is unknown; it is now {}",
                    aside.display()
                ));
            }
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
