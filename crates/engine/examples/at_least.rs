//! Backtests the forecast of types seen at least r times against preseqR's `ds.rSAC`, for the table in
//! `docs/plan.md`.
//!
//! `RSCRIPT=… cargo run --release -p unseen-engine --example at_least FILE…`
//!
//! Each file is treated as a complete population. Random subsamples of it are extrapolated to its full size.

use std::fs::File;
use std::process::Command;

use rand_pcg::Pcg64;
use unseen_engine::input::{self, Options};
use unseen_engine::thin::draw_subsample;
use unseen_engine::{Analysis, Effort, MinFrequency, Sample, Settings, Spectrum};

const MIN_FREQUENCIES: [usize; 3] = [2, 5, 10];
const EFFORTS: [f64; 3] = [1.0, 10.0, 100.0];
const SUBSAMPLE_COUNT: usize = 5;
const MIN_INDIVIDUALS: u64 = 200;

/// An R script that reads one line "size r,… x n_x x n_x …" for each case, and prints one line of estimates
/// for each.
const PRESEQR_SCRIPT: &str = "suppressMessages(library(preseqR)); for (line in strsplit(readLines(commandArgs(TRUE)), ' ')) { \
    n <- matrix(as.numeric(line[-(1:2)]), ncol = 2, byrow = TRUE); \
    one <- function(r) tryCatch(ds.rSAC(n, r)(as.numeric(line[1])), error = function(e) NaN); \
    cat(sapply(as.numeric(strsplit(line[2], ',')[[1]]), one), '\n') }";

struct Case {
    t: f64,
    subsample: Sample,
    true_counts: [f64; 3],
}

fn draw_cases(path: &str, rng: &mut Pcg64) -> Vec<Case> {
    let population_sample =
        input::read(File::open(path).expect("FILE should be readable"), &Options::default());
    let population_sample = population_sample.expect("FILE should have a supported format").sample;
    let count_at_least = |r| {
        population_sample.spectrum.rows().iter().filter(|row| row.0 >= r as u64).map(|row| row.1 as f64).sum()
    };
    let draw_case = |t: f64| {
        let spectrum =
            draw_subsample(&population_sample.spectrum, 1.0 / (1.0 + t), 200.0, rng).ok()?.spectrum;
        let is_large_enough = spectrum.individuals() >= MIN_INDIVIDUALS;
        is_large_enough.then(|| Case {
            t,
            subsample: Sample::unordered(spectrum, population_sample.entity_kind),
            true_counts: MIN_FREQUENCIES.map(count_at_least),
        })
    };
    EFFORTS.into_iter().flat_map(|t| [t; SUBSAMPLE_COUNT]).filter_map(draw_case).collect()
}

fn run_preseqr(cases: &[Case]) -> Vec<Vec<f64>> {
    let format_rows =
        |spectrum: &Spectrum| spectrum.rows().iter().map(|(x, n)| format!(" {x} {n}")).collect::<String>();
    let min_frequencies = MIN_FREQUENCIES.map(|r| r.to_string()).join(",");
    let lines: String = cases
        .iter()
        .map(|case| format!("{} {min_frequencies}{}\n", 1.0 + case.t, format_rows(&case.subsample.spectrum)))
        .collect();
    let path = std::env::temp_dir().join("unseen-at-least.txt");
    std::fs::write(&path, lines).expect("the temporary directory should be writable");
    let mut rscript = Command::new(
        std::env::var("RSCRIPT").expect("RSCRIPT should be the path of an Rscript with preseqR"),
    );
    let output =
        rscript.args(["-e", PRESEQR_SCRIPT]).arg(path).output().expect("RSCRIPT should be executable").stdout;
    let parse_numbers =
        |line: &str| line.split_whitespace().map(|field| field.parse().unwrap_or(f64::NAN)).collect();
    String::from_utf8_lossy(&output).lines().map(parse_numbers).collect()
}

fn main() {
    let mut rng = Pcg64::new(1, 0);
    let cases: Vec<Case> = std::env::args().skip(1).flat_map(|path| draw_cases(&path, &mut rng)).collect();
    let preseqr_rows = run_preseqr(&cases);
    assert_eq!(preseqr_rows.len(), cases.len());
    println!("t    r  cases  Unseen  preseqR  closer  covered  preseqR failed");
    for (t, (column, r)) in
        EFFORTS.into_iter().flat_map(|t| MIN_FREQUENCIES.into_iter().enumerate().map(move |r| (t, r)))
    {
        let (mut sums, mut case_count, mut failure_count) = ([0.0; 4], 0, 0);
        for (case, preseqr_row) in cases.iter().zip(&preseqr_rows).filter(|(case, _)| case.t == t) {
            let analysis = Analysis::new(case.subsample.clone(), Settings::default());
            let estimate = analysis
                .predict_types_with_min_frequency(MinFrequency::new(r).unwrap(), Effort::new(t).unwrap())
                .unwrap();
            let truth = case.true_counts[column];
            let [error, preseqr_error] =
                [estimate.value, preseqr_row[column]].map(|value| (value / truth).ln().abs());
            if preseqr_error.is_finite() {
                let terms = [
                    error,
                    preseqr_error,
                    f64::from(error < preseqr_error),
                    f64::from(estimate.contains(truth)),
                ];
                (sums, case_count) =
                    (std::array::from_fn(|term| sums[term] + 100.0 * terms[term]), case_count + 1);
            } else {
                failure_count += 1;
            }
        }
        let [mean_error, mean_preseqr_error, closer, covered] = sums.map(|sum| sum / f64::from(case_count));
        println!(
            "{t:<3} {r:2}  {case_count:5}  {mean_error:6.1}  {mean_preseqr_error:7.1}  {closer:5.0}%  {covered:6.0}%  {failure_count}"
        );
    }
}
