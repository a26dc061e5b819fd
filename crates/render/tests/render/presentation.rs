//! Tests messages, tables and charts on the examples and on arbitrary samples.

use proptest::prelude::*;
use unseen_engine::compare::NewSample;
use unseen_engine::diversity::{Estimator, Standardization};
use unseen_engine::plan::{Goal, Target};
use unseen_engine::{
    Analysis, Check, DiversityOptions, Effort, EffortUnits, EntityKind, Example, Gamma, Grouping, Method,
    MinFrequency, Outcome, Point, PositiveNumber, Prediction, Query, Sample, SamplingModel, Session,
    Settings, Size, input,
};
use unseen_render::chart::Chart;
use unseen_render::link::LessonStep;
use unseen_render::samples::NamedCurve;
use unseen_render::table::Table;
use unseen_render::{chart, messages, table};

use crate::common::{
    build_proptest_config, generate_abundance_sample, generate_effort, generate_sample, generate_settings,
};

/// Returns the text of the header and of every cell.
fn join_cells(table: &Table) -> String {
    let cells = table.rows.iter().flatten().map(|cell| cell.text.as_str());
    table.columns.iter().map(String::as_str).chain(cells).collect::<Vec<_>>().join(" ")
}

fn format_answer(sample: Sample, gamma: Option<f64>, t: f64) -> String {
    let entity_kind = sample.entity_kind;
    let analysis = Analysis::new(
        sample,
        Settings { gamma: gamma.map(|gamma| Gamma::new(gamma).unwrap()), ..Settings::default() },
    );
    messages::describe_forecast(&analysis.at(Effort::new(t).unwrap(), &Method::ALL), entity_kind).to_string()
}

#[test]
fn answer_rounds_forecast_to_precision_of_interval() {
    let format_prediction = |t, [new, low, high]: [f64; 3]| {
        let outcomes = vec![(Method::Forecast, Outcome::Prediction(Prediction { new, low, high }))];
        let point =
            Point { t: Effort::new(t).unwrap(), more: None, sampling_model: SamplingModel::Iid, outcomes };
        messages::describe_forecast(&point, EntityKind::Species).to_string().replace("and expect", "…")
    };
    assert_eq!(
        format_prediction(1.0, [11_452.3, 11_131.0, 11_770.9]),
        "Double your data … about 11,500 new species (11,100 to 11,800)."
    );
    assert_eq!(
        format_prediction(100.0, [52_345.0, 912.0, 871_000.0]),
        "Add 100× as much data (101× in all) … about 52,000 new species (910 to 870,000)."
    );
    assert_eq!(
        format_prediction(2.0, [0.2, 0.0, 2.6]),
        "Add 2× as much data (3× in all) … hardly any new species (0 to 3)."
    );
    assert_eq!(format_prediction(0.25, [1.2, 0.0, 4.0]), "Add 25% more data … about 1 new species (0 to 4).");
    assert_eq!(format_prediction(0.0, [0.0; 3]), "Add no data … no new species.");
}

#[test]
fn answer_at_unlimited_effort_states_lower_bound() {
    assert_eq!(
        format_answer(Example::Shakespeare.sample(), None, f64::INFINITY),
        "Read without end and expect at least 30,000 new words (the data sets no ceiling)."
    );
}

#[test]
fn infeasible_lp_does_not_change_answer() {
    assert_eq!(
        format_answer(Example::Gap.sample(), Some(2.0), 10.0),
        format_answer(Example::Gap.sample(), None, 10.0)
    );
}

/// Asserts that every point of `charts` is on the canvas, and that neither they nor `texts` show NaN or
/// infinity. The charts must be 400 pixels (3,200 SVG units) wide.
fn assert_valid_output(charts: impl IntoIterator<Item = Chart>, mut texts: Vec<String>) {
    for chart in charts {
        assert!(chart.row_positions.len() <= chart.table.rows.len());
        let height =
            chart.svg.split("height=\"").nth(1).and_then(|rest| rest.split('"').next()?.parse().ok());
        let point_lists = chart.svg.split("points=\"").skip(1).filter_map(|rest| rest.split('"').next());
        for (x, y) in point_lists.flat_map(|list| list.split(' ')).filter_map(|point| point.split_once(',')) {
            let is_inside = |text: &str, size| (1..size).contains(&text.parse::<i32>().unwrap());
            assert!(is_inside(x, 3200) && is_inside(y, height.unwrap()), "{x}, {y} in: {}", chart.caption);
        }
        assert!(chart.svg.len() < 100_000, "{}", chart.caption);
        texts.extend([join_cells(&chart.table), chart.caption, chart.svg]);
    }
    for text in texts {
        assert!(!text.contains("NaN") && !text.replace("infeasible", "").contains("inf"), "{text}");
    }
}

