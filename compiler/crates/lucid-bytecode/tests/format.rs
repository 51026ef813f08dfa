//! What stored bundles rely on, and what the reader makes of bytes that no compiler wrote.

use lucid_bytecode::{Defect, decode, encode};
use lucid_core::Primitive;
use sha2::{Digest, Sha256};

const STORED: &[u8] = include_bytes!("stored/format-1.lcb");
const HEADER_SIZE: usize = 52;

/// With a length and a checksum that fit the body.
fn sealed(body: &[u8]) -> Vec<u8> {
    [&STORED[..12], &(body.len() as u64).to_le_bytes(), &Sha256::digest(body), body].concat()
}

/// A new primitive gets a new line there. No line may change or go, since a stored bundle may import it.
#[test]
fn every_primitive_keeps_its_name_and_signature() {
    let describe = |primitive: &Primitive| {
        let signature = primitive.signature();
        let parameters: Vec<_> = signature.parameters.iter().map(|(_, kind)| format!("{kind:?}")).collect();
        format!("{}({}) -> {:?}", primitive.name(), parameters.join(", "), signature.result)
    };
    let known: Vec<_> = Primitive::ALL.iter().filter(|it| !it.is_for_extensions()).map(describe).collect();
    let promised: Vec<_> = include_str!("stored/imports.txt").lines().map(str::to_owned).collect();
    let lacking =
        |these: &[String], those: &[String]| Vec::from_iter(these.iter().filter(|it| !those.contains(it)).cloned());
    assert_eq!(lacking(&promised, &known), [""; 0], "these have changed or gone");
    assert_eq!(lacking(&known, &promised), [""; 0], "these are new");
}

#[test]
fn what_is_read_is_written_back_the_same() {
    let bytes = encode(&decode(STORED).unwrap());
    assert!(bytes[HEADER_SIZE..] == STORED[HEADER_SIZE..]);
}

#[test]
fn no_cut_or_changed_bit_goes_unnoticed() {
    for at in (0..2 * HEADER_SIZE).chain((0..STORED.len()).step_by(997)) {
        assert_eq!(decode(&STORED[..at]).err(), Some(Defect::Truncated));
        let mut changed = STORED.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(decode(&changed).is_err(), "at {at}");
    }
}

#[test]
fn an_import_from_a_later_release_is_named() {
    let mut body = STORED[HEADER_SIZE..].to_vec();
    let at = body.windows(10).position(|name| name == b"file_write").unwrap();
    body[at] = b'm';
    assert_eq!(decode(&sealed(&body)).err(), Some(Defect::UnknownImport("mile_write".to_owned())));
}

#[test]
fn nonsense_with_a_right_checksum_is_no_cause_for_a_panic() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..400 {
        let mut body = STORED[HEADER_SIZE..].to_vec();
        let at = random.usize(..body.len());
        match random.u8(..4) {
            0 => drop(body.remove(at)),
            1 => body.insert(at, random.u8(..)),
            _ => body[at] = body[at].wrapping_add(random.u8(1..4)),
        }
        refused += usize::from(matches!(decode(&sealed(&body)), Err(Defect::Malformed(_))));
    }
    assert!(refused > 200, "only {refused} were refused");
}
