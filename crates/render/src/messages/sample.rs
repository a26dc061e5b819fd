//! Describes a sample's totals in its own units, and formats it as a frequency table.

use std::fmt::Write;

use unseen_engine::{Effort, EntityKind, Order, Point, Sample};

use super::grammar::inflect_noun;
use super::terminology::get_terminology;
use crate::number::{format_count, format_number, format_percent};

const SAMPLING_UNIT_NAMES: [&str; 2] = ["sampling unit", "sampling units"];

/// The singular and the plural name of an optical duplicate.
pub(crate) const OPTICAL_DUPLICATE_NAMES: [&str; 2] = ["optical duplicate", "optical duplicates"];

/// Returns the prefix that marks an inexact total as a lower bound.
fn get_lower_bound_prefix(is_exact: bool) -> &'static str {
    if is_exact { "" } else { "at least " }
}

/// Returns the names of the totals: sampling units if `is_incidence`, then individuals, types and singletons.
/// `is_singular` selects the singular for the individuals and for the types.
pub fn list_total_names(entity_kind: EntityKind, is_incidence: bool, is_singular: [bool; 2]) -> Vec<String> {
    let terminology = get_terminology(entity_kind);
    let (individual_names, singleton_name) = if is_incidence {
        (["occurrence", "occurrences"], "in just one unit")
    } else {
        (terminology.individual_names, "seen once")
    };
    let type_name = inflect_noun(terminology.type_names, is_singular[1]);
    let type_name = if terminology.type_names == individual_names {
        format!("different {type_name}")
    } else {
        type_name.to_owned()
    };
    let unit_name = is_incidence.then(|| SAMPLING_UNIT_NAMES[1].to_owned());
    unit_name
        .into_iter()
        .chain([
            inflect_noun(individual_names, is_singular[0]).to_owned(),
            type_name,
            singleton_name.to_owned(),
        ])
        .collect()
}

/// Returns the formatted value and the name of each total: any sampling units, the individuals, the types,
/// the singletons and any optical duplicates.
pub fn list_totals(sample: &Sample) -> Vec<(String, String)> {
    let spectrum = &sample.spectrum;
    let (individual_count, type_count, unit_count) =
        (spectrum.individuals(), spectrum.types(), spectrum.units());
    let values = [
        format!(
            "{}{}",
            get_lower_bound_prefix(spectrum.is_individual_count_exact()),
            format_count(individual_count)
        ),
        format!("{}{}", get_lower_bound_prefix(spectrum.is_type_count_exact()), format_count(type_count)),
        format_count(spectrum.get_count(1)),
    ];
    let names =
        list_total_names(sample.entity_kind, unit_count.is_some(), [individual_count == 1, type_count == 1]);
    let optical_duplicates = (sample.optical_duplicates > 0).then(|| {
        let name = inflect_noun(OPTICAL_DUPLICATE_NAMES, sample.optical_duplicates == 1);
        (format!("plus {}", format_count(sample.optical_duplicates)), name.to_owned())
    });
    unit_count.map(format_count).into_iter().chain(values).zip(names).chain(optical_duplicates).collect()
}

/// Formats the totals on one line, as in `120 individuals, 14 species, 5 seen once`.
pub fn format_sample_totals(sample: &Sample) -> String {
    list_totals(sample).iter().map(|(value, name)| format!("{value} {name}")).collect::<Vec<_>>().join(", ")
}

/// Returns the singular and the plural name of the unit of sample size: a sampling unit if `is_incidence`,
/// and otherwise an individual.
pub fn get_size_unit_names(entity_kind: EntityKind, is_incidence: bool) -> [&'static str; 2] {
    if is_incidence { SAMPLING_UNIT_NAMES } else { get_terminology(entity_kind).individual_names }
}

/// Returns the plural name of the unit in which the size of `sample` is counted.
pub fn get_size_unit_name(sample: &Sample) -> &'static str {
    get_size_unit_names(sample.entity_kind, sample.spectrum.units().is_some())[1]
}

