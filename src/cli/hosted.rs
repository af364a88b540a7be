//! The command line under a screensaver host, where a bad flag is left out with a warning. No one is
//! there to mend it, and the host would show only that the program has crashed.

use std::ffi::OsString;

use clap::Parser;
use clap::error::{Error, ErrorKind};
use tilesaver_desktop::host;

/// Parses a command line. If that is a host's, it leaves out each word that does not parse, and
/// returns a fault for it.
pub fn parse<Arguments: Parser>(words: &[OsString]) -> Result<(Arguments, Vec<String>), Error> {
    let error = match Arguments::try_parse_from(words) {
        Ok(arguments) => return Ok((arguments, vec![])),
        Err(error) => error,
    };
    if !error.use_stderr() || !host::is_hosted(words) {
        return Err(error);
    }
    // The words to keep start as the program and its subcommand.
    let (mut kept, mut faults) = (words[..2].to_vec(), vec![]);
    let is_flag = |word: &OsString| word.as_encoded_bytes().starts_with(b"-");
    for flag_and_values in words[2..].chunk_by(|_, next| !is_flag(next)) {
        let with = |count| [&kept, &flag_and_values[..count]].concat();
        let Err(error) = Arguments::try_parse_from(with(flag_and_values.len())) else {
            kept.extend_from_slice(flag_and_values);
            continue;
        };
        faults.push(format!("{}; ignoring it", cause_of(&error, &flag_and_values[0])));
        // A stray word after a good flag must not take that flag with it.
        let parses = |words: &Vec<OsString>| Arguments::try_parse_from(words).is_ok();
        if let Some(shorter) = (1..flag_and_values.len().min(3)).map(with).rfind(parses) {
            kept = shorter;
        }
    }
    Ok((Arguments::try_parse_from(kept)?, faults))
}

/// One line that says what is wrong with a flag.
fn cause_of(error: &Error, flag: &OsString) -> String {
    let text = error.to_string();
    match (error.kind(), text.lines().next().and_then(|line| line.strip_prefix("error: "))) {
        (ErrorKind::MissingRequiredArgument, _) | (_, None) => {
            format!("{} does not apply here", flag.display())
        }
        (_, Some(cause)) => cause.into(),
    }
}
