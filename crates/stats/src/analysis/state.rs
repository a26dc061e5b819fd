//! The state of an [`Analysis`]: a sample, its settings, and the cache of its fits.

use std::cell::OnceCell;

use super::UndefinedReason;
use super::lp_solver::LpSolver;
use crate::bound::{self, Kernel};
use crate::diversity::BootstrapCache;
use crate::forecast::Forecast;
use crate::qp::{QuadraticProgram, Tuner, Tuning};
use crate::{
    Discrete, NegativeBinomial, Order, Sample, SamplingModel, SequenceSummary, Settings, TermCount, model,
};

/// A sample and its settings. Each fit is computed on first use and then cached.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(super) sample: Sample,
    pub(super) settings: Settings,
    iid_forecast: OnceCell<Forecast>,
    sequential_forecast: OnceCell<Forecast>,
    iid_lp: OnceCell<LpSolver>,
    sequential_lp: OnceCell<LpSolver>,
    qp: OnceCell<QuadraticProgram>,
    tuner: Tuner,
    negative_binomial: OnceCell<Result<NegativeBinomial, UndefinedReason>>,
    discrete: OnceCell<Discrete>,
    bootstrap_cache: OnceCell<BootstrapCache>,
}

impl Analysis {
    /// Creates an analysis of `sample`, without fitting any model.
    pub fn new(sample: Sample, settings: Settings) -> Self {
        Self {
            sample,
            settings,
            iid_forecast: OnceCell::new(),
            sequential_forecast: OnceCell::new(),
            iid_lp: OnceCell::new(),
            sequential_lp: OnceCell::new(),
            qp: OnceCell::new(),
            tuner: Tuner::default(),
            negative_binomial: OnceCell::new(),
            discrete: OnceCell::new(),
            bootstrap_cache: OnceCell::new(),
        }
    }

    /// Returns the analyzed sample.
    pub fn sample(&self) -> &Sample {
        &self.sample
    }

    /// Returns the settings as they were passed to [`Self::new`].
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Returns the sampling model in use: sequential if the sample has an order and the settings do not request i.i.d.
    pub fn resolve_sampling_model(&self) -> SamplingModel {
        if self.get_sequence().is_some() { SamplingModel::Sequential } else { SamplingModel::Iid }
    }

    /// Returns the summary of the sample's order, or `None` if the sampling model in use is i.i.d.
    pub(crate) fn get_sequence(&self) -> Option<&SequenceSummary> {
        match &self.sample.order {
            Order::Known(sequence) if self.settings.sampling_model != Some(SamplingModel::Iid) => {
                Some(sequence)
            }
            _ => None,
        }
    }

    pub(super) fn kernel(&self) -> Kernel {
        self.sample.spectrum.kernel()
    }

    /// Returns K for a method whose default is `default_terms`.
    ///
    /// K never exceeds the last row before a stated tail, or the number of sampling units. If the tail is only
    /// inferred from a table that appears truncated, a K in the settings overrides it.
    pub(super) fn resolve_terms(&self, default_terms: usize) -> usize {
        let requested = self.settings.terms.map(TermCount::get);
        let terms = requested.unwrap_or(default_terms);
        match self.sample.spectrum.tail() {
            Some(tail) if requested.is_none() || tail.types.is_some() => {
                tail.after.min(terms as u64) as usize
            }
            _ => terms.min(self.kernel().trial_count().unwrap_or(terms)),
        }
    }

    /// Returns n_1 … n_K for a method whose default K is `default_terms`.
    pub(super) fn collect_counts(&self, default_terms: usize) -> Vec<f64> {
        self.sample.spectrum.collect_first_counts(self.resolve_terms(default_terms))
    }

    /// Returns the forecast for the sampling model in use.
    pub(crate) fn get_forecast(&self) -> &Forecast {
        let Some(sequence) = self.get_sequence() else { return self.get_iid_forecast() };
        self.sequential_forecast
            .get_or_init(|| Forecast::fit_sequential(&self.sample.spectrum, sequence.blocks()))
    }

    /// Returns the forecast for i.i.d. sampling.
    pub(crate) fn get_iid_forecast(&self) -> &Forecast {
        self.iid_forecast.get_or_init(|| Forecast::fit_iid(&self.sample.spectrum))
    }

    /// Returns the LP for the sampling model in use. The sequential LP constrains the spectrum of block occurrences.
    pub(super) fn get_lp(&self) -> &LpSolver {
        let Some(sequence) = self.get_sequence() else { return self.get_iid_lp() };
        self.sequential_lp.get_or_init(|| {
            let blocks = sequence.blocks();
            let counts = blocks.get_first_counts(self.resolve_terms(bound::DEFAULT_TERMS));
            LpSolver::new(&counts, Kernel::Blocks(blocks.counts.len()), self.settings.gamma)
        })
    }

    /// Returns the LP for i.i.d. sampling, which constrains the sample's spectrum.
    pub(super) fn get_iid_lp(&self) -> &LpSolver {
        self.iid_lp.get_or_init(|| {
            LpSolver::new(&self.collect_counts(bound::DEFAULT_TERMS), self.kernel(), self.settings.gamma)
        })
    }

    pub(super) fn get_qp(&self) -> &QuadraticProgram {
        self.qp
            .get_or_init(|| QuadraticProgram::new(&self.collect_counts(bound::DEFAULT_TERMS), self.kernel()))
    }

    /// Returns the QP's multiplier m at the effort `t`, and the cross-validation that it is derived from.
    pub(super) fn choose_multiplier(&self, t: f64) -> (f64, Option<&Tuning>) {
        self.tuner.choose_multiplier(&self.sample.spectrum, self.get_qp(), t, self.settings.seed)
    }

    pub(super) fn get_negative_binomial(&self) -> Result<NegativeBinomial, UndefinedReason> {
        *self
            .negative_binomial
            .get_or_init(|| NegativeBinomial::fit(&self.collect_counts(model::DEFAULT_TERMS)))
    }

    pub(super) fn get_discrete_model(&self) -> &Discrete {
        self.discrete.get_or_init(|| {
            let (spectrum, counts) = (&self.sample.spectrum, self.collect_counts(model::DEFAULT_TERMS));
            let tail_types = spectrum.types() as f64 - counts.iter().sum::<f64>();
            Discrete::fit(&counts, spectrum.is_type_count_exact().then_some(tail_types))
        })
    }

    /// Returns the bootstrap resamples that all diversity curves share.
    pub(crate) fn get_bootstrap_cache(&self) -> &BootstrapCache {
        self.bootstrap_cache.get_or_init(|| BootstrapCache::new(self))
    }
}
