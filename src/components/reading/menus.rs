//! The menus for the options that select no column. Each shows the user's choice, or else the detected value.

use std::iter::once;

use unseen_engine::input::{Format, InputSchema, Options, Orientation, Separator, Shape, TokenizerOptions};
use unseen_render::messages;

use super::control::{Menu, MenuContext};
use crate::data::Source;

const MAX_LISTED_SAMPLES: usize = 2000;
const MAX_HEADER_ROWS: usize = 5;
const SEPARATORS: &[u8] = b",\t; |";
/// The first leaves the bytes as they are.
const ENCODINGS: [(&str, &str); 11] = [
    ("utf-8", "UTF-8"),
    ("windows-1252", "Western (Windows)"),
    ("macintosh", "Western (Mac)"),
    ("windows-1250", "Central European"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("gb18030", "Chinese (GB)"),
    ("big5", "Chinese (Big5)"),
    ("shift_jis", "Japanese"),
    ("euc-kr", "Korean"),
    ("utf-16le", "UTF-16"),
];

/// Prepends the choice that leaves an option to detection.
fn add_automatic<T>(choices: impl Iterator<Item = (T, String)>) -> Vec<(Option<T>, String)> {
    once((None, "automatic".to_owned())).chain(choices.map(|(value, name)| (Some(value), name))).collect()
}

fn list_booleans(false_name: &str, true_name: &str) -> Vec<(bool, String)> {
    vec![(false, false_name.to_owned()), (true, true_name.to_owned())]
}

fn list_separators(selected: Option<Separator>) -> Vec<(Option<Separator>, String)> {
    let mut separators: Vec<_> = SEPARATORS.iter().copied().map(Separator::Byte).collect();
    separators.push(Separator::None);
    separators.extend(selected.filter(|selected| !separators.contains(selected)));
    add_automatic(separators.into_iter().map(|separator| (separator, separator.to_string())))
}

/// Clears the format and the roles of the columns, with every option that depends on them.
fn clear_roles(options: &mut Options) {
    let Options { delimiter, header_rows, conditions, rank, sheet, encoding, .. } = options.clone();
    let kept = Options { delimiter, header_rows, conditions, rank, sheet, encoding, ..Options::default() };
    *options = Options { keep_totals: options.keep_totals, keep_markup: options.keep_markup, ..kept };
}

pub fn build_format_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    // Examples and links are spectra that need no reading.
    let detected = if context.data.is_parsed() {
        context.schema.map(|schema| schema.format)
    } else {
        Some(Format::Spectrum)
    };
    let choices = Format::ALL.map(|format| (format, messages::get_format_name(format).to_owned()));
    Some(Menu::new("Read as", choices.into(), context.options.format.or(detected), |options, format| {
        clear_roles(options);
        options.format = Some(format);
        if format == Format::Text {
            (options.delimiter, options.header_rows, options.rank) = (None, None, None);
        }
    }))
}

pub fn build_encoding_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let choices = add_automatic(ENCODINGS.iter().map(|&(label, name)| (label, name.to_owned())));
    let selected = context.options.encoding.as_deref();
    matches!(context.data.source, Source::Files(_)).then(|| {
        Menu::new("Encoding", choices, Some(selected), |options, label| {
            options.encoding = label.map(str::to_owned);
        })
    })
}

pub fn build_sheet_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let sheets = &context.summary.preview.sheets;
    let describe = |name: &String| if name == "all" { "all, each a sample".to_owned() } else { name.clone() };
    let choices = sheets.names.iter().map(describe).enumerate().collect();
    let requested = sheets.names.iter().position(|name| Some(name) == context.options.sheet.as_ref());
    (sheets.names.len() > 1).then(|| {
        Menu::new("Sheet", choices, requested.or(Some(sheets.selected)), |options, index| {
            let Options { encoding, .. } = std::mem::take(options);
            *options = Options { sheet: Some(sheets.names[index].clone()), encoding, ..Options::default() };
        })
    })
}

pub fn build_orientation_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let schema = context.schema?;
    let selected = context.options.orientation.or(schema.get_orientation())?;
    let describe =
        |orientation| (orientation, messages::describe_orientation(schema, orientation).to_owned());
    let choices = Orientation::ALL.map(describe).into();
    Some(Menu::new("Laid out as", choices, Some(selected), |options, orientation| {
        options.orientation = Some(orientation);
        (options.sample, options.sample_column, options.unit_column) = (None, None, None);
    }))
}

pub fn build_rank_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let (mut ranks, requested) = (context.summary.preview.ranks.clone(), context.options.rank);
    ranks.extend(requested.filter(|rank| !ranks.contains(rank)));
    let selected = requested.or_else(|| Some(context.schema?.rank?.rank));
    let choices = add_automatic(ranks.iter().map(|&rank| (rank, rank.id().to_owned())));
    (ranks.len() > 1 || requested.is_some()).then(|| {
        // A rank may select the column of labels.
        Menu::new("Rank", choices, Some(selected), |options, rank| {
            (options.rank, options.label_columns) = (rank, vec![]);
        })
    })
}

