//! Proptest strategies and configuration.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unseen_engine::input::{self, Format, Options};
use unseen_engine::{
    CensoredTail, Effort, EntityKind, Gamma, Mu, Sample, SamplingModel, Seed, Settings, Spectrum, TermCount,
};

/// Returns a configuration that runs `cases` cases from a fixed seed.
pub fn build_proptest_config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() }
}

/// Generates unordered samples of 1 to 10¹³ individuals, with and without a censored tail.
pub fn generate_abundance_sample() -> impl Strategy<Value = Sample> {
    let x = prop_oneof![4 => 1..12_u64, 1 => 1..3000_u64];
    let n = prop_oneof![0..6_u64, 0..2000_u64, 0..10_000_000_000_u64];
    let tail = prop::option::of((0..3_u64, 1..900_u64, prop::option::of(0..5000_u64)));
    let entity_kind = prop::sample::select(&EntityKind::ALL[..]);
    (prop::collection::btree_map(x, n, 1..14), tail, entity_kind).prop_filter_map(
        "the spectrum must be valid",
        |(rows, tail, entity_kind)| {
            let max_frequency = *rows.keys().last()?;
            let censored_tail =
                tail.map(|(gap, types, _)| CensoredTail { after: max_frequency + gap, types: Some(types) });
            let min_individuals = Spectrum::new(rows.clone(), censored_tail, None).ok()?.individuals();
            let total = tail.and_then(|(.., extra)| Some(min_individuals + extra?));
            Some(Sample::unordered(Spectrum::new(rows, censored_tail, total).ok()?, entity_kind))
        },
    )
}

/// Generates abundance samples, incidence samples, and label sequences that may drift or be sorted.
pub fn generate_sample() -> impl Strategy<Value = Sample> {
    let labels = (prop::collection::vec(0.0..6.0_f64, 100..900), 0..4_usize).prop_map(|(logs, drift)| {
        let mut labels: Vec<usize> =
            logs.iter().enumerate().map(|(index, log)| log.exp() as usize + drift * index / 50).collect();
        if drift == 3 {
            labels.sort_unstable();
        }
        let text: String = labels.iter().map(|label| format!("w{label}\n")).collect();
        input::read(text.as_bytes(), &Options { format: Some(Format::Labels), ..Options::default() })
            .unwrap()
            .sample
    });
    let incidence = (generate_abundance_sample(), prop_oneof![0..3_u64, 0..5000_u64]).prop_filter_map(
        "the unit count must be valid",
        |(sample, extra_units)| {
            let min_units =
                sample.spectrum.tail().map_or(sample.spectrum.max_frequency(), |tail| tail.after + 1);
            Some(Sample::unordered(
                sample.spectrum.with_units(Some(min_units + extra_units)).ok()?,
                sample.entity_kind,
            ))
        },
    );
    prop_oneof![3 => generate_abundance_sample(), 1 => labels, 1 => incidence]
}

/// Generates efforts, including 0, extreme values and infinity.
pub fn generate_effort() -> impl Strategy<Value = Effort> {
    let special = prop::sample::select(&[0.0, 1e-9, 1.0, 1e12, f64::INFINITY][..]);
    prop_oneof![special, (-1.0..3.0_f64).prop_map(|log| 10_f64.powf(log))]
        .prop_map(|t| Effort::new(t).unwrap())
}

/// Generates settings in which each field may have its default.
pub fn generate_settings() -> impl Strategy<Value = Settings> {
    let terms = prop::option::of((1..=20_usize).prop_map(|terms| TermCount::new(terms).unwrap()));
    let gamma = prop::option::of((0.0..4.0_f64).prop_map(|gamma| Gamma::new(gamma).unwrap()));
    let mu = prop::option::of((-9.0..24.0_f64).prop_map(|log| Mu::new(10_f64.powf(log)).unwrap()));
    let sampling_model = prop::option::of(prop::sample::select(&SamplingModel::ALL[..]));
    let seed = prop_oneof![Just(0), any::<u32>()].prop_map(|seed| Seed::new(seed).unwrap());
    (terms, gamma, mu, sampling_model, seed).prop_map(|(terms, gamma, mu, sampling_model, seed)| Settings {
        terms,
        gamma,
        mu,
        sampling_model,
        seed,
    })
}
