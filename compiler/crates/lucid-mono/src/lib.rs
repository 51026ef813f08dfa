//! Instantiation: a checked program goes in, and the monomorphic core tree comes out.
//!
//! It starts from the modules' statements and takes only what they reach, writing each generic function once for each
//! list of type arguments and removing closures, generators, `for`, `with` and `finally` on the way. It never knows an
//! engine, and never reads source text.
//!
//! - [`builder`] holds the queue of functions to write, and [`instance`] and [`generated`] the two kinds of them.
//! - [`types`] turns the checker's types into the core's, and [`flow`] finds each type's members and each selector's
//!   targets as the program grows.
//! - [`lower`] translates bodies, with what [`usage`] found out about their variables.
//! - [`foreign`] writes the calls of C functions, and [`extension`] the answers to calls from Python.
//! - [`derive`] writes the intrinsics: comparison, hashing, text and copying for every type.

mod builder;
mod derive;
mod draft;
mod entry;
mod extension;
mod flow;
mod fold;
mod foreign;
mod generated;
mod globals;
mod instance;
mod lower;
mod settings;
mod threads;
mod tree;
mod types;
mod usage;

use builder::{Builder, Tables, World};
use lucid_checker::Checked;
use lucid_checker::interface::Interface;
use lucid_checker::model::ModuleId;
use lucid_core::{FunctionId, Program};
use lucid_diagnostics::Diagnostic;

pub use entry::{FINISHED, RAISED};
pub use extension::Manner;
pub use settings::Settings;

/// The whole program, which must have been checked without errors.
pub fn instantiate(checked: &mut Checked, settings: Settings) -> Result<Program, Vec<Diagnostic>> {
    whole_program(checked, settings, |builder, modules| builder.main(modules)).map(|(program, _)| program)
}

/// The same as a Python extension module, with the manner in which each function of the interface is to be called.
pub fn instantiate_extension(
    checked: &mut Checked,
    settings: Settings,
    interface: &Interface,
) -> Result<(Program, Vec<Manner>), Vec<Diagnostic>> {
    whole_program(checked, settings, |builder, modules| builder.extension_main(modules, interface.clone().into()))
}

fn whole_program(
    checked: &mut Checked,
    settings: Settings,
    write_main: impl FnOnce(&mut Builder, &[ModuleId]) -> entry::Main,
) -> Result<(Program, Vec<Manner>), Vec<Diagnostic>> {
    let mut tables = Tables::new(World::Closed, settings);
    let modules = checked.initialisation_order().to_vec();
    let mut builder = Builder::new(checked, &mut tables);
    let main = write_main(&mut builder, &modules);
    let manners = builder.complete()?;
    globals::simplify(&mut tables, &main, |variable| checked.is_shared(variable));
    verify(&tables.program);
    Ok((tables.program, manners))
}

/// A program that grows one input at a time, as at a prompt. Its classes may gain subclasses later, so it makes fewer
/// direct calls than [`instantiate`] does.
#[derive(Clone)]
pub struct Instantiator {
    tables: Tables,
}

impl Default for Instantiator {
    fn default() -> Self {
        Instantiator { tables: Tables::new(World::Open, Settings::default()) }
    }
}

impl Instantiator {
    /// Adds a function `() -> int` that runs these modules' statements in order, reports an uncaught exception and
    /// flushes the output. It gives [`FINISHED`], [`RAISED`], or the status that `exit` asked for.
    ///
    /// `checked` must hold all that it held at earlier calls, under the same ids. An error leaves the program as it was.
    pub fn add_input(&mut self, checked: &mut Checked, modules: &[ModuleId]) -> Result<FunctionId, Vec<Diagnostic>> {
        let mut tables = self.tables.clone();
        let mut builder = Builder::new(checked, &mut tables);
        let input = builder.input(modules);
        builder.complete()?;
        verify(&tables.program);
        self.tables = tables;
        Ok(input)
    }

    /// Its `main` is the latest input. Before the first there is nothing to run.
    pub fn program(&self) -> &Program {
        &self.tables.program
    }
}

fn verify(program: &Program) {
    if cfg!(debug_assertions)
        && let Err(rule) = program.verify()
    {
        panic!("instantiation broke a rule of the core tree: {rule}");
    }
}
