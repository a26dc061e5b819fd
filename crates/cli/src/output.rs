//! The output formats, and the files of an export.

use std::path::PathBuf;

use unseen_engine::QueryResult;
use unseen_render::citation::format_methods_paragraph;
use unseen_render::export::{ArtifactKinds, ExportArtifact, list_artifacts};
use unseen_render::json::format_json;

#[derive(Debug, Default, PartialEq)]
pub enum OutputFormat {
    #[default]
    Text,
    Json,
    Csv,
    Svg,
    MethodsParagraph,
    Preseq,
    /// Every format but text and preseq's, as files in this directory.
    Export {
        output_directory: PathBuf,
        /// Whether to delete the files of an earlier export in the directory.
        overwrite: bool,
    },
}

/// Lists the name and the content of each file that `--export` writes for `result`.
pub fn list_export_files(result: &QueryResult, is_sample_chosen: bool) -> Vec<(String, String)> {
    let mut files = vec![
        ("unseen-report.json".to_owned(), format_json(result)),
        ("unseen-methods.txt".to_owned(), format_methods_paragraph(result, is_sample_chosen)),
    ];
    for ExportArtifact { name, table, svg } in
        list_artifacts(result, ArtifactKinds { tables: true, charts: true })
    {
        files.extend((!table.rows.is_empty()).then(|| (format!("unseen-{name}.csv"), table.to_csv())));
        files.extend(svg.map(|svg| (format!("unseen-{name}.svg"), svg)));
    }
    files
}
