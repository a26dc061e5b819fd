//! Tests that links round-trip, that links of earlier versions decode, and that corruption is detected.

use proptest::prelude::*;
use serde::Deserialize;
use unseen_engine::compare::{NewSample, NullDistribution, Overlap, RARE_THRESHOLD};
use unseen_engine::diversity::{Estimator, Standardization};
use unseen_engine::plan::Goal;
use unseen_engine::rate::Intervals;
use unseen_engine::{
    CensoredTail, Gamma, MinFrequency, Mu, Order, PositiveNumber, Sample, SamplingModel, Size, Spectrum,
    TermCount,
};
use unseen_render::examples::PageExample;
use unseen_render::link::{LessonStep, Link, LinkData, LinkError, View, ViewData, ViewOptions};

use crate::common::{build_proptest_config, generate_effort, generate_sample, generate_settings};

/// A fragment written by a released version, with its expected contents. Add fixtures, but never edit one.
#[derive(Deserialize)]
struct Fixture {
    fragment: String,
    t: String,
    terms: Option<usize>,
    gamma: Option<f64>,
    mu: Option<f64>,
    step: Option<String>,
    new_sample: Option<NewSample>,
    intervals: Option<Intervals>,
    question: Option<String>,
    #[serde(default)]
    #[serde(rename = "choices")]
    view_options: FixtureViewOptions,
    #[serde(default)]
    samples: Vec<(String, Vec<(u64, u64)>)>,
    #[serde(default)]
    unit_name: String,
    #[serde(default)]
    seed: u32,
    view: Option<String>,
    #[serde(default)]
    order: Order,
    noun: String,
    individuals: u64,
    types: u64,
    tail: Option<CensoredTail>,
    units: Option<u64>,
    rows: Vec<(u64, u64)>,
}

/// The keys are those of the fixture file, which does not change.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FixtureViewOptions {
    goal: Option<String>,
    target: Option<PositiveNumber>,
    at_least: Option<MinFrequency>,
    cost: Option<PositiveNumber>,
    estimator: Option<String>,
    basis: Option<String>,
    level: Option<PositiveNumber>,
    order: usize,
    baseline: usize,
}

impl FixtureViewOptions {
    fn to_view_options(&self) -> ViewOptions {
        ViewOptions {
            goal: self.goal.as_ref().map(|id| id.parse().unwrap()).unwrap_or_default(),
            target: self.target,
            min_frequency: self.at_least,
            unit_cost: self.cost,
            spent_count: None,
            estimator: self.estimator.as_ref().map(|id| id.parse().unwrap()).unwrap_or_default(),
            standardization: self.basis.as_ref().map(|id| id.parse().unwrap()),
            level: self.level,
            hill_order: self.order,
            baseline_index: self.baseline,
        }
    }
}

#[test]
fn version_1_fixtures_decode_to_expected_contents() {
    let fixtures: Vec<Fixture> =
        serde_json::from_str(include_str!("../../../../tests/fixtures/links/v1.json")).unwrap();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        let link = Link::decode(&fixture.fragment).unwrap();
        assert_eq!(link.t, fixture.t.parse().unwrap());
        assert_eq!(link.settings.terms.map(TermCount::get), fixture.terms);
        assert_eq!(link.settings.gamma.map(Gamma::get), fixture.gamma);
        assert_eq!(link.settings.sampling_model.map(SamplingModel::id), fixture.question.as_deref());
        assert_eq!(
            (link.settings.seed.get(), link.view.map(View::id)),
            (fixture.seed, fixture.view.as_deref())
        );
        assert_eq!(link.settings.mu.map(Mu::get), fixture.mu);
        assert_eq!(link.lesson_step.id(), fixture.step.as_deref().unwrap_or("counts"));
        let (sample, view_data) = match link.data.unwrap() {
            LinkData::Example(PageExample::Spectrum(example)) => (example.sample(), ViewData::default()),
            LinkData::Example(example) => panic!("no fixture holds {example:?}"),
            LinkData::Sample(sample, view_data) => (sample, *view_data),
        };
        let build_named_sample = |(name, rows)| {
            (
                name,
                Spectrum::complete(rows).ok().map(|spectrum| Sample::unordered(spectrum, sample.entity_kind)),
            )
        };
        let (samples, unit_name) =
            (fixture.samples.into_iter().map(build_named_sample).collect(), fixture.unit_name);
        assert_eq!(
            view_data,
            ViewData { new_sample: fixture.new_sample, intervals: fixture.intervals, samples, unit_name }
        );
        assert_eq!(link.view_options, fixture.view_options.to_view_options());
        let spectrum = &sample.spectrum;
        assert_eq!((&sample.order, spectrum.units()), (&fixture.order, fixture.units));
        assert_eq!(sample.entity_kind.id(), fixture.noun);
        assert_eq!((spectrum.individuals(), spectrum.types()), (fixture.individuals, fixture.types));
        assert_eq!((spectrum.tail(), spectrum.rows()), (fixture.tail, &fixture.rows[..]));
    }
}

#[test]
fn invalid_fragments_return_specific_errors() {
    assert_eq!(Link::decode(""), Ok(Link::default()));
    assert_eq!(Link::decode("#v=2&t=1"), Err(LinkError::Unsupported));
    for fragment in [
        "#t=1",
        "#v=",
        "#v=1&t",
        "#v=1&t=-1",
        "#v=1&gamma=NaN",
        "#v=1&d=",
        "#v=1&order=3",
        "#v=1&example=shakesp",
        "#v=1&sample=0&example=gap",
    ] {
        assert!(Link::decode(fragment).unwrap_err().to_string().contains("damaged"), "{fragment}");
    }
}

