//! The menus that assign roles to columns.

use unseen_engine::input::{ColumnRole, InputSchema};
use unseen_render::messages;

use super::control::{Menu, MenuContext};

/// Returns the role of `column`, or `None` if neither the options nor detection decide it.
pub fn get_role(context: &MenuContext, column: usize) -> Option<ColumnRole> {
    match (context.summary.get_current_schema(), context.summary.get_alternatives()) {
        (Some(schema), _) if !context.is_pending => Some(schema.get_column_role(column)),
        (_, [first, others @ ..]) if !context.is_pending => {
            let role = first.schema.get_column_role(column);
            others.iter().all(|other| other.schema.get_column_role(column) == role).then_some(role)
        }
        _ => context.options.get_column_role(context.schema, column),
    }
}

/// Returns `column 2 (count)`, or `column 2` if `name` is empty.
pub fn describe_column(column: usize, name: &str) -> String {
    if name.is_empty() { format!("column {}", column + 1) } else { format!("column {} ({name})", column + 1) }
}

/// Builds the menu of the roles of one column, for its header in the Review.
pub fn build_role_menu<'a>(context: &MenuContext<'a>, column: usize) -> Option<Menu<'a>> {
    let (_, name) = context.summary.preview.columns.iter().find(|(index, _)| *index == column)?;
    let selected = get_role(context, column);
    let detected_role = selected.filter(|role| !ColumnRole::ASSIGNABLE.contains(role));
    let roles = ColumnRole::ASSIGNABLE.into_iter().chain(detected_role);
    let choices = roles.map(|role| (role, messages::describe_role(context.schema, role).to_owned()));
    let (label, schema) = (describe_column(column, name), context.summary.get_current_schema());
    Some(Menu::new(&format!("Role of {label}"), choices.collect(), selected, move |options, role| {
        options.set_column_role(schema, column, role);
    }))
}

/// Returns the columns of the preview and `selected`, or `None` if the data has fewer than two columns.
fn list_columns(context: &MenuContext, selected: Option<usize>) -> Option<Vec<(Option<usize>, String)>> {
    let preview_columns = &context.summary.preview.columns;
    let mut choices: Vec<_> = preview_columns
        .iter()
        .map(|(column, name)| (Some(*column), describe_column(*column, name)))
        .collect();
    if let Some((schema, column)) = context.schema.zip(selected)
        && let Err(index) = preview_columns.binary_search_by_key(&column, |(column, _)| *column)
    {
        choices.insert(index, (selected, schema.describe_column(column)));
    }
    (preview_columns.len() > 1).then_some(choices)
}

/// Builds the menu of the columns that can have `role`.
fn build_column_menu<'a>(context: &MenuContext<'a>, role: ColumnRole) -> Option<Menu<'a>> {
    let mut columns = context.summary.preview.columns.iter().map(|&(column, _)| column);
    let current = columns.find(|&column| get_role(context, column) == Some(role));
    let mut choices = list_columns(context, None)?;
    let schema = context.summary.get_current_schema();
    let is_undecided =
        current.is_none() && schema.is_none() && matches!(role, ColumnRole::Label | ColumnRole::Count);
    if current.is_none() || role != ColumnRole::Label {
        choices.insert(0, (None, "none".to_owned()));
    }
    let label = messages::describe_role(context.schema, role);
    Some(Menu::new(label, choices, (!is_undecided).then_some(current), move |options, selected| {
        match (selected, current) {
            (Some(column), _) => options.set_column_role(schema, column, role),
            (None, Some(column)) => options.set_column_role(schema, column, ColumnRole::Ignored),
            (None, None) => {}
        }
    }))
}

fn get_matrix_schema<'a>(context: &MenuContext<'a>) -> Option<&'a InputSchema> {
    context.schema.filter(|schema| schema.get_orientation().is_some())
}

pub fn build_label_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    build_column_menu(context, ColumnRole::Label).filter(|_| get_matrix_schema(context).is_none())
}

pub fn build_count_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    build_column_menu(context, ColumnRole::Count).filter(|_| get_matrix_schema(context).is_none())
}

pub fn build_row_names_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    get_matrix_schema(context).and_then(|_| build_column_menu(context, ColumnRole::Label))
}

pub fn build_sample_column_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    build_column_menu(context, ColumnRole::Sample)
}

pub fn build_unit_column_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    build_column_menu(context, ColumnRole::Unit)
}

/// Builds the menu of a matrix's first column of counts (`end` = 0) or its last (`end` = 1).
fn build_range_menu<'a>(context: &MenuContext<'a>, label: &str, end: usize) -> Option<Menu<'a>> {
    let schema = get_matrix_schema(context)?;
    let resolve = |selector: &Option<String>, detected: &usize| {
        selector
            .as_ref()
            .and_then(|selector| selector.parse::<usize>().ok()?.checked_sub(1))
            .unwrap_or(*detected)
    };
    let (options, counts) = (context.options, schema.get_count_columns());
    let range = [
        resolve(&options.count_column, counts.first()?),
        resolve(&options.last_count_column, counts.last()?),
    ];
    let selected = Some(range[end]);
    Some(Menu::new(label, list_columns(context, selected)?, Some(selected), move |options, column| {
        let mut range = range;
        range[end] = column.unwrap_or(range[end]);
        [options.count_column, options.last_count_column] =
            range.map(|column| Some((column + 1).to_string()));
        (options.orientation, options.sample) = (options.orientation.or(schema.get_orientation()), None);
    }))
}

pub fn build_first_count_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    build_range_menu(context, "Counts from", 0)
}

pub fn build_last_count_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    build_range_menu(context, "Counts to", 1)
}
