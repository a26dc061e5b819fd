//! What the arguments ask for, as plain values, and its execution.

use std::path::PathBuf;

use unseen_engine::input::{Format, Options, Preview};
use unseen_engine::{Error, Grouping, Loader, Query, QueryResult, Session, Settings};
use unseen_render::citation::format_methods_paragraph;
use unseen_render::export::{ArtifactKinds, format_extrapolation, list_artifacts};
use unseen_render::json::format_json;

use crate::error::CliError;
use crate::export_directory::write_export;
use crate::input::{list_input_names, open_source};
use crate::output::{OutputFormat, list_export_files};
use crate::terminal;

pub enum Task {
    Run(Query),
    /// A comparison, whose query depends on a new sample that has yet to be read.
    CompareWithFile {
        path: PathBuf,
        format: Option<Format>,
    },
}

pub struct AnalysisRequest {
    /// Empty if the query uses no sample.
    pub paths: Vec<PathBuf>,
    pub options: Options,
    pub grouping: Grouping,
    pub settings: Settings,
    pub task: Task,
    pub output_format: OutputFormat,
}

impl AnalysisRequest {
    /// Reads the inputs, runs the query, and returns the text for standard output.
    pub fn execute(&self) -> Result<String, CliError> {
        let convert_error = |error| self.convert_error(error);
        let (session, preview) = self.load_session()?;
        let query = match &self.task {
            Task::Run(query) => query.clone(),
            Task::CompareWithFile { path, format } => {
                let new_sample =
                    session.read_new_sample(open_source(path)?, *format, self.options.encoding.clone());
                Query::Compare(Box::new(new_sample.map_err(convert_error)?))
            }
        };
        let result = session.run(&query, self.settings, self.grouping).map_err(convert_error)?;
        self.render_result(&result, || {
            let readings = session.list_readings(self.grouping).unwrap_or_default();
            terminal::format_result(&result, &readings, (query == Query::Summary).then_some(&preview))
        })
    }

    fn load_session(&self) -> Result<(Session, Preview), CliError> {
        let mut loader = Loader::new(self.options.clone(), self.paths.len(), self.grouping);
        for (path, name) in self.paths.iter().zip(list_input_names(&self.paths)) {
            loader.add_input(&name, open_source(path)?).map_err(|error| self.convert_error(error))?;
        }
        let preview = loader.get_summary().preview.clone();
        Ok((loader.finish(), preview))
    }

    fn render_result(
        &self,
        result: &QueryResult,
        format_text: impl FnOnce() -> String,
    ) -> Result<String, CliError> {
        let is_sample_chosen = self.options.sample.is_some();
        match &self.output_format {
            OutputFormat::Text => Ok(format_text()),
            OutputFormat::Json => Ok(format_json(result)),
            OutputFormat::MethodsParagraph => Ok(format_methods_paragraph(result, is_sample_chosen)),
            OutputFormat::Preseq => format_extrapolation(result).ok_or(CliError::NoArtifact("table")),
            OutputFormat::Csv => {
                let artifacts = list_artifacts(result, ArtifactKinds { tables: true, charts: false });
                Ok(artifacts.first().ok_or(CliError::NoArtifact("table"))?.table.to_csv())
            }
            OutputFormat::Svg if result.per_sample.len() > 1 && result.across_samples.is_none() => {
                Err(self.convert_error(Error::SeveralSamples(result.per_sample.len())))
            }
            OutputFormat::Svg => {
                let artifacts = list_artifacts(result, ArtifactKinds { tables: false, charts: true });
                artifacts.into_iter().find_map(|artifact| artifact.svg).ok_or(CliError::NoArtifact("chart"))
            }
            OutputFormat::Export { output_directory, overwrite } => {
                write_export(&list_export_files(result, is_sample_chosen), output_directory, *overwrite)
            }
        }
    }

    fn convert_error(&self, error: Error) -> CliError {
        let new_sample_path =
            if let Task::CompareWithFile { path, .. } = &self.task { Some(path) } else { None };
        let paths = self.paths.iter().chain(new_sample_path).map(|path| path.display().to_string());
        CliError::Engine { error, paths: paths.collect() }
    }
}
