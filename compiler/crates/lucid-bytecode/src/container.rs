//! The header around a bundle's body. Every format version starts with the magic and its number.

use crate::Defect;
use sha2::{Digest, Sha256};

/// A transfer as text changes one of these bytes, and no UTF-8 source starts with the first.
pub const MAGIC: [u8; 8] = *b"\x89LCB\r\n\x1a\n";

/// The version that this release writes. It reads every one from 1.
pub const FORMAT_VERSION: u32 = 1;

pub(crate) fn seal(body: &[u8]) -> Vec<u8> {
    let length = body.len() as u64;
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &length.to_le_bytes(), &Sha256::digest(body), body].concat()
}

pub(crate) fn open(mut bytes: &[u8]) -> Result<&[u8], Defect> {
    if bytes.iter().zip(&MAGIC).any(|(found, expected)| found != expected) {
        return Err(Defect::NotABundle);
    }
    field::<{ MAGIC.len() }>(&mut bytes)?;
    match u32::from_le_bytes(field(&mut bytes)?) {
        0 => return Err(Defect::Altered),
        1..=FORMAT_VERSION => {}
        newer => return Err(Defect::NewerFormat(newer)),
    }
    let length = u64::from_le_bytes(field(&mut bytes)?);
    let checksum: [u8; 32] = field(&mut bytes)?;
    let is_intact = Sha256::digest(bytes) == checksum;
    if !is_intact && (bytes.len() as u64) < length {
        return Err(Defect::Truncated);
    }
    if is_intact && bytes.len() as u64 == length { Ok(bytes) } else { Err(Defect::Altered) }
}

fn field<const SIZE: usize>(bytes: &mut &[u8]) -> Result<[u8; SIZE], Defect> {
    let (field, rest) = bytes.split_first_chunk().ok_or(Defect::Truncated)?;
    *bytes = rest;
    Ok(*field)
}
