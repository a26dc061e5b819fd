//! A reference implementation of the QP on a fixed grid. It uses Clarabel, and shares no code with the
//! engine.

use std::assert_matches;

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT, SolverStatus, ZeroConeT};

/// Returns Δ(t) at the optimum on a grid of `grid_size` rates: the lower bound if `sign` is +1, and the upper
/// bound if it is −1.
pub fn solve_qp(counts: &[f64], sign: f64, t: f64, mu: f64, grid_size: usize) -> f64 {
    let (term_count, deviations) = (counts.len(), counts.iter().map(|n| n.max(1.0).sqrt()));
    let rates = (0..grid_size - 2).map(|step| 0.01 * 20_000_f64.powf(step as f64 / (grid_size - 3) as f64));
    let (mut costs, mut triplets) = (Vec::new(), Vec::new());
    // The rates 1e-12 and 1e12 approximate the limits at 0 and ∞.
    for (column, rate) in rates.chain([1e-12, 1e12]).enumerate() {
        let mut power = 1.0 / rate;
        let scale_entry = |(x, deviation): (u32, f64)| {
            power *= rate / f64::from(x);
            power / deviation
        };
        let entries: Vec<f64> = (1..).zip(deviations.clone()).map(scale_entry).collect();
        let norm: f64 = entries.iter().sum();
        costs.push(-(-rate * t).exp_m1() / (rate * norm));
        let significant = entries.iter().enumerate().filter(|(_, entry)| **entry > 1e-9 * norm);
        triplets.extend(significant.map(|(row, entry)| (row, column, entry / norm)));
        triplets.push((term_count + column, column, -1.0));
    }
    // The last K variables are the residuals.
    triplets.extend((0..term_count).map(|row| (row, grid_size + row, 1.0)));
    let build_matrix = |triplets: Vec<(usize, usize, f64)>| {
        let (rows, columns, values) = triplets.into_iter().collect();
        CscMatrix::new_from_triplets(grid_size + term_count, grid_size + term_count, rows, columns, values)
    };
    let quadratic =
        build_matrix((grid_size..grid_size + term_count).map(|residual| (residual, residual, 1.0)).collect());
    let linear: Vec<f64> = costs.iter().map(|cost| sign * cost / mu).chain(vec![0.0; term_count]).collect();
    let right_hand_side: Vec<f64> =
        counts.iter().zip(deviations).map(|(n, s)| n / s).chain(vec![0.0; grid_size]).collect();

    let cones = [ZeroConeT(term_count), NonnegativeConeT(grid_size)];
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let mut solver =
        DefaultSolver::new(&quadratic, &linear, &build_matrix(triplets), &right_hand_side, &cones, settings)
            .unwrap();
    solver.solve();
    assert_matches!(solver.solution.status, SolverStatus::Solved | SolverStatus::AlmostSolved);
    costs.iter().zip(&solver.solution.x).map(|(cost, weight)| cost * weight).sum()
}