/// Returns a warning if the number of individuals in `sample` is only a lower bound.
pub fn describe_unknown_size(sample: &Sample) -> Option<String> {
    let text = "The table hides the sample’s total, so the least that it can be is used. Sizes and coverage \
                are probably too low: state the total, as in “# individuals: 9000”.";
    (!sample.spectrum.is_individual_count_exact()).then(|| text.to_owned())
}

/// Describes the effort `t` in the units of `sample`, as in `884,647 more words`.
pub fn describe_effort(sample: &Sample, t: Effort) -> String {
    let is_incidence = sample.spectrum.units().is_some();
    let unit_names = get_size_unit_names(sample.entity_kind, is_incidence);
    if t.is_infinite() {
        return format!("all the {} there could be", unit_names[1]);
    }
    let additional_size = sample.compute_more(t);
    let prefix = get_lower_bound_prefix(is_incidence || sample.spectrum.is_individual_count_exact());
    format!(
        "{prefix}{} more {}",
        format_number(additional_size),
        inflect_noun(unit_names, additional_size == 1.0)
    )
}

/// States the fraction of duplicates among all sequenced read pairs, in the sample and at `point.t`. Returns
/// `None` unless `sample` is a complete spectrum of read pairs and `point` has a prediction.
pub fn describe_duplication_rate(sample: &Sample, point: &Point) -> Option<String> {
    let spectrum = Some(&sample.spectrum)
        .filter(|spectrum| sample.entity_kind == EntityKind::ReadPairs && spectrum.tail().is_none())?;
    let (pair_count, molecule_count) = (sample.total_individuals() as f64, spectrum.types() as f64);
    let predicted_unique_fraction =
        (molecule_count + point.prediction()?.new) / (pair_count * (1.0 + point.t.get()));
    let [current_rate, predicted_rate] = [molecule_count / pair_count, predicted_unique_fraction]
        .map(|unique_fraction| format_percent(1.0 - unique_fraction));
    Some(format!(
        "Duplicates are {current_rate} of the read pairs now, and would then be {predicted_rate} \
                  of them all."
    ))
}

/// Formats `sample` as a frequency table that parses to the same spectrum.
pub fn format_spectrum(sample: &Sample) -> String {
    let spectrum = &sample.spectrum;
    let mut text = String::new();
    let mut write_line =
        |content: std::fmt::Arguments| writeln!(text, "{content}").expect("writing to a String cannot fail");
    if sample.entity_kind != EntityKind::default() {
        write_line(format_args!("# counting: {}", sample.entity_kind.id()));
    }
    if let Some(individuals) = spectrum.stated_individuals() {
        write_line(format_args!("# individuals: {individuals}"));
    }
    if let Some(unit_count) = spectrum.units() {
        write_line(format_args!("# units: {unit_count}"));
    }
    if sample.optical_duplicates > 0 {
        write_line(format_args!("# optical duplicates: {}", sample.optical_duplicates));
    }
    if matches!(sample.order, Order::Known(_)) {
        write_line(format_args!("# The link holds the order too.\n# An edit here drops that."));
    }
    write_line(format_args!("# n_x were seen exactly x times\nx\tn_x"));
    // Rows up to x = 3 are written even if n_x is 0, because a gap there is informative.
    let max_frequency = spectrum.max_frequency();
    let first_rows = (1..=max_frequency.min(3)).map(|x| (x, spectrum.get_count(x)));
    for (x, n) in first_rows.chain(spectrum.rows().iter().copied().filter(|&(x, _)| x > 3)) {
        write_line(format_args!("{x}\t{n}"));
    }
    match spectrum.tail().map(|tail| (tail.after, tail.types)) {
        // Without this row, a complete table could be parsed as a censored one.
        None => write_line(format_args!(">{max_frequency}\t0")),
        Some((after, Some(types))) => write_line(format_args!(">{after}\t{types}")),
        Some((after, None)) if after > max_frequency => write_line(format_args!("{after}\t0")),
        Some(_) => {}
    }
    text
}
