//! Describes a plan's target and the effort that it requires, in the user's units.

use unseen_engine::plan::{Goal, Plan};
use unseen_engine::{EffortUnits, EntityKind, IntervalEstimate, Sample};

use super::grammar::inflect_noun;
use super::headline::Headline;
use super::sample::{describe_unknown_size, get_size_unit_names};
use super::terminology::{describe_assumption, get_terminology};
use crate::number::{
    self, format_estimate, format_number, format_percent_estimate, format_price, format_range,
    format_significant,
};

/// Returns the singular and the plural name of `units`.
pub fn get_unit_names<'a>(units: &'a EffortUnits, sample: &Sample) -> [&'a str; 2] {
    match units.name.trim() {
        "" if units.spent_count.is_some() => ["unit", "units"],
        "" => get_sample_unit_names(sample),
        name => [name.trim_suffix('s'), name],
    }
}

/// Returns the names of the unit to which a yield refers: an individual or a sampling unit.
pub fn get_yield_unit_names<'a>(units: &'a EffortUnits, sample: &Sample) -> [&'a str; 2] {
    if units.spent_count.is_some() { get_sample_unit_names(sample) } else { get_unit_names(units, sample) }
}

fn get_sample_unit_names(sample: &Sample) -> [&'static str; 2] {
    get_size_unit_names(sample.entity_kind, sample.spectrum.units().is_some())
}

/// Converts the effort of `plan` to a number of `units`, rounded up.
pub fn compute_required_units(plan: &Plan, sample: &Sample, units: &EffortUnits) -> IntervalEstimate {
    // t is accurate to ten digits. The factor keeps that error from rounding an exact integer up to the next.
    plan.effort.map(|t| (t * units.count_spent(sample) * (1.0 - 1e-10)).ceil())
}

/// Returns the display name of `goal`.
pub fn get_goal_name(goal: Goal, entity_kind: EntityKind) -> String {
    let type_plural = get_terminology(entity_kind).type_names[1];
    match goal {
        Goal::New => format!("New {type_plural}"),
        Goal::Total => format!("Different {type_plural} in all"),
        Goal::Coverage => "Coverage".to_owned(),
        Goal::Yield => format!("Yield of new {type_plural}"),
    }
}

/// Describes the minimum frequency of `plan` with a leading space, as in ` seen at least 5 times`. Returns an
/// empty string if it is 1.
pub fn describe_min_frequency(plan: &Plan, sample: &Sample, units: &EffortUnits) -> String {
    match (plan.min_frequency, sample.spectrum.units()) {
        (1, _) => String::new(),
        (r, None) => format!(" seen at least {r} times"),
        (r, Some(_)) => format!(" found in at least {r} {}", get_yield_unit_names(units, sample)[1]),
    }
}

/// Returns the function that formats an estimate of `goal`.
pub fn get_goal_formatter(goal: Goal) -> fn(IntervalEstimate) -> String {
    if goal == Goal::Coverage { format_percent_estimate } else { format_estimate }
}

/// Describes the target of `plan` as a noun phrase, such as `100 new species`.
pub fn describe_target(plan: &Plan, sample: &Sample, units: &EffortUnits) -> String {
    let (type_names, frequency_clause, [unit_singular, unit_plural]) = (
        get_terminology(sample.entity_kind).type_names,
        describe_min_frequency(plan, sample, units),
        get_yield_unit_names(units, sample),
    );
    let (target, type_name) = (format_significant(plan.target), inflect_noun(type_names, plan.target == 1.0));
    let adjective = if plan.min_frequency == 1 { "new" } else { "more" };
    match plan.goal {
        Goal::New => format!("{target} {adjective} {type_name}{frequency_clause}"),
        Goal::Total if plan.min_frequency == 1 => format!("{target} different {type_name} in all"),
        Goal::Total => format!("{target} {type_name}{frequency_clause}"),
        Goal::Coverage if plan.min_frequency == 1 => {
            format!("a coverage of {}", number::format_exact_percent(plan.target))
        }
        Goal::Coverage => {
            format!(
                "a coverage of {} by {}{frequency_clause}",
                number::format_exact_percent(plan.target),
                type_names[1]
            )
        }
        Goal::Yield if plan.target < 1.0 => {
            format!(
                "the yield to fall below one {adjective} {}{frequency_clause} in {} {unit_plural}",
                type_names[0],
                format_significant(1.0 / plan.target)
            )
        }
        Goal::Yield => format!(
            "the yield to fall below {target} {adjective} {type_name}{frequency_clause} for each \
             {unit_singular}"
        ),
    }
}