fn generate_view_data() -> impl Strategy<Value = ViewData> {
    let calibration = (2..200_u64, [(-1.0..1.0, 0.0..1.0), (-1.0..1.0, 0.0..1.0), (-1.0..1.0, 0.0..1.0)])
        .prop_map(|(passages, spreads)| NullDistribution { passage_count: passages, score_moments: spreads });
    let overlap = (prop::collection::vec(0..5_u64, RARE_THRESHOLD), prop::option::of(calibration)).prop_map(
        |(observed, calibration)| Overlap {
            types: 400,
            pooled_rows: (1..).zip(observed.clone()).collect(),
            observed,
            null_distribution: calibration,
        },
    );
    let new_sample = (900..1_u64 << 50, prop::option::of(overlap))
        .prop_map(|(size, overlap)| NewSample { individuals: Size::new(size).unwrap(), overlap });
    let intervals =
        prop::collection::vec((0..999_u64, 1e-3..1e3), 1..5).prop_map(|pairs| pairs.try_into().unwrap());
    let samples = prop_oneof![4 => Just(vec![]), 1 => prop::collection::vec((".{0,9}", prop::option::of(generate_sample())), 2..4)];
    (prop::option::weighted(0.2, new_sample), prop::option::weighted(0.2, intervals), samples, ".{0,5}")
        .prop_map(|(new_sample, intervals, samples, unit_name)| ViewData {
            new_sample,
            intervals,
            samples,
            unit_name,
        })
}

fn generate_view_options() -> impl Strategy<Value = ViewOptions> {
    use prop::{option, sample::select};
    let generate_amount =
        || option::of((-17.0..17.0_f64).prop_map(|log| PositiveNumber::new(10_f64.powf(log)).unwrap()));
    let min_frequency = option::of(
        (1..=MinFrequency::MAX).prop_map(|min_frequency| MinFrequency::new(min_frequency).unwrap()),
    );
    let plan = (select(&Goal::ALL[..]), generate_amount(), min_frequency, generate_amount());
    let diversity = (
        select(&Estimator::ALL[..]),
        option::of(select(&Standardization::ALL[..])),
        generate_amount(),
        0..3_usize,
        0..99_usize,
    );
    (plan, diversity).prop_map(
        |((goal, target, at_least, cost), (estimator, basis, level, order, baseline))| ViewOptions {
            goal,
            target,
            min_frequency: at_least,
            unit_cost: cost,
            spent_count: target,
            estimator,
            standardization: basis,
            level,
            hill_order: order,
            baseline_index: baseline,
        },
    )
}

#[test]
fn inconsistent_comparison_is_rejected_as_damaged() {
    let spreads = [(0.0, 0.1), (f64::NAN, 0.1), (0.0, 0.1)];
    for (observed, calibration) in [
        (vec![1; 3], None),
        (vec![u64::MAX; RARE_THRESHOLD], None),
        (vec![1; RARE_THRESHOLD], Some(NullDistribution { passage_count: 9, score_moments: spreads })),
    ] {
        let new = NewSample {
            individuals: Size::new(500).unwrap(),
            overlap: Some(Overlap {
                types: 400,
                observed,
                pooled_rows: vec![],
                null_distribution: calibration,
            }),
        };
        let view_data = ViewData { new_sample: Some(new), ..ViewData::default() };
        let data = LinkData::Sample(unseen_engine::Example::Gap.sample(), view_data.into());
        let fragment = Link { data: Some(data), ..Link::default() }.encode().unwrap();
        assert_eq!(Link::decode(&fragment), Err(LinkError::Corrupt));
    }
}

fn generate_link() -> impl Strategy<Value = Link> {
    let step = prop::sample::select(&LessonStep::ALL[..]);
    let view = prop::option::of(prop::sample::select(&View::ALL[..]));
    (
        generate_effort(),
        generate_settings(),
        view,
        step,
        generate_view_options(),
        generate_sample(),
        generate_view_data(),
    )
        .prop_map(|(t, settings, view, step, view_options, sample, view_data)| Link {
            view_options,
            sample_index: view_data.samples.iter().rposition(|(_, sample)| sample.is_some()),
            t,
            settings,
            view,
            lesson_step: if view == Some(View::Lesson) { step } else { LessonStep::default() },
            data: Some(LinkData::Sample(sample, view_data.into())),
        })
}

proptest! {
    #![proptest_config(build_proptest_config(200))]

    #[test]
    fn link_round_trips_through_url_safe_fragment(link in generate_link()) {
        let fragment = link.encode().unwrap();
        prop_assert!(
            fragment[1..].bytes().all(|byte| byte.is_ascii_alphanumeric() || b"&=.-_".contains(&byte))
        );
        prop_assert_eq!(Link::decode(&fragment), Ok(link));
    }

    #[test]
    fn truncation_or_substitution_in_payload_is_detected(
        link in generate_link(),
        replacement in "[A-Za-z0-9_-]",
    ) {
        let fragment = link.encode().unwrap();
        for offset in fragment.find("&d=").unwrap() + 3..fragment.len() {
            prop_assert_eq!(Link::decode(&fragment[..offset]), Err(LinkError::Corrupt));
            let changed = [&fragment[..offset], &replacement, &fragment[offset + 1..]].concat();
            prop_assert!(changed == fragment || Link::decode(&changed) == Err(LinkError::Corrupt));
        }
    }
}
