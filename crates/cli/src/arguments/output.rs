//! The flags that choose the output format.

use std::path::PathBuf;

use clap::Args;

use crate::output::OutputFormat;

#[derive(Args)]
#[command(next_help_heading = "Output, in place of the text")]
pub struct OutputArguments {
    #[command(flatten)]
    format: FormatArguments,

    /// With --export: first delete the files of an earlier export in that directory
    #[arg(long, requires = "export", conflicts_with_all = ["json", "csv", "svg", "cite"])]
    overwrite: bool,
}

#[derive(Args)]
#[group(id = "output", multiple = false)]
struct FormatArguments {
    /// Write JSON
    #[arg(long)]
    json: bool,

    /// Write the main table as CSV
    #[arg(long)]
    csv: bool,

    /// Write the main chart as SVG
    #[arg(long)]
    svg: bool,

    /// Write a methods paragraph, with the settings, the version and references
    #[arg(long)]
    cite: bool,

    /// Write all of these into a directory, with every table and chart, as files named unseen-…
    #[arg(long, value_name = "DIRECTORY")]
    export: Option<PathBuf>,
}

impl OutputArguments {
    pub fn to_format(&self) -> OutputFormat {
        match &self.format {
            FormatArguments { json: true, .. } => OutputFormat::Json,
            FormatArguments { csv: true, .. } => OutputFormat::Csv,
            FormatArguments { svg: true, .. } => OutputFormat::Svg,
            FormatArguments { cite: true, .. } => OutputFormat::MethodsParagraph,
            FormatArguments { export: Some(output_directory), .. } => {
                OutputFormat::Export { output_directory: output_directory.clone(), overwrite: self.overwrite }
            }
            _ => OutputFormat::Text,
        }
    }
}