/// States the effort that `plan` requires, with its cost and assumptions.
pub fn describe_plan(plan: &Plan, sample: &Sample, units: &EffortUnits) -> Headline {
    let (required, unit_names) = (compute_required_units(plan, sample, units), get_unit_names(units, sample));
    let format_units = |unit_count: f64| {
        format!("{} more {}", format_number(unit_count), inflect_noun(unit_names, unit_count == 1.0))
    };
    let (prefix, value, suffix) = match (required.value, required.high) {
        (f64::INFINITY, _) => {
            ("", "the data cannot show that any effort is enough".to_owned(), ".".to_owned())
        }
        (0.0, 0.0) => ("you need ", "no more data".to_owned(), ".".to_owned()),
        (0.0, f64::INFINITY) => {
            ("you need ", "no more data".to_owned(), " (but that is far from sure).".to_owned())
        }
        (0.0, high) => {
            ("you need ", "no more data".to_owned(), format!(" (or up to {}).", format_units(high)))
        }
        (unit_count, high) => {
            let suffix = match high {
                f64::INFINITY => {
                    format!(" ({} or more: it may be out of reach).", format_number(required.low))
                }
                _ => format!(" ({} to {}).", format_number(required.low), format_number(high)),
            };
            ("you need ", format!("about {}", format_units(unit_count)), suffix)
        }
    };
    let sentences = [
        describe_assumed_size(units, sample),
        describe_relative_effort(plan, &format_units, required),
        describe_plan_cost(plan, sample, units),
        describe_guaranteed_types(plan, sample),
        describe_unknown_size(sample),
        (required.high > 0.0).then(|| {
            format!(
                "The 95% range is the forecast’s, {}.",
                describe_assumption(plan.sampling_model, sample.entity_kind)
            )
        }),
    ];
    Headline {
        prefix: format!("For {}, {prefix}", describe_target(plan, sample, units)),
        value,
        suffix,
        explanation: sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
    }
}

/// States the assumption of one unit for each individual, if `units` has a name but no spent count. A name
/// alone does not determine how many individuals a unit holds.
fn describe_assumed_size(units: &EffortUnits, sample: &Sample) -> Option<String> {
    let unit_plural = get_unit_names(units, sample)[1];
    let [individual_singular, individual_plural] = get_sample_unit_names(sample);
    (units.spent_count.is_none() && sample.spectrum.units().is_none() && unit_plural != individual_plural)
        .then(|| {
            format!(
                "This takes the data so far as {} {unit_plural}, one for each {individual_singular}. If it \
                 took fewer, give the number of {unit_plural} so far.",
                number::format_count(sample.total_size())
            )
        })
}

/// States the effort as a multiple of the sample. If the target is unreachable, it states the forecast at the
/// plan's horizon. Returns `None` if no effort is required.
fn describe_relative_effort(
    plan: &Plan,
    format_units: &dyn Fn(f64) -> String,
    required: IntervalEstimate,
) -> Option<String> {
    let horizon = format_number(Plan::HORIZON);
    match plan.effort.value {
        0.0 => None,
        f64::INFINITY => {
            let horizon_estimate = get_goal_formatter(plan.goal)(plan.curve.last()?.1);
            let lower_limit_note = required
                .low
                .is_finite()
                .then(|| format!(" With luck, {} would do.", format_units(required.low)));
            Some(format!(
                "At {horizon}× as much again, the forecast stands at {horizon_estimate}.{}",
                lower_limit_note.unwrap_or_default()
            ))
        }
        t => Some(format!("That is {}× as much again.", format_significant(t))),
    }
}

/// States the cost of the required units. Returns `None` if there is no price, or the effort is 0 or infinite.
pub fn describe_plan_cost(plan: &Plan, sample: &Sample, units: &EffortUnits) -> Option<String> {
    let required = compute_required_units(plan, sample, units);
    let cost = units.compute_cost(required).filter(|estimate| estimate.value.is_normal())?;
    Some(format!(
        "At {} each, it costs {} ({}).",
        format_price(units.unit_cost?.get()),
        format_price(cost.value),
        format_range(cost.low, cost.high, format_price)
    ))
}

/// States the LP's lower bound on the number of unseen types, if the target exceeds it.
fn describe_guaranteed_types(plan: &Plan, sample: &Sample) -> Option<String> {
    let type_plural = get_terminology(sample.entity_kind).type_names[1];
    Some(match plan.unseen_lower_bound?.floor() {
        0.0 => format!("The counts alone cannot show that any unseen {type_plural} exist."),
        lower_bound => format!(
            "The counts alone show that {} unseen {type_plural} exist, and the target needs more.",
            format_number(lower_bound)
        ),
    })
}
