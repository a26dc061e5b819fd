//! Benchmarks one bound of the QP, including the construction of its columns, against Clarabel on a grid of
//! 200 rates.

#[path = "../tests/engine/common/clarabel.rs"]
mod clarabel;

use criterion::{Criterion, criterion_group, criterion_main};
use unseen_engine::Example;
use unseen_engine::bound::Kernel;
use unseen_engine::qp::QuadraticProgram;

/// Clarabel's grid size. It is coarse enough to favour Clarabel, and fine enough for a relative error below
/// 0.5%.
const GRID_POINTS: usize = 200;
const EFFORT: f64 = 10.0;

fn benchmark_bounds(criterion: &mut Criterion) {
    for (example, mu) in [(Example::Shakespeare, 1000.0), (Example::Butterflies, 20.0)] {
        let counts = example.sample().spectrum.collect_first_counts(10);
        for (name, sign) in [("floor", 1.0), ("ceiling", -1.0)] {
            let solve_with_engine =
                || QuadraticProgram::new(&counts, Kernel::Counts).solve_endpoint(sign, EFFORT, mu);
            let solve_with_clarabel = || clarabel::solve_qp(&counts, sign, EFFORT, mu, GRID_POINTS);
            assert!(
                (solve_with_engine() / solve_with_clarabel() - 1.0).abs() < 0.005,
                "the engine gives {}, and Clarabel gives {}",
                solve_with_engine(),
                solve_with_clarabel()
            );
            let mut group = criterion.benchmark_group(format!("qp/{}/{name}", example.id()));
            group.sample_size(20).measurement_time(std::time::Duration::from_secs(2));
            group.bench_function("unseen", |bencher| bencher.iter(solve_with_engine));
            group.bench_function("clarabel", |bencher| bencher.iter(solve_with_clarabel));
        }
    }
}

criterion_group!(benches, benchmark_bounds);
criterion_main!(benches);
