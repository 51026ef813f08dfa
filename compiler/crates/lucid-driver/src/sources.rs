//! A program that is not on disk.

use std::collections::BTreeMap;

use lucid_checker::{Loader, Lookup, Root};

/// The modules and assets that an entry file's text can import.
///
/// ```
/// use lucid_driver::{Engine, LoadOptions, Program, Sources};
///
/// let sources = Sources::default()
///     .with_module("shop/prices.lucid", "final TEA: int = 3")
///     .with_asset("data/currency.txt", "won");
/// let main = "import assets\nfrom shop.prices import TEA\nprint(TEA, assets.read_text('data/currency.txt')?)";
/// let program = Program::from_sources("main.lucid", main, &sources, &LoadOptions::default())?;
/// assert_eq!(Engine::Interpreter.run(&program, &[], b"")?.output, b"3 won\n");
/// # Ok::<(), lucid_driver::Report>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sources {
    modules: BTreeMap<String, String>,
    pub(crate) assets: BTreeMap<String, Vec<u8>>,
}

impl Sources {
    /// The path starts from the entry file's folder, and ends in `.lucid`. It replaces an earlier module of that path.
    pub fn with_module(mut self, path: impl Into<String>, text: impl Into<String>) -> Sources {
        self.modules.insert(path.into(), text.into());
        self
    }

    /// # Panics
    /// If the path holds a NUL, as no file's does.
    pub fn with_asset(mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) -> Sources {
        let path = path.into();
        assert!(!path.contains('\0'), "a path holds no NUL");
        self.assets.insert(path, content.into());
        self
    }
}

impl Loader for &Sources {
    fn load(&mut self, _: Root, parts: &[&str]) -> Lookup {
        let (path, folder) = (parts.join("/") + ".lucid", parts.join("/") + "/");
        match self.modules.get(&path) {
            Some(text) => Lookup::File { path, text: text.clone() },
            None if parts.is_empty() || self.modules.keys().any(|name| name.starts_with(&folder)) => Lookup::Folder,
            None => Lookup::Missing,
        }
    }
}
