//! Benchmarks a 40-point curve of both LP bounds against a baseline of 80 cold-start microlp solves on a full
//! grid.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use unseen_engine::bound::{Feasibility, Kernel};
use unseen_engine::{Example, Spectrum};

const GAMMA: f64 = 2.0;
const TERMS: usize = 10;
/// The baseline's grid size. It is coarse enough to favour the baseline, and fine enough for a relative error
/// below 0.5%.
const GRID_POINTS: usize = 200;

type Curve = Vec<[f64; 2]>;

fn iter_efforts() -> impl Iterator<Item = f64> {
    (0..40).map(|step| 10_f64.powf(f64::from(step) / 10.0 - 1.0))
}

fn compute_engine_curve(counts: &[f64]) -> Curve {
    let bounds = Feasibility::new(counts, Kernel::Counts).unwrap().solve_bounds(GAMMA).unwrap();
    iter_efforts()
        .map(|t| [bounds.compute_lower_bound(t).unwrap(), bounds.compute_upper_bound(t).unwrap()])
        .collect()
}

/// Computes the baseline curve. It shares no code with the engine, so it also verifies the engine's values.
fn compute_baseline_curve(counts: &[f64]) -> Curve {
    let deviations: Vec<f64> = counts.iter().map(|n| n.max(1.0).sqrt()).collect();
    let build_column = |rate: f64| {
        let mut power = 1.0 / rate;
        let scale_entry = |(x, deviation)| {
            power *= rate / f64::from(x);
            power / deviation
        };
        let entries: Vec<f64> = (1..).zip(&deviations).map(scale_entry).collect();
        let norm: f64 = entries.iter().sum();
        (rate, norm, entries.iter().map(|entry| entry / norm).collect::<Vec<_>>())
    };
    let rates = (0..GRID_POINTS).map(|step| 0.01 * 20_000_f64.powf(step as f64 / (GRID_POINTS - 1) as f64));
    // The rates 1e-12 and 1e12 approximate the limits at 0 and ∞.
    let columns: Vec<_> = rates.chain([1e-12, 1e12]).map(build_column).collect();

    let solve_lp = |t: f64, direction| {
        let mut problem = Problem::new(direction);
        let compute_cost = |rate: f64, norm: f64| -(-rate * t).exp_m1() / (rate * norm);
        let weights: Vec<_> = columns
            .iter()
            .map(|&(rate, norm, _)| problem.add_var(compute_cost(rate, norm), (0.0, f64::INFINITY)))
            .collect();
        for (row, (count, deviation)) in counts.iter().zip(&deviations).enumerate() {
            let entries = weights.iter().zip(&columns).map(|(&weight, column)| (weight, column.2[row]));
            let mut constraint_terms: Vec<_> = entries.filter(|entry| entry.1 > 1e-9).collect();
            constraint_terms.push((problem.add_var(0.0, (-GAMMA, GAMMA)), 1.0));
            problem.add_constraint(constraint_terms, ComparisonOp::Eq, count / deviation);
        }
        problem.solve().unwrap().into_solution().unwrap().objective()
    };
    iter_efforts()
        .map(|t| [solve_lp(t, OptimizationDirection::Minimize), solve_lp(t, OptimizationDirection::Maximize)])
        .collect()
}

fn benchmark_curves(criterion: &mut Criterion) {
    let power_law = Spectrum::complete((1..=10).map(|x| (x, 30_000_000 / (x * (x + 1))))).unwrap();
    let spectra = [
        ("shakespeare", Example::Shakespeare.sample().spectrum),
        ("butterflies", Example::Butterflies.sample().spectrum),
        ("power-law", power_law),
    ];
    for (name, spectrum) in spectra {
        let counts = spectrum.collect_first_counts(TERMS);
        for (actual, expected) in
            compute_engine_curve(&counts).concat().into_iter().zip(compute_baseline_curve(&counts).concat())
        {
            assert!((actual / expected - 1.0).abs() < 0.005, "{name}: expected {expected}, got {actual}");
        }
        let mut group = criterion.benchmark_group(format!("lp-curve/{name}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("unseen", |bencher| bencher.iter(|| compute_engine_curve(&counts)));
        group.bench_function("cold-microlp", |bencher| bencher.iter(|| compute_baseline_curve(&counts)));
        group.finish();
    }
}

criterion_group!(benches, benchmark_curves);
criterion_main!(benches);
