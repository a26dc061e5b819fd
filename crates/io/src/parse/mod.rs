//! Applies a schema to every row of an input. Nothing here chooses between readings.

mod filters;
mod matrix;
mod records;
mod repeat;
mod samples;
mod table;
mod text;
mod totals;
mod unlabeled;

use std::io::Read;

pub use records::split_list;

use crate::row_reader::RowReader;
use crate::source::text::open_rows;
use crate::{DatasetBuilder, InputError, InputSchema, ParseWarning, RowLedger, Shape};

/// Where the results of parsing go.
pub struct Output<'a> {
    pub builder: &'a mut DatasetBuilder,
    pub ledger: &'a mut RowLedger,
    pub warnings: &'a mut Vec<ParseWarning>,
}

/// Parses running text, or the rows of the schema's dialect.
pub fn parse_text(text: &mut dyn Read, schema: &InputSchema, output: Output) -> Result<(), InputError> {
    match schema.dialect {
        Some(dialect) => parse_rows(&mut *open_rows(text, dialect), schema, output),
        None => text::parse_prose(text, schema.tokenizer, output.builder),
    }
}

pub fn parse_rows(rows: &mut dyn RowReader, schema: &InputSchema, output: Output) -> Result<(), InputError> {
    let Output { builder, ledger, warnings } = output;
    let mut sink: Box<dyn table::RowSink> = match &schema.shape {
        Shape::Text { column } => Box::new(text::TextSink::new(schema, column.unwrap_or(0), builder)),
        Shape::Records(shape) => Box::new(records::RecordSink::new(schema, shape, builder)),
        Shape::Matrix(shape) => Box::new(matrix::MatrixSink::new(schema, shape, builder)?),
        Shape::Counts { .. } => Box::new(unlabeled::CountSink::new(schema, builder)),
        Shape::Spectrum { frequency, .. } => {
            Box::new(unlabeled::SpectrumSink::new(schema, *frequency, builder))
        }
    };
    table::parse_table(rows, schema, &mut *sink, ledger, warnings)
}
