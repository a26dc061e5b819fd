//! The role of each column, and the options that change one.

use serde::{Deserialize, Serialize};

use crate::excerpt::to_excerpt;
use crate::{Argument, Format, InputSchema, OptionName, Options, Orientation, Separator, Shape};

/// What a column is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColumnRole {
    /// The label, a matrix's row name, a spectrum's x, or the text.
    Label,
    /// A further column of a label that is made of several.
    LabelPart,
    /// Holds counts, or a spectrum's n_x.
    Count,
    /// Groups rows into samples.
    Sample,
    /// Names the sampling unit of each row.
    Unit,
    /// Identifies an individual that has several rows. Only a known program's file has one.
    Individual,
    /// Holds the taxonomic rank of each row. Only detection assigns it.
    Rank,
    /// Has no role.
    Ignored,
}

impl ColumnRole {
    /// The roles that [`Options::set_column_role`] accepts.
    pub const ASSIGNABLE: [Self; 6] =
        [Self::Label, Self::LabelPart, Self::Count, Self::Sample, Self::Unit, Self::Ignored];
}

impl InputSchema {
    /// Returns the role of the column with the index `column`.
    pub fn get_column_role(&self, column: usize) -> ColumnRole {
        let (unit, individual) = self.get_record_keys();
        let names_units =
            self.get_orientation() == Some(Orientation::Columns) && self.format == Format::Incidence;
        match self.get_label_columns().iter().position(|&label| label == column) {
            Some(0) if names_units => ColumnRole::Unit,
            Some(0) => ColumnRole::Label,
            Some(_) => ColumnRole::LabelPart,
            None if self.get_count_columns().binary_search(&column).is_ok() => ColumnRole::Count,
            None if self.sample_column == Some(column) => ColumnRole::Sample,
            None if unit == Some(column) => ColumnRole::Unit,
            None if individual == Some(column) => ColumnRole::Individual,
            None if self.rank.is_some_and(|rank| rank.column == column) => ColumnRole::Rank,
            None => ColumnRole::Ignored,
        }
    }

    /// Returns the column's name if that selects it, and otherwise its position from 1.
    pub(crate) fn make_selector(&self, column: usize) -> String {
        let name = &self.header[column];
        let is_unique = self.header.iter().filter(|other| other.eq_ignore_ascii_case(name)).count() == 1;
        let text = to_excerpt(name);
        let is_usable = is_unique && text.as_bytes() == name && text.starts_with(char::is_alphabetic);
        if is_usable { text } else { (column + 1).to_string() }
    }

    /// Returns the arguments that select this schema, grouped by what they determine. The groups that
    /// users understand best come first.
    pub(crate) fn list_argument_groups(&self) -> [Vec<Argument>; 8] {
        let select = |name, columns: &[usize]| -> Vec<Argument> {
            let columns = if self.has_columns() { columns } else { &[] };
            columns.iter().map(|&column| Argument::new(name, self.make_selector(column))).collect()
        };
        let counts = match (&self.shape, self.get_count_columns()) {
            (Shape::Matrix(_), counts @ [first, ..]) => {
                let last = counts[counts.len() - 1];
                let is_ignored = |&column: &usize| self.get_column_role(column) == ColumnRole::Ignored;
                let gaps: Vec<usize> = (*first..last).filter(is_ignored).collect();
                let ends = [
                    select(OptionName::CountColumn, &[*first]),
                    select(OptionName::LastCountColumn, &[last]),
                ];
                [ends.concat(), select(OptionName::IgnoreColumn, &gaps)].concat()
            }
            (_, counts) => select(OptionName::CountColumn, counts),
        };
        let (unit, list_separator) = match &self.shape {
            Shape::Records(records) => {
                (records.unit, Some(records.list_separator.map_or(Separator::None, Separator::Byte)))
            }
            _ => (None, None),
        };
        let optional =
            |name, value: Option<String>| value.map(|value| Argument::new(name, value)).into_iter().collect();
        let mut format = vec![Argument::new(OptionName::Format, self.format.id())];
        let mut labels = select(OptionName::LabelColumn, self.get_label_columns());
        // Without its column, the format `text` means the whole input.
        if self.format == Format::Text {
            format.append(&mut labels);
        }
        [
            format,
            optional(
                OptionName::Orientation,
                self.get_orientation().map(|orientation| orientation.id().into()),
            ),
            optional(OptionName::Delimiter, self.dialect.map(|dialect| dialect.get_separator().to_string())),
            vec![Argument::new(OptionName::HeaderRows, self.header_row_count)],
            counts,
            labels,
            select(OptionName::UnitColumn, unit.as_slice()),
            optional(OptionName::ListSeparator, list_separator.map(|separator| separator.to_string())),
        ]
    }
}

