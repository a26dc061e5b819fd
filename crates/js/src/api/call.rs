//! Turns a call into a query, and runs it.

use serde::Deserialize;
use unseen_engine::input::Options;
use unseen_engine::plan::{Goal, Target};
use unseen_engine::rate::Intervals;
use unseen_engine::{
    DiversityOptions, Effort, EffortUnits, EstimateDetail, Grouping, Loader, MinFrequency, Query, Session,
    Settings, Size, list_levels,
};
use unseen_render::error::describe_error_with_options;
use unseen_render::json::format_json;
use wasm_bindgen::{JsError, JsValue};

use super::input::Input;
use super::option_map::{OptionMap, to_camel_case};
use super::options::{
    CompareParameters, DiversityParameters, EffortListParameters, EffortParameters, MethodParameters,
    PlanParameters, RateOptions, ReadingOptions, SettingOptions,
};

/// A function of the package, with its arguments other than the data and the options.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Estimate,
    Plan,
    Diversity,
    Read,
    Check,
    Model,
    Bounds,
    Repeats,
    /// Holds the label.
    Lookup(String),
    /// Holds the new sample.
    Compare(Input),
    /// Holds the size of the new sample.
    CompareSize(f64),
}

/// Runs a `Call` on an array of `Input`, and returns the command's JSON. `options` holds an object's entries.
///
/// # Errors
///
/// If an option is unknown or invalid, or the data cannot be read.
pub fn run_call(call: JsValue, inputs: JsValue, options: JsValue) -> Result<String, JsError> {
    let call: Call = serde_wasm_bindgen::from_value(call)?;
    let inputs: Vec<Input> = serde_wasm_bindgen::from_value(inputs)?;
    let mut option_map: OptionMap = serde_wasm_bindgen::from_value(options)?;

    let settings = Settings::from(SettingOptions::take_from(&mut option_map)?);
    let reading_options = ReadingOptions::take_from(&mut option_map)?;
    if reading_options.pool && reading_options.sample.is_some() {
        return Err(JsError::new("Give either pool or sample, not both."));
    }
    let needs_labels = matches!(call, Call::Lookup(_) | Call::Compare(_) | Call::CompareSize(_));
    let is_pool_requested = reading_options.pool || needs_labels;
    let options = Options::from(reading_options);
    let grouping = Grouping::choose(&options, is_pool_requested);

    let new_sample_name = if let Call::Compare(input) = &call { Some(&input.name) } else { None };
    let names: Vec<String> = inputs.iter().map(|input| &input.name).chain(new_sample_name).cloned().collect();
    let convert_error = |error| JsError::new(&describe_error_with_options(&error, &names, format_option));
    let encoding = options.encoding.clone();
    let load_session = |option_map: OptionMap| {
        option_map.reject_unknown()?;
        let mut loader = Loader::new(options, inputs.len(), grouping);
        for Input { name, content } in inputs {
            loader.add_input(&name, content.into()).map_err(convert_error)?;
        }
        Ok::<_, JsError>(loader.finish())
    };

    let (query, session) = if let Call::Compare(input) = call {
        let format = CompareParameters::take_from(&mut option_map)?.new_format;
        let session = load_session(option_map)?;
        let new_sample =
            session.read_new_sample(input.content.into(), format, encoding).map_err(convert_error)?;
        (Query::Compare(Box::new(new_sample)), session)
    } else {
        (build_query(call, &mut option_map)?, load_session(option_map)?)
    };
    Ok(format_json(&session.run(&query, settings, grouping).map_err(convert_error)?))
}

/// Returns the command's JSON for the rate of `counts`. `options` holds an object's entries.
///
/// # Errors
///
/// If an option is unknown or invalid, or the data cannot be read.
pub fn compute_rate(counts: Vec<String>, options: JsValue) -> Result<String, JsError> {
    let mut option_map: OptionMap = serde_wasm_bindgen::from_value(options)?;
    let lengths = RateOptions::take_from(&mut option_map)?.lengths;
    option_map.reject_unknown()?;
    let query = Query::Rate(Intervals::parse(&counts.join(" "), &lengths.join(" "))?);
    Ok(format_json(&Session::default().run(&query, Settings::default(), Grouping::Pooled)?))
}