pub fn build_sample_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let samples = &context.summary.samples;
    let is_poolable = match context.data.get_counts() {
        Some(counts) => counts.get_main_name().is_none(),
        None => {
            let is_unlabeled =
                |schema: &InputSchema| matches!(schema.shape, Shape::Counts { .. } | Shape::Spectrum { .. });
            context.summary.unpooled.is_none() && !context.schema.is_some_and(is_unlabeled)
        }
    };
    let get_choice = |name: &'a String| (Some(name), context.data.naming.get_sample_name(name).to_owned());
    let named = samples.names.iter().take(MAX_LISTED_SAMPLES).map(get_choice);
    let selected =
        context.data.get_selected_name().or(context.summary.unpooled.as_ref().map(|(name, _)| name));
    (samples.count > 1 || selected.is_some()).then(|| {
        let choices = (is_poolable || samples.count < 2)
            .then(|| (None, format!("all {}, pooled", samples.count)))
            .into_iter()
            .chain(named)
            .collect();
        Menu::new("Sample", choices, Some(selected), |options, name| options.sample = name.cloned())
    })
}

pub fn build_header_rows_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let detected = context.schema.map(|schema| schema.header_row_count);
    let selected = context.options.header_rows.or(detected);
    let counts = 0..=MAX_HEADER_ROWS.max(selected.unwrap_or(0));
    let choices = add_automatic(counts.map(|count| (count, count.to_string())));
    Some(Menu::new("Header rows", choices, Some(selected), |options, count| {
        (options.header_rows, options.sample) = (count, None);
    }))
}

pub fn build_delimiter_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let detected = context.schema.and_then(|schema| Some(schema.dialect?.get_separator()));
    let has_typed_cells = detected.is_none() && context.schema.is_some_and(|schema| schema.has_columns());
    let selected = context.options.delimiter.or(detected);
    (!has_typed_cells || selected.is_some()).then(|| {
        Menu::new("Delimiter", list_separators(selected), Some(selected), |options, delimiter| {
            clear_roles(options);
            options.delimiter = delimiter;
        })
    })
}

pub fn build_list_separator_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let detected = match context.schema.map(|schema| &schema.shape) {
        Some(Shape::Records(records)) => {
            Some(records.list_separator.map_or(Separator::None, Separator::Byte))
        }
        _ => None,
    };
    let selected = Some(context.options.list_separator.or(detected)?);
    Some(Menu::new("List separator", list_separators(selected), Some(selected), |options, separator| {
        options.list_separator = separator;
    }))
}

pub fn build_missing_count_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let detected = match context.schema.map(|schema| &schema.shape) {
        Some(Shape::Records(records)) if records.count.is_some() => Some(records.missing_count),
        _ => None,
    };
    let selected = context.options.missing_count.map(Some).or(detected)?;
    let choices = add_automatic((0..=1).map(|count| (count, format!("taken as {count}"))));
    Some(Menu::new("Missing count", choices, Some(selected), |options, count| options.missing_count = count))
}

pub fn build_totals_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let is_kept = context.options.keep_totals;
    let is_text = context.schema.is_some_and(|schema| schema.format == Format::Text);
    (is_kept || !is_text).then(|| {
        Menu::new(
            "Rows of totals",
            list_booleans("left out", "counted"),
            Some(is_kept),
            |options, is_kept| {
                options.keep_totals = is_kept;
            },
        )
    })
}

pub fn build_markup_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let is_kept = context.options.keep_markup;
    (is_kept || context.summary.preview.has_markup).then(|| {
        Menu::new("Markup", list_booleans("left out", "counted"), Some(is_kept), |options, is_kept| {
            options.keep_markup = is_kept;
        })
    })
}

/// Returns the tokenizer's options if the data is running text, or if the user has set any.
fn get_tokenizer(context: &MenuContext) -> Option<TokenizerOptions> {
    let is_text = context.schema.is_some_and(|schema| schema.format == Format::Text);
    Some(context.options.tokenizer).filter(|&tokenizer| is_text || tokenizer != TokenizerOptions::default())
}

pub fn build_token_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let selected = Some(get_tokenizer(context)?.characters);
    Some(Menu::new("Count", list_booleans("words", "characters"), selected, |options, counts_characters| {
        options.tokenizer.characters = counts_characters;
    }))
}

pub fn build_ngram_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let selected = Some(get_tokenizer(context)?.ngram);
    let choices = (1..=TokenizerOptions::MAX_NGRAM).map(|size| (size, format!("{size} at a time")));
    Some(Menu::new("N-grams", choices.collect(), selected, |options, size| options.tokenizer.ngram = size))
}

pub fn build_case_menu<'a>(context: &MenuContext<'a>) -> Option<Menu<'a>> {
    let selected = Some(get_tokenizer(context)?.keep_case);
    Some(Menu::new("Case", list_booleans("ignored", "kept"), selected, |options, keeps_case| {
        options.tokenizer.keep_case = keeps_case;
    }))
}
