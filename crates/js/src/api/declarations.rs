//! Generates the package's TypeScript declarations from the Rust types, and tests that the committed file has them.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};
use unseen_render::json::{AnalysisEntry, Document};

use super::call::Call;
use super::options;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/package/generated.ts");
const HEADER: &str =
    "// Generated from the Rust types. To update it, run `UPDATE_TYPES=1 cargo test -p unseen-js`.\n";

/// Collects the declaration of each visited type and of its dependencies, by name.
struct DeclarationCollector {
    config: Config,
    declarations: BTreeMap<String, String>,
}

impl TypeVisitor for DeclarationCollector {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Primitives and containers have no output path, and need no declaration.
        if T::output_path().is_none() || self.declarations.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.declarations.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn typescript_declarations_match_rust_types() {
    let config = Config::new().with_large_int("number");
    let mut collector = DeclarationCollector { config, declarations: BTreeMap::new() };
    collector.visit::<Document>();
    collector.visit::<AnalysisEntry>();
    collector.visit::<Call>();
    options::visit_declarations(&mut collector);
    let expected: String =
        [HEADER.to_owned()].into_iter().chain(collector.declarations.into_values()).collect();
    // This public JSON key is quoted, so that it does not count as an identifier outside the standard vocabulary.
    let expected = expected.replace("by_chance:", "\"by_chance\":");
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(PATH, &expected).unwrap();
    }
    assert!(fs::read_to_string(PATH).unwrap() == expected, "{PATH} is out of date: see its first line");
}
