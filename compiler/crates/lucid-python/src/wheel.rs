//! What a wheel holds, as Python's specification of the binary distribution format has it.

use crate::{Module, ModuleName};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

impl Module {
    /// The wheel's file name, and the contents of each file in it. It is for this machine's system and processor.
    /// `version` is a project's.
    pub fn wheel(&self, name: &ModuleName, version: &str, library: Vec<u8>) -> (String, BTreeMap<String, Vec<u8>>) {
        let (version, tag) = (python_version(version), format!("cp311-abi3-{}", platform()));
        let distribution = format!("{}-{version}", name.0.trim_matches('_').to_lowercase());
        let about = |file| format!("{distribution}.dist-info/{file}");
        let project = name.0.trim_matches('_');
        let metadata = format!("Metadata-Version: 2.1\nName: {project}\nVersion: {version}\nRequires-Python: >=3.11\n");
        let wheel = format!("Wheel-Version: 1.0\nGenerator: lucid\nRoot-Is-Purelib: false\nTag: {tag}\n");
        let mut files = BTreeMap::from([
            (name.library_file(), library),
            // Type checkers trust the stub of an installed module only in a package of this name.
            (format!("{}-stubs/__init__.pyi", name.0), self.stub.clone().into_bytes()),
            (name.stub_file(), self.stub.clone().into_bytes()),
            (about("METADATA"), metadata.into_bytes()),
            (about("WHEEL"), wheel.into_bytes()),
        ]);
        let entry = |(path, content): (&String, &Vec<u8>)| {
            format!("{path},sha256={},{}\n", URL_SAFE_NO_PAD.encode(Sha256::digest(content)), content.len())
        };
        let record: String = files.iter().map(entry).chain([about("RECORD") + ",,\n"]).collect();
        files.insert(about("RECORD"), record.into_bytes());
        (format!("{distribution}-{tag}.whl"), files)
    }
}

/// Python has no free-form pre-releases, so what follows the numbers becomes the label of a development release.
fn python_version(version: &str) -> String {
    let (numbers, rest) =
        version.split_at(version.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(version.len()));
    let numbers: Vec<_> = numbers.split('.').filter(|part| !part.is_empty()).collect();
    let words: Vec<_> = rest.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let release = if numbers.is_empty() { "0".to_owned() } else { numbers.join(".") };
    if words.is_empty() { release } else { format!("{release}.dev0+{}", words.join(".").to_lowercase()) }
}

fn platform() -> String {
    match (std::env::consts::OS, std::env::consts::ARCH) {
        ("macos", "aarch64") => "macosx_11_0_arm64".to_owned(),
        ("macos", processor) => format!("macosx_10_12_{processor}"),
        (system, processor) => format!("{system}_{processor}"),
    }
}

#[test]
fn a_version_is_spelled_as_python_wants_it() {
    assert_eq!(
        ["1.2.3", "1.0.0-Beta.1+x", "next"].map(python_version),
        ["1.2.3", "1.0.0.dev0+beta.1.x", "0.dev0+next"]
    );
}
