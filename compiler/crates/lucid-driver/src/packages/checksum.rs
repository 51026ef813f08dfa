//! Hashes in hexadecimal. They name folders of the store, so no other text may pass for one.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::archive::Files;

/// A SHA-256, or the id of a commit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Checksum(String);

impl Checksum {
    pub(super) fn of_bytes(bytes: &[u8]) -> Checksum {
        Checksum(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// That of what `sha256sum` prints for the files in order, and so the same however they were packed.
    pub(super) fn of_files(files: &Files) -> Checksum {
        let lines = files.iter().map(|(path, content)| format!("{}  {path}\n", Checksum::of_bytes(content)));
        Checksum::of_bytes(lines.collect::<String>().as_bytes())
    }
}

impl TryFrom<String> for Checksum {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Checksum, &'static str> {
        let is_hash = matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_hash { Ok(Checksum(text.to_ascii_lowercase())) } else { Err("expected a checksum in hexadecimal") }
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
