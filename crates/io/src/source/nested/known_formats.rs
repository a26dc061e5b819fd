//! JSON objects whose members refer to each other: BIOM 1, COCO, and pandas' `split` orientation.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use unseen_stats::EntityKind;

use super::records::tabulate_records;
use super::value::{ORIGIN, Value, ValueRows};
use crate::preset::Preset;
use crate::row::Cell;
use crate::source::table::{TypedTable, to_header};
use crate::{InputError, InputErrorKind};

/// Returns `None` if `object` is in none of the formats.
pub fn tabulate<'a>(object: &Value) -> Option<Result<TypedTable<'a>, InputError>> {
    let has_items = |name| !object.get_field(name).get_items().is_empty();
    if has_items("rows") && has_items("columns") && matches!(object.get_field("matrix_type"), Value::Text(_))
    {
        Some(tabulate_biom(object))
    } else if has_items("annotations") && has_items("categories") {
        Some(tabulate_coco(object))
    } else {
        (has_items("data") && (has_items("columns") || has_items("index"))).then(|| tabulate_split(object))
    }
}

/// BIOM 1 has types in its rows. Its data is either all rows, or a row, a column and a count for each cell.
fn tabulate_biom<'a>(object: &Value) -> Result<TypedTable<'a>, InputError> {
    let get_lineage = |row: &Value| match row.get_field("metadata").get_field("taxonomy") {
        Value::List(taxa) => {
            Value::Text(taxa.iter().map(Value::to_label).collect::<Vec<_>>().join(";").into())
        }
        lineage => lineage.clone(),
    };
    let types: Vec<[Value; 2]> = object
        .get_field("rows")
        .get_items()
        .iter()
        .map(|row| [row.get_field("id").clone(), get_lineage(row)])
        .collect();
    let samples: Vec<Value> =
        object.get_field("columns").get_items().iter().map(|column| column.get_field("id").clone()).collect();
    let is_sparse = &*object.get_field("matrix_type").to_label() == "sparse";
    let mut by_sample: Vec<Vec<(usize, Value)>> = vec![vec![]; samples.len()];
    let mut insert = |row: usize, column: usize, count: &Value| {
        let is_zero = matches!(count, Value::Integer(0) | Value::Float(0.0));
        by_sample
            .get_mut(column)
            .filter(|_| row < types.len())?
            .extend((!is_zero).then(|| (row, count.clone())));
        Some(())
    };
    let to_index = |value: &Value| match *value {
        Value::Integer(index) => usize::try_from(index).ok(),
        Value::Float(index) => Cell::Float(index).parse_count().ok()?.try_into().ok(),
        _ => None,
    };
    let mut entries = object.get_field("data").get_items().iter().enumerate();
    let inserted = entries.try_for_each(|(row, entry)| match entry.get_items() {
        [row, column, count] if is_sparse => insert(to_index(row)?, to_index(column)?, count),
        _ if is_sparse => None,
        counts => counts.iter().enumerate().try_for_each(|(column, count)| insert(row, column, count)),
    });
    inserted.ok_or_else(|| InputErrorKind::Damaged {
        container: "BIOM table",
        detail: "an entry of its data does not fit its rows and columns".to_owned(),
    })?;

    // A sample without counts is still one of the samples.
    by_sample
        .iter_mut()
        .filter(|counts| counts.is_empty())
        .for_each(|counts| counts.push((0, Value::Integer(0))));
    let has_lineages = types.iter().any(|[_, lineage]| !matches!(lineage, Value::Null));
    let cells = by_sample.into_iter().zip(samples).flat_map(|(counts, sample)| {
        counts.into_iter().map(move |(row, count)| (row, sample.clone(), count))
    });
    let rows = cells.map(move |(row, sample, count)| {
        Ok(vec![types[row][0].clone(), sample, count, types[row][1].clone()])
    });
    let header = to_header(&["otu", "sample", "count", "taxonomy"][..3 + usize::from(has_lineages)]);
    TypedTable::new(
        Preset { sample: &["sample"], ..Preset::for_table("BIOM", &["otu"], &["count"]) },
        Some(header),
        ValueRows::new(rows),
    )
}

/// Each annotation of COCO or LVIS is one object. A panoptic annotation lists its objects in `segments_info`.
fn tabulate_coco<'a>(object: &Value) -> Result<TypedTable<'a>, InputError> {
    let categories = object.get_field("categories").get_items();
    let get_entry =
        |category: &Value| (category.get_field("id").to_label(), category.get_field("name").to_label());
    let mut names: HashMap<Rc<str>, Rc<str>> = categories.iter().map(get_entry).collect();
    // Categories that share a name stay distinct under their ids.
    if names.values().collect::<HashSet<_>>().len() < names.len() {
        names.clear();
    }
    let column_names: [Rc<str>; 3] = ["category".into(), "image_id".into(), "iscrowd".into()];
    let mut records = vec![];
    for annotation in object.get_field("annotations").get_items() {
        let segments = annotation.get_field("segments_info");
        for segment in
            if segments.is_scalar() { std::slice::from_ref(annotation) } else { segments.get_items() }
        {
            let id = segment.get_field("category_id");
            let category =
                names.get(&id.to_label()).map_or_else(|| id.clone(), |name| Value::Text(name.clone()));
            let cells =
                [category, annotation.get_field("image_id").clone(), segment.get_field("iscrowd").clone()];
            records.push((None, Value::Map(column_names.clone().into_iter().zip(cells).collect())));
        }
    }
    if records.is_empty() {
        return Err(InputErrorKind::Empty.into());
    }
    tabulate_records(
        Preset::for_labels("COCO", &["category"]).with_entity_kind(EntityKind::Objects),
        records,
        None,
    )
}

fn tabulate_split<'a>(object: &Value) -> Result<TypedTable<'a>, InputError> {
    let (index, data) = (object.get_field("index").clone(), object.get_field("data").clone());
    let names =
        object.get_field("columns").get_items().iter().map(|name| name.to_label().as_bytes().to_vec());
    let header = index.get_items().first().map(|_| vec![]).into_iter().chain(names).collect();
    let rows = (0..data.count_children()).map(move |position| {
        let row = &data.get_items()[position];
        let cells = row.get_items().iter().chain(row.is_scalar().then_some(row));
        Ok(index.get_items().get(position).into_iter().chain(cells).cloned().collect())
    });
    TypedTable::new(Preset::new(ORIGIN), Some(header), ValueRows::new(rows))
}
