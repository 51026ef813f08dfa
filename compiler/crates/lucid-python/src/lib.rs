//! The Python side of an extension module.
//!
//! Takes the interface that the checker found. Gives the C that makes a module of it, its `.pyi` stub, and the files of
//! a wheel. Never knows the program's code, a C compiler or the file system.
//!
//! The user's names and docstrings reach the module as JSON, which `support.py` reads when it is imported. Only the
//! module's own name becomes C.

mod classes;
mod description;
mod spelling;
mod stub;
mod wheel;

use lucid_checker::Checked;
use lucid_checker::interface::Interface;
use lucid_mono::Manner;

pub use stub::BANNER as STUB_BANNER;

#[derive(Clone, Debug)]
pub struct Module {
    description: String,
    function_count: usize,
    stub: String,
}

/// A name that `import` takes and that C can spell.
#[derive(Clone, Debug)]
pub struct ModuleName(String);

impl ModuleName {
    /// As is usual for a distribution, `-` becomes `_`.
    pub fn new(stem: &str) -> Option<ModuleName> {
        let name = stem.replace('-', "_");
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        (is_plain && name.starts_with(|first: char| !first.is_ascii_digit())).then_some(ModuleName(name))
    }

    pub fn library_file(&self) -> String {
        format!("{}.abi3.so", self.0)
    }

    pub fn stub_file(&self) -> String {
        format!("{}.pyi", self.0)
    }
}

impl Module {
    /// There is a manner for each of the interface's functions.
    pub fn new(checked: &Checked, interface: &Interface, manners: &[Manner]) -> Module {
        let classes = classes::Classes::new(checked, interface);
        let description = description::describe(&classes, manners).to_string();
        Module { description, function_count: manners.len(), stub: stub::write(&classes) }
    }

    pub fn stub(&self) -> &str {
        &self.stub
    }

    /// To be linked with the program and with the runtime for extensions.
    pub fn c(&self, ModuleName(name): &ModuleName) -> String {
        let numbers = || 0..self.function_count;
        let functions: String = numbers().map(|number| format!("LUCID_FUNCTION({number})\n")).collect();
        let entries: String = numbers().map(|number| format!("call_{number}, ")).collect();
        let (support, description) = (c_array(include_str!("support.py")), c_array(&self.description));
        format!(
            include_str!("module.c.in"),
            name = name,
            functions = functions,
            entries = entries,
            support = support,
            description = description
        )
    }
}

/// The elements of a terminated array, which has no limit on its length as a string literal has.
fn c_array(text: &str) -> String {
    let row = |row: &[u8]| row.iter().map(|byte| format!("{byte},")).chain(["\n".to_owned()]).collect::<String>();
    text.as_bytes().chunks(32).map(row).chain(["0".to_owned()]).collect()
}
