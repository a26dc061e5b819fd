//! Converts the lesson from Markdown with LaTeX to HTML with MathML, so that the page needs no math renderer.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser, html};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=lesson");
    let converter =
        LatexToMathML::new(MathCoreConfig::default(), vec![]).expect("the list of macros is empty");
    for entry in fs::read_dir("lesson")? {
        let path = entry?.path();
        let convert_math = |latex: &str, display| {
            let mathml = converter.convert_with_local_state(latex, display).map(|result| result.mathml);
            Event::InlineHtml(
                mathml.unwrap_or_else(|error| panic!("{}: {latex}: {error}", path.display())).into(),
            )
        };
        let (markdown, mut output) = (fs::read_to_string(&path)?, String::new());
        let events = Parser::new_ext(&markdown, Options::ENABLE_MATH).map(|event| match event {
            Event::InlineMath(latex) => convert_math(&latex, MathDisplay::Inline),
            Event::DisplayMath(latex) => convert_math(&latex, MathDisplay::Block),
            other => other,
        });
        html::push_html(&mut output, events);
        fs::write(
            Path::new(&env::var("OUT_DIR")?).join(path.with_extension("html").strip_prefix("lesson")?),
            output,
        )?;
    }
    Ok(())
}