fn format_option(flag: &str, value: Option<&str>) -> String {
    let name = to_camel_case(flag);
    value.map_or_else(|| name.clone(), |value| format!("{name} {value}"))
}

fn build_query(call: Call, options: &mut OptionMap) -> Result<Query, JsError> {
    Ok(match call {
        Call::Estimate => {
            let EffortListParameters { t, more } = EffortListParameters::take_from(options)?;
            reject_both_efforts(!t.0.is_empty() && !more.is_empty())?;
            let methods = MethodParameters::take_from(options)?.methods.0;
            let query = Query::Estimate { efforts: t.0, methods, detail: EstimateDetail::None };
            query.with_amounts(more.into_iter().flat_map(|list| list.0).collect())
        }
        Call::Plan => build_plan_query(PlanParameters::take_from(options)?)?,
        Call::Diversity => build_diversity_query(DiversityParameters::take_from(options)?)?,
        Call::Read => Query::Summary,
        Call::Check => Query::Backtest { methods: MethodParameters::take_from(options)?.methods.0 },
        Call::Model => build_effort_query(options, &|t| Query::Models { t })?,
        Call::Bounds => build_effort_query(options, &|t| Query::Bounds { t })?,
        Call::Repeats => build_effort_query(options, &|t| Query::Repeats { t })?,
        Call::Lookup(label) => build_effort_query(options, &|t| Query::Lookup { label: label.clone(), t })?,
        Call::CompareSize(size) => {
            // The format has no use without a sample, but the command accepts it too.
            CompareParameters::take_from(options)?;
            Query::Compare(Box::new(size.to_string().parse::<Size>()?.into()))
        }
        Call::Compare(_) => unreachable!("the new sample is read after the data"),
    })
}

fn reject_both_efforts(has_both: bool) -> Result<(), JsError> {
    if has_both { Err(JsError::new("Give either t or more, not both.")) } else { Ok(()) }
}

fn build_effort_query(
    options: &mut OptionMap,
    build_at_effort: &dyn Fn(Effort) -> Query,
) -> Result<Query, JsError> {
    let EffortParameters { t, more } = EffortParameters::take_from(options)?;
    reject_both_efforts(t.is_some() && more.is_some())?;
    let query = build_at_effort(t.map_or(Effort::ONE, |t| t.0));
    Ok(query.with_amounts(more.into_iter().map(|more| more.0).collect()))
}

fn build_plan_query(parameters: PlanParameters) -> Result<Query, JsError> {
    let amounts = [parameters.new, parameters.total, parameters.coverage, parameters.r#yield];
    let goals: Vec<_> = Goal::ALL.into_iter().zip(amounts).filter(|(_, amount)| amount.is_some()).collect();
    let [(goal, amount)] = goals[..] else {
        return Err(JsError::new("Give exactly one of the options new, total, coverage and yield."));
    };
    let target = Target::new(goal, amount, parameters.at_least.unwrap_or(MinFrequency::ONE))?;
    let name = parameters.unit_name.unwrap_or_default();
    Ok(Query::Plan {
        target,
        units: EffortUnits { name, unit_cost: parameters.cost, spent_count: parameters.so_far },
    })
}

fn build_diversity_query(parameters: DiversityParameters) -> Result<Query, JsError> {
    let DiversityParameters { size, coverage, by, estimator, baseline } = parameters;
    if [!size.0.is_empty(), !coverage.0.is_empty(), by.is_some()].into_iter().filter(|&is_set| is_set).count()
        > 1
    {
        return Err(JsError::new("Give at most one of the options size, coverage and by."));
    }
    Ok(Query::Diversity(DiversityOptions {
        estimator: estimator.unwrap_or_default(),
        standardization: by,
        levels: list_levels(&size.0, &coverage.0)?,
        baseline,
        is_comparison_only: false,
    }))
}
