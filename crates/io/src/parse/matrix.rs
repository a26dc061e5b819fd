//! Counts a matrix. One axis holds the types, and the other the samples or sampling units.

use super::samples::{SampleRouter, build_label, join_cells};
use super::table::{RowSink, locate_error};
use crate::count::Target;
use crate::excerpt::to_excerpt;
use crate::row::Row;
use crate::{DatasetBuilder, InputError, InputErrorKind, InputSchema, MatrixShape, Orientation, SkipReason};

/// A sample's index within the input, and where the counts go.
type Destination = (usize, Target);

pub struct MatrixSink<'a> {
    schema: &'a InputSchema,
    shape: &'a MatrixShape,
    router: SampleRouter<'a>,
    /// Whether the axis without types holds sampling units, and not samples.
    has_units: bool,
    /// With types in columns: the type id of each column.
    column_types: Vec<u32>,
    /// With types in rows: the destination of each column, for each sample that rows name.
    column_destinations: Vec<Vec<Destination>>,
    name_buffer: Vec<u8>,
}

impl<'a> MatrixSink<'a> {
    pub fn new(
        schema: &'a InputSchema,
        shape: &'a MatrixShape,
        builder: &'a mut DatasetBuilder,
    ) -> Result<Self, InputError> {
        let has_units = schema.has_unit_axis();
        let names = shape.counts.iter().map(|&column| match &schema.header[column][..] {
            [] => format!("column {}", column + 1).into_bytes(),
            name => name.to_vec(),
        });
        let (mut column_types, mut column_destinations) = (vec![], vec![]);
        match shape.orientation {
            Orientation::Columns => {
                column_types = names.map(|name| builder.intern(&name)).collect::<Result<_, _>>()?
            }
            Orientation::Rows if has_units => {}
            Orientation::Rows => column_destinations
                .push(names.map(|name| builder.add_distinct_sample(&name)).collect::<Result<_, _>>()?),
        }
        Ok(Self {
            schema,
            shape,
            router: SampleRouter::new(schema, builder),
            has_units,
            column_types,
            column_destinations,
            name_buffer: vec![],
        })
    }

    /// Adds a row that is a type.
    fn add_type_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError> {
        let line = row.line.to_le_bytes();
        let label = match build_label(row, &self.shape.row_names, self.schema, &mut self.name_buffer) {
            Err(SkipReason::NoLabel) if self.shape.row_names.is_empty() => &line[..],
            Err(reason) => return Ok(Some(reason)),
            Ok(label) if row.is_multiline && label.contains(&b'\n') => {
                return Err(InputErrorKind::OpenQuote.at_line(row.line));
            }
            Ok(label) => label,
        };
        let type_id = self.router.builder.intern(label)?;
        let mut group = 0;
        if self.has_units {
            let (index, sample) = self.router.find_row_sample(row)?;
            if index == self.column_destinations.len() {
                let units = counts.iter().map(|_| Ok((index, self.router.builder.add_unit(sample)?)));
                self.column_destinations.push(units.collect::<Result<_, InputErrorKind>>()?);
            }
            group = index;
        }
        let destinations = &self.column_destinations[group];
        add_cells(&mut self.router, self.schema, self.shape, row, counts, |index| {
            (type_id, destinations[index])
        })
    }

    /// Adds a row that is a sample or a sampling unit.
    fn add_sample_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError> {
        let name = join_cells(row, &self.shape.row_names, &mut self.name_buffer);
        let destination = if self.has_units {
            let sample = self.router.find_row_sample(row)?;
            let is_named = self.shape.names_units && !name.is_empty();
            (
                sample.0,
                if is_named {
                    self.router.find_unit(sample, name)
                } else {
                    self.router.builder.add_unit(sample.1)
                }?,
            )
        } else if name.is_empty() {
            self.router.builder.find_sample(format!("line {}", row.line).as_bytes())?
        } else {
            self.router.builder.find_sample(name)?
        };
        add_cells(&mut self.router, self.schema, self.shape, row, counts, |index| {
            (self.column_types[index], destination)
        })
    }
}

/// Adds each count. `locate` gives the type id and the destination for its index.
#[inline(always)]
fn add_cells(
    router: &mut SampleRouter,
    schema: &InputSchema,
    shape: &MatrixShape,
    row: &Row,
    counts: &[u64],
    locate: impl Fn(usize) -> (u32, Destination),
) -> Result<Option<SkipReason>, InputError> {
    let (has_incidence_counts, mut reason) = (router.has_incidence_counts(), None);
    for (index, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0 || has_incidence_counts)
    {
        let (type_id, destination) = locate(index);
        let locate_kind = |kind| locate_error(kind, schema, row, shape.counts[index]);
        if shape.requires_binary && count > 1 {
            return Err(locate_kind(InputErrorKind::NotBinary(to_excerpt(
                &row.get_cell(shape.counts[index]).to_label(),
            ))));
        }
        if has_incidence_counts && !router.check_incidence(destination, count).map_err(locate_kind)? {
            reason = (shape.orientation == Orientation::Rows).then_some(SkipReason::Header);
        } else if count > 0 {
            router.builder.add_count_by_id(type_id, destination.1, count)?;
        }
    }
    Ok(reason)
}

impl RowSink for MatrixSink<'_> {
    fn add_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError> {
        match self.shape.orientation {
            Orientation::Rows => self.add_type_row(row, counts),
            Orientation::Columns => self.add_sample_row(row, counts),
        }
    }
}
