//! Runs every analysis on random spectra, and reports panics, timeouts, NaN and inverted intervals.
//!
//! `cargo run --release -p unseen-engine --example spectra [COUNT [FIRST_SEED]]`
//!
//! A release build aborts at the first panic. Set `CARGO_PROFILE_RELEASE_PANIC=unwind` to continue after it.

#[path = "../tests/engine/spectra/generator.rs"]
mod generator;
#[path = "../tests/engine/spectra/invariants.rs"]
mod invariants;

use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use invariants::Case;

const SLOW_CASE_THRESHOLD: Duration = Duration::from_secs(2);
const CASE_TIMEOUT: Duration = Duration::from_secs(60);

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).map(|argument| {
        argument.parse::<u64>().expect("COUNT and FIRST_SEED should be nonnegative integers")
    });
    let (case_count, first_seed) = (arguments.next().unwrap_or(10_000), arguments.next().unwrap_or(0));
    let (mut failure_count, mut slowest) = (0, (Duration::ZERO, first_seed));
    for seed in first_seed..first_seed + case_count {
        let (start, (sender, receiver)) = (Instant::now(), mpsc::channel());
        // A panic message includes the thread name, which identifies the seed.
        let thread = thread::Builder::new().name(format!("seed {seed}"));
        thread
            .spawn(move || sender.send(Case::new(seed).find_violations()))
            .expect("spawning a thread should succeed");
        let violations = match receiver.recv_timeout(CASE_TIMEOUT) {
            Ok(violations) => violations,
            Err(RecvTimeoutError::Disconnected) => vec!["panicked".to_owned()],
            Err(RecvTimeoutError::Timeout) => {
                print_case(seed, start.elapsed(), &["hung".to_owned()]);
                return ExitCode::FAILURE;
            }
        };
        let elapsed = start.elapsed();
        if elapsed > SLOW_CASE_THRESHOLD || !violations.is_empty() {
            print_case(seed, elapsed, &violations);
        }
        failure_count += u64::from(!violations.is_empty());
        slowest = slowest.max((elapsed, seed));
    }
    println!(
        "{failure_count} of {case_count} failed. The slowest was seed {}, at {:.2?}.",
        slowest.1, slowest.0
    );
    if failure_count == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn print_case(seed: u64, elapsed: Duration, violations: &[String]) {
    let analysis = Case::new(seed).analysis;
    let spectrum = &analysis.sample().spectrum;
    let rows = &spectrum.rows()[..spectrum.rows().len().min(12)];
    println!("Seed {seed}, {elapsed:.2?}: {} rows from {rows:?}", spectrum.rows().len());
    println!("  tail {:?}, units {:?}, {:?}", spectrum.tail(), spectrum.units(), analysis.settings());
    violations.iter().take(3).for_each(|violation| println!("  ! {violation}"));
}
