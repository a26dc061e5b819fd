//! Checks for data that violates the assumptions of the methods.

use super::{Analysis, DataDiagnostic};
use crate::{Order, Sample, SamplingModel, Spectrum, TermCount, bound};

/// A sample with fewer individuals is small.
const MIN_INDIVIDUALS: u64 = 100;
/// A sample with few types is small if it has fewer individuals than this value.
const MIN_INDIVIDUALS_WITH_FEW_TYPES: u64 = 1000;
/// A sample with singletons has few types if their number is below this value.
const MIN_TYPES: u64 = 20;
/// A sample with fewer sampling units is small.
const MIN_UNITS: u64 = 10;
/// The fraction of singletons among the types at which [`DataDiagnostic::FewRepeats`] is reported.
const MAX_SINGLETON_FRACTION: f64 = 0.94;
/// The expected number of types at which an empty window has a Poisson probability of 5%.
const MAX_MISSED_TYPES: f64 = 3.0;
/// Burstiness below this value has a negligible effect on the estimates, even if it is statistically significant.
const MIN_BURSTINESS: f64 = 0.005;
/// The χ² above which block overdispersion is significant at the 0.1% level.
const OVERDISPERSION_CHI_SQUARED: f64 = 20.5;
/// The coefficient of variation above which block overdispersion is reported. Few books reach it.
const OVERDISPERSION_CV: f64 = 0.4;

impl Analysis {
    /// Collects the diagnostics that need no fit or LP solve.
    pub(super) fn collect_diagnostics(&self) -> Vec<DataDiagnostic> {
        let spectrum = &self.sample.spectrum;
        let terms_clipped = self.settings.terms.map(TermCount::get).and_then(|requested| {
            let used = self.resolve_terms(requested);
            (used < requested).then_some(DataDiagnostic::TermsClipped { requested, used })
        });
        let is_order_missing = self.settings.sampling_model == Some(SamplingModel::Sequential)
            && self.sample.order == Order::Unknown;
        let diagnostics = [
            is_order_missing.then_some(DataDiagnostic::NoOrder),
            spectrum.units().map(DataDiagnostic::Incidence),
            spectrum.tail().map(DataDiagnostic::CensoredTail),
            terms_clipped,
        ];
        iter_sample_diagnostics(&self.sample).chain(diagnostics.into_iter().flatten()).collect()
    }

    /// Solves the feasibility LP, and returns a diagnostic if it is infeasible at the default γ.
    pub(super) fn diagnose_conflicting_rows(&self) -> Option<DataDiagnostic> {
        let feasibility = self.get_iid_lp().feasibility()?;
        (!feasibility.is_feasible_at(bound::DEFAULT_GAMMA)).then(|| DataDiagnostic::ConflictingRows {
            rows: feasibility.find_conflicting_rows(),
            min_gamma: feasibility.min_gamma(),
        })
    }
}

/// Yields the diagnostics that depend only on `sample`.
fn iter_sample_diagnostics(sample: &Sample) -> impl Iterator<Item = DataDiagnostic> {
    let spectrum = &sample.spectrum;
    let (individuals, singletons) = (spectrum.individuals(), spectrum.get_count(1));
    let has_few_types = spectrum.types() < MIN_TYPES && singletons > 0;
    let is_small = individuals < if has_few_types { MIN_INDIVIDUALS_WITH_FEW_TYPES } else { MIN_INDIVIDUALS }
        || spectrum.size() < MIN_UNITS;
    let is_shallow = singletons >= 10
        && spectrum.is_individual_count_exact()
        && singletons as f64 >= MAX_SINGLETON_FRACTION * spectrum.types() as f64;
    let diagnostics = [
        is_small.then_some(DataDiagnostic::SmallSample).or(has_few_types.then_some(DataDiagnostic::FewTypes)),
        is_shallow.then_some(DataDiagnostic::FewRepeats),
        has_rare_type_deficit(spectrum).then_some(DataDiagnostic::FewSingletons),
        diagnose_order(sample),
        has_overdispersed_blocks(sample).then_some(DataDiagnostic::OverdispersedBlocks),
    ];
    diagnostics.into_iter().flatten()
}

/// Returns whether the rarest types are far fewer than the following rows imply.
///
/// For any population x!·η_x is log-convex, so η_x ≥ (x+1)·η_(x+1)² / ((x+2)·η_(x+2)).
fn has_rare_type_deficit(spectrum: &Spectrum) -> bool {
    match spectrum.rows().first() {
        // With few sampling units, types accumulate in the last row.
        _ if spectrum.units().is_some_and(|units| units < MIN_UNITS) => false,
        Some(&(1, _)) => has_singleton_deficit(spectrum),
        Some(&(min_frequency, _)) => is_left_truncated(spectrum, min_frequency),
        None => false,
    }
}

/// Tests log-convexity in a spectrum whose first nonempty row is x = `min_frequency` > 1.
///
/// The test sums windows of rows, because a small sample has too few types in each row.
fn is_left_truncated(spectrum: &Spectrum, min_frequency: u64) -> bool {
    let width = ((min_frequency as f64).sqrt().ceil() as u64).min(min_frequency - 1);
    let [first_window, second_window] = [min_frequency, min_frequency + width]
        .map(|start| spectrum.count_types_in(start..start + width) as f64);
    let curvature = (width as f64).powi(2) / (min_frequency + width) as f64;
    // A deep sample of an even population also lacks low frequencies, but its counts increase with x.
    let is_even = min_frequency > 2 && second_window > 1.5 * first_window;
    spectrum.max_frequency() > min_frequency
        && !is_even
        && first_window * first_window / (second_window + 2.0) >= MAX_MISSED_TYPES * curvature.exp()
}

/// Tests whether n_1 is significantly below the minimum that log-convexity implies for n_2 and n_3.
fn has_singleton_deficit(spectrum: &Spectrum) -> bool {
    let [singletons, doubletons, tripletons] = [1, 2, 3].map(|x| spectrum.get_count(x) as f64);
    if doubletons < 5.0 || spectrum.tail().is_some_and(|tail| tail.after < 3) {
        return false;
    }
    let tripletons = tripletons + 1.0;
    let min_singletons = 2.0 * doubletons * doubletons / (3.0 * tripletons);
    let log_sd = (1.0 / singletons + 4.0 / doubletons + 1.0 / tripletons).sqrt();
    // The first condition excludes data without common types, such as a shallow sample, in which a low n_3 can
    // violate log-convexity.
    singletons < doubletons && (min_singletons / singletons).ln() > (3.0 * log_sd).max(0.2)
}

fn diagnose_order(sample: &Sample) -> Option<DataDiagnostic> {
    match &sample.order {
        Order::Unknown => None,
        Order::Sorted => Some(DataDiagnostic::Sorted),
        Order::Known(sequence) => {
            let burstiness = sequence.blocks().compute_burstiness();
            (burstiness.log_excess > MIN_BURSTINESS.max(3.0 * burstiness.null_sd))
                .then_some(DataDiagnostic::Clustered(burstiness))
        }
    }
}

fn has_overdispersed_blocks(sample: &Sample) -> bool {
    let Order::Known(sequence) = &sample.order else { return false };
    let overdispersion = sequence.blocks().compute_overdispersion();
    overdispersion.chi_squared > OVERDISPERSION_CHI_SQUARED
        && overdispersion.variance.sqrt() > OVERDISPERSION_CV
}