impl Options {
    /// Returns the role of `column` when there is no schema for these options. Roles that they do not assign
    /// by position are taken from `previous`, an earlier reading of the same table.
    pub fn get_column_role(&self, previous: Option<&InputSchema>, column: usize) -> Option<ColumnRole> {
        let resolve = |selectors: &[String]| -> Vec<usize> {
            selectors.iter().filter_map(|selector| parse_position(selector)).collect()
        };
        let labels = resolve(&self.label_columns);
        let (first_label, label_parts) = labels.split_at(labels.len().min(1));
        let assignments = [
            (ColumnRole::Ignored, resolve(&self.ignored_columns)),
            (ColumnRole::Label, first_label.to_vec()),
            (ColumnRole::LabelPart, label_parts.to_vec()),
            (ColumnRole::Sample, resolve(self.sample_column.as_slice())),
            (ColumnRole::Unit, resolve(self.unit_column.as_slice())),
            (ColumnRole::Count, resolve(self.count_column.as_slice())),
        ];
        if let Some(&(role, _)) = assignments.iter().find(|(_, columns)| columns.contains(&column)) {
            return Some(role);
        }
        if self.get_count_range().is_some_and(|(first, last)| (first..=last).contains(&column)) {
            return Some(ColumnRole::Count);
        }
        let role = previous?.get_column_role(column);
        let is_reassigned = assignments.iter().any(|(other, columns)| *other == role && !columns.is_empty())
            || role == ColumnRole::LabelPart && !labels.is_empty();
        Some(if is_reassigned { ColumnRole::Ignored } else { role })
    }

    /// Returns the indices of a matrix's first and last columns of counts, if both are given by position.
    fn get_count_range(&self) -> Option<(usize, usize)> {
        Some((
            parse_position(self.count_column.as_ref()?)?,
            parse_position(self.last_count_column.as_ref()?)?,
        ))
    }

    /// Adapts the range of counts and the format to `changed` getting `role`, when there is no schema.
    fn release_roles(&mut self, changed: usize, role: ColumnRole) {
        let to_selector = |column: usize| (column + 1).to_string();
        let is_count = role == ColumnRole::Count;
        if let Some((first, last)) = self.get_count_range() {
            let is_counted = |&column: &usize| match column == changed {
                true => is_count,
                false => self.get_column_role(None, column) == Some(ColumnRole::Count),
            };
            let mut counts = (first.min(changed)..=last.max(changed)).filter(is_counted);
            let Some(new_first) = counts.next() else {
                (self.count_column, self.last_count_column) = (None, None);
                return;
            };
            let new_last = counts.next_back().unwrap_or(new_first);
            let is_gap = |&column: &usize| column != changed && self.get_column_role(None, column).is_none();
            let gaps: Vec<_> = (new_first..new_last).filter(is_gap).map(to_selector).collect();
            self.ignored_columns.extend(gaps);
            (self.count_column, self.last_count_column) =
                (Some(to_selector(new_first)), Some(to_selector(new_last)));
        } else if is_count || self.count_column == Some(to_selector(changed)) {
            self.format.take_if(|format| *format == if is_count { Format::Labels } else { Format::Table });
        }
    }

