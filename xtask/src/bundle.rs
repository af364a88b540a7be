//! Joins ES modules into one classic script, so that a build needs no Node.
//!
//! It knows just the forms that our sources and wasm-bindgen use, each on one line: `import a from`,
//! `import { a, b } from` or both together, `export { a, b as c };`, and `export` before a
//! declaration. Anything else is refused.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Shell;

/// The folder of the generated modules, which the sources import as `#built/...`.
pub const PARTS: &str = "www/pkg/parts";

/// The script that runs `entry` after all that it imports. A generated module is taken from
/// `own_parts` if that folder has it.
pub fn bundle(sh: &Shell, entry: &Path, own_parts: &str) -> Result<String> {
    let mut bundle = Bundle { own_parts: own_parts.into(), ..Bundle::default() };
    bundle.add(sh, entry)?;
    Ok(format!(
        "// tilesaver, under the MIT licence.\n(() => {{\n'use strict';\n{}}})();\n",
        bundle.code
    ))
}

#[derive(Default)]
struct Bundle {
    own_parts: PathBuf,
    modules: Vec<PathBuf>,
    code: String,
}

impl Bundle {
    /// Adds a module after all that it imports. Returns the variable that holds its exports.
    fn add(&mut self, sh: &Shell, path: &Path) -> Result<String> {
        let path = path
            .canonicalize()
            .with_context(|| format!("there is no module {}", path.display()))?;
        if let Some(index) = self.modules.iter().position(|added| *added == path) {
            return Ok(format!("module{index}"));
        }
        let variable = format!("module{}", self.modules.len());
        self.modules.push(path.clone());
        let (mut body, mut exports) = (String::new(), Vec::new());
        let source = sh.read_file(&path)?;
        for line in without_comments(&source) {
            let unknown = || format!("{}: cannot bundle `{line}`", path.display());
            if let Some(import) = line.strip_prefix("import ") {
                let (names, from) = import
                    .strip_suffix("';")
                    .and_then(|rest| rest.split_once(" from '"))
                    .with_context(unknown)?;
                let names = import_pattern(names).with_context(unknown)?;
                let from = match from.strip_prefix("#built/") {
                    Some(part) if self.own_parts.join(part).exists() => self.own_parts.join(part),
                    Some(part) => Path::new(PARTS).join(part),
                    None => path.with_file_name(from),
                };
                body += &format!("const {names} = {};", self.add(sh, &from)?);
            } else if let Some(list) = line.strip_prefix("export { ") {
                let list = list.strip_suffix(" };").with_context(unknown)?;
                exports.extend(list.split(", ").map(export_field));
            } else if let Some(declaration) = line.strip_prefix("export ") {
                exports.push(declared_name(declaration).with_context(unknown)?.into());
                body += declaration;
            } else {
                body += line.trim_start();
            }
            body.push('\n');
        }
        self.code += &format!(
            "const {variable} = (() => {{\n{body}return {{ {} }};\n}})();\n",
            exports.join(", ")
        );
        Ok(variable)
    }
}

/// The destructuring pattern that binds what an import names: `a, { b }` gives `{ default: a, b }`.
fn import_pattern(names: &str) -> Option<String> {
    let (default, named) = names.split_once('{').unwrap_or((names, " }"));
    match default.trim_end_matches([',', ' ']) {
        _ if names.contains(" as ") => None,
        "" => Some(names.into()),
        default => Some(format!("{{ default: {default},{named}")),
    }
}

/// One entry of an export list as a field of an object: `a as b` gives `b: a`.
fn export_field(entry: &str) -> String {
    entry.split_once(" as ").map_or(entry.into(), |(own, public)| format!("{public}: {own}"))
}

/// The name that a declaration binds.
fn declared_name(declaration: &str) -> Option<&str> {
    let keywords = ["const ", "class ", "function ", "async function "];
    let rest = keywords.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    rest.split([' ', '(']).next()
}

/// The lines of a module without those that are blank or only a comment, which would be a fifth of the
/// download. A comment that starts with `//!` is a licence, and stays.
fn without_comments(source: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    source.lines().filter(move |line| {
        let line = line.trim();
        is_inside |= line.starts_with("/**") && (line.ends_with("*/") || !line.contains("*/"));
        let is_kept = !is_inside && !line.is_empty() && !line.starts_with("// ");
        is_inside &= !line.ends_with("*/");
        is_kept
    })
}
