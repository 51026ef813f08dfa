//! Entries from a pipe or a file, with no prompts.

use std::io::{self, BufRead, Read};

use lucid_driver::{SOURCE_LIMIT_BYTES, is_incomplete};

/// Gives nothing at the end of the input.
pub(super) fn read_entry(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut entry = String::new();
    while !input.fill_buf()?.is_empty() {
        let room = (SOURCE_LIMIT_BYTES - entry.len()) as u64;
        if input.take(room).read_line(&mut entry)? == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let lines = entry.trim_start_matches('\u{feff}');
        let Some(lines) = lines.strip_suffix("\r\n").or(lines.strip_suffix('\n')) else { continue };
        // An indented line goes on with the block, even after an empty one, as it would in a file.
        let is_in_block = lines.trim_start().contains('\n');
        let goes_on = is_in_block && matches!(input.fill_buf()?.first(), Some(b' ' | b'\t'));
        if !goes_on && !is_incomplete(lines) {
            break;
        }
    }
    Ok((!entry.is_empty()).then(|| entry.trim_start_matches('\u{feff}').to_owned()))
}