    /// Gives `column` the role `role`. The other columns keep the roles that they have in `schema`, the
    /// current reading, as far as the new role allows.
    pub fn set_column_role(&mut self, schema: Option<&InputSchema>, column: usize, role: ColumnRole) {
        let to_selector = |column: usize| (column + 1).to_string();
        let selector = to_selector(column);
        if let Some(schema) = schema.filter(|schema| schema.has_columns()) {
            self.pin_roles(schema, column, role);
        } else {
            self.release_roles(column, role);
        }
        let is_same = |other: &mut String| *other == selector;
        self.label_columns.retain(|other| *other != selector);
        self.ignored_columns.retain(|other| *other != selector);
        self.sample_column.take_if(is_same);
        if self.unit_column.take_if(is_same).is_some() {
            self.format.take_if(|format| *format == Format::Incidence);
        }
        let is_matrix = self.last_count_column.is_some();
        if !is_matrix {
            self.count_column.take_if(is_same);
        }
        match role {
            ColumnRole::Label => (self.label_columns, self.list_separator) = (vec![selector], None),
            ColumnRole::LabelPart => self.label_columns.push(selector),
            ColumnRole::Count if is_matrix => {}
            ColumnRole::Count => self.count_column = Some(selector),
            ColumnRole::Sample => self.sample_column = Some(selector),
            ColumnRole::Unit => self.unit_column = Some(selector),
            ColumnRole::Ignored | ColumnRole::Individual | ColumnRole::Rank => {
                self.ignored_columns.push(selector)
            }
        }
        self.sample = None;
    }

    /// Writes the roles of `schema` into the options, by position. `changed` is about to get `role`.
    fn pin_roles(&mut self, schema: &InputSchema, changed: usize, role: ColumnRole) {
        let to_selector = |column: usize| (column + 1).to_string();
        let mut counts = schema.get_count_columns().to_vec();
        self.label_columns = schema.get_label_columns().iter().copied().map(to_selector).collect();
        self.sample_column = schema.sample_column.map(to_selector);
        self.orientation = schema.get_orientation();
        self.format = Some(schema.format);
        match &schema.shape {
            Shape::Matrix(_) => {
                counts.retain(|&column| column != changed);
                counts.extend((role == ColumnRole::Count).then_some(changed));
                counts.sort_unstable();
                let range = counts.first().zip(counts.last()).map_or(0..0, |(&first, &last)| first..last);
                let is_gap = |&column: &usize| schema.get_column_role(column) == ColumnRole::Ignored;
                self.ignored_columns = range.filter(is_gap).map(to_selector).collect();
                self.last_count_column = counts.last().copied().map(to_selector);
                // An inferred incidence format is inferred again, and a column of units implies it.
                self.format.take_if(|_| self.unit_column.is_some());
            }
            Shape::Records(records) => {
                self.unit_column = records.unit.map(to_selector);
                let has_count =
                    role == ColumnRole::Count || records.count.is_some_and(|count| count != changed);
                if schema.format != Format::IncidenceCounts || !has_count {
                    self.format = Some(if has_count { Format::Table } else { Format::Labels });
                }
                self.missing_count.take_if(|_| !has_count);
            }
            // These shapes have no labels to group into units, and a list of counts none at all.
            Shape::Counts { .. }
                if !matches!(role, ColumnRole::Count | ColumnRole::Sample | ColumnRole::Ignored) =>
            {
                self.format = None
            }
            Shape::Text { .. } if matches!(role, ColumnRole::Count | ColumnRole::Unit) => self.format = None,
            _ => {}
        }
        self.count_column = counts.first().copied().map(to_selector);
    }
}

/// Returns the index of the column that `selector` gives as a position from 1.
fn parse_position(selector: &str) -> Option<usize> {
    selector.parse::<usize>().ok()?.checked_sub(1)
}