proptest! {
    #![proptest_config(build_proptest_config(200))]

    #[test]
    fn spectrum_text_round_trips(sample in generate_abundance_sample()) {
        let text = messages::format_spectrum(&sample);
        let reading = input::read(text.as_bytes(), &input::Options::default());
        prop_assert_eq!(reading.map(|reading| reading.sample).ok(), Some(sample), "{}", text);
    }

    #[test]
    fn forecast_output_is_finite_and_within_canvas(
        sample in generate_sample(),
        settings in generate_settings(),
        t in generate_effort(),
    ) {
        let analysis = Analysis::new(sample.clone(), settings);
        let (report, point) =
            (analysis.build_report(&chart::list_curve_efforts(), &Method::ALL), analysis.at(t, &Method::ALL));
        let mut texts =
            vec![messages::describe_forecast(&point, sample.entity_kind).to_string(), messages::describe_effort(&sample, t)];
        texts.extend(messages::list_warnings_and_diagnostics(&[], &report).into_iter().map(|message| message.text));
        let check = Check::new(&analysis, &Method::ALL);
        texts.extend([messages::describe_backtest_result(&check).unwrap(), join_cells(&table::tabulate_backtest(&check, &Method::ALL))]);
        for span in chart::compute_interval_bars(&point).into_iter().flatten() {
            let mark = span.estimate.unwrap_or(span.low);
            prop_assert!([0.0, span.low, mark, span.high + 1e-3, 1.002].is_sorted(), "{span:?}");
        }

        let folds = check.folds.iter().flatten().map(|fold| chart::draw_backtest_fold(fold, sample.entity_kind, 400.0));
        assert_valid_output(
            folds.chain([chart::draw_forecast(&report, 400.0), chart::draw_series(&analysis.compute_series(t), &point, 400.0)]),
            texts,
        );
    }

    #[test]
    fn accumulation_output_is_finite_and_within_canvas(sample in generate_sample(), t in generate_effort()) {
        let analysis = Analysis::new(sample, Settings::default());
        let curves = analysis.build_report(&chart::list_curve_efforts(), &[Method::Forecast]);
        let point = analysis.at(t, &[Method::Forecast]);
        let chart = chart::draw_accumulation(&analysis.compute_accumulation(), &curves, &point, 400.0);
        prop_assert!(chart.svg.len() < 15_000 && chart.row_positions.is_sorted());
        assert_valid_output([chart], vec![]);
    }

    #[test]
    fn plan_output_is_finite_and_within_canvas(
        sample in generate_sample(),
        goal in prop::sample::select(&Goal::ALL[..]),
        log_target in prop::option::of(-9.0..12.0_f64),
        r in prop_oneof![Just(1_usize), 2..12_usize],
    ) {
        let amount = log_target.map(|log| {
            if goal == Goal::Coverage { 1.0 - 0.9 / (10.0 + log).powi(3) } else { 10_f64.powf(log) }
        });
        let target = Target::new(
            goal,
            amount.map(|value| PositiveNumber::new(value).unwrap()),
            MinFrequency::new(r).unwrap(),
        )
        .unwrap();
        if let Ok(plan) = Analysis::new(sample.clone(), Settings::default()).plan(target) {
            let units = EffortUnits {
                name: "traps".to_owned(),
                unit_cost: PositiveNumber::new(2.5).ok(),
                spent_count: None,
            };
            let answer = messages::describe_plan(&plan, &sample, &units);
            let texts = vec![
                answer.to_string(),
                answer.explanation,
                join_cells(&table::tabulate_plan(&plan, &sample, &units)),
            ];
            assert_valid_output([chart::draw_plan(&plan, &sample, &units, 400.0)], texts);
        }
    }

    #[test]
    fn diversity_output_is_finite_and_within_canvas(
        samples in prop::collection::vec(generate_sample(), 2..4),
        estimator in prop::sample::select(&Estimator::ALL[..]),
        standardization in prop::sample::select(&Standardization::ALL[..]),
        order in 0..3_usize,
    ) {
        let sample = &samples[0];
        let named_samples =
            samples.iter().map(|sample| ("a rather long name for a site".to_owned(), Some(sample.clone())));
        let session = Session::from_samples(sample.clone(), named_samples.collect());
        let options = DiversityOptions { estimator, standardization: Some(standardization), ..DiversityOptions::default() };
        let result = session.run(&Query::Diversity(options), Settings::default(), Grouping::PerSample).unwrap();
        let comparison = result.across_samples.unwrap().comparisons.remove(0);
        let curves: Vec<NamedCurve> = result.per_sample.iter().map(NamedCurve::from).collect();
        let selection = (order, comparison.resolve_baseline(1));
        let mut charts = vec![
            chart::draw_sample_curves(&curves, &comparison, selection, sample, 400.0),
            chart::draw_standardized_diversity(&comparison, selection, sample, 400.0),
        ];
        let mut texts = vec![
            messages::describe_most_diverse_sample(&comparison, order, sample.entity_kind),
            join_cells(&table::tabulate_richness_by_sample(&comparison)),
        ];
        if let Ok(diversity) = Analysis::new(sample.clone(), Settings::default()).diversity(estimator, standardization, &[]) {
            charts.extend([
                chart::draw_hill_numbers(&diversity, 0, sample, 400.0),
                chart::draw_coverage(&diversity, sample, 400.0),
            ]);
            texts.extend([
                join_cells(&table::tabulate_diversity_overview(&diversity, None)),
                join_cells(&table::tabulate_diversity_curve(&diversity, &[1, 2])),
            ]);
        }
        assert_valid_output(charts, texts);
    }

    #[test]
    fn other_view_output_is_finite_and_within_canvas(
        sample in generate_sample(),
        settings in generate_settings(),
        t in generate_effort(),
        log_size in 0.0..12.0,
    ) {
        let (analysis, entity_kind) = (Analysis::new(sample.clone(), settings), sample.entity_kind);
        let (models, cone, regularization_path) =
            (analysis.fit_models(t), analysis.diagnose_feasibility().unwrap(), analysis.compute_regularization_path(t));
        let (repeats, point) = (analysis.compute_joint_frequencies(t), analysis.at(t, &Method::ALL));
        let new = NewSample { individuals: Size::new(10_f64.powf(log_size) as u64).unwrap(), overlap: None };
        let comparison = analysis.compare_sample(&new);
        let mut texts = vec![
            messages::describe_models(&models),
            messages::describe_row_conflict(&cone),
            messages::describe_discovery_probability(&repeats, &sample),
            join_cells(&table::tabulate_joint_frequencies(&repeats)),
            messages::describe_comparison_result(&comparison, entity_kind),
            messages::describe_type_rate("oak", &analysis.estimate_type_rate(sample.spectrum.max_frequency()), t, entity_kind)
                .concat(),
        ];
        texts.extend(
            LessonStep::ALL
                .iter()
                .filter_map(|&step| messages::describe_lesson_step(step, &sample, &point, &analysis.compute_series(t))),
        );
        let charts = [
            [chart::draw_cone, chart::draw_cone_close_up, chart::draw_feasibility_residuals, chart::draw_min_gammas]
                .map(|draw| draw(&cone, 400.0))
                .to_vec(),
            vec![
                chart::draw_fitted_spectrum(&models, entity_kind, 400.0),
                chart::draw_rate_distributions(&models, 400.0),
                chart::draw_extremal_measures(&models, 400.0),
            ],
            vec![
                chart::draw_cross_validation(&regularization_path, 400.0),
                chart::draw_regularization_path(&regularization_path, entity_kind, 400.0),
                chart::draw_kernels(t, 400.0),
            ],
            vec![
                chart::draw_grid_sensitivity(&analysis.compute_grid_sensitivity(t).unwrap(), entity_kind, 400.0),
                chart::draw_series_weights(&point, 400.0).unwrap(),
            ],
            vec![chart::draw_comparison(&comparison, entity_kind, 400.0)],
        ];
        assert_valid_output(charts.concat(), texts);
    }
}
