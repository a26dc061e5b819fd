//! The name, the title and the scope of each chart and each of the page's tables, for the screen and for files.

use unseen_engine::Effort;

use crate::file_name::build_file_stem;

/// A chart or a table that can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Artifact {
    /// The start of its files' names.
    pub name: &'static str,
    pub title: &'static str,
    pub depends_on_effort: bool,
    /// Whether it shows all separate samples, as opposed to one sample.
    pub is_across_samples: bool,
}

impl Artifact {
    /// Describes an artifact of one sample that does not depend on t.
    pub const fn new(name: &'static str, title: &'static str) -> Self {
        Self { name, title, depends_on_effort: false, is_across_samples: false }
    }

    /// Marks the artifact as depending on t.
    pub const fn at_effort(self) -> Self {
        Self { depends_on_effort: true, ..self }
    }

    /// Marks the artifact as showing all separate samples.
    pub const fn across_samples(self) -> Self {
        Self { is_across_samples: true, ..self }
    }

    /// Builds the stem of a file's name, with `sample_name` and `t` if the artifact depends on them.
    pub fn build_file_stem(self, sample_name: Option<&str>, t: Effort) -> String {
        let sample_name = sample_name.filter(|_| !self.is_across_samples);
        build_file_stem(self.name, sample_name, self.depends_on_effort.then_some(t))
    }
}

pub const ACCUMULATION: Artifact = Artifact::new("accumulation", "Found so far, and to come").at_effort();
pub const SERIES: Artifact = Artifact::new("series", "The series, term by term").at_effort();
pub const FORECAST: Artifact = Artifact::new("forecast", "The forecast and its bounds, as the data grows");
pub const PLAN: Artifact = Artifact::new("progress", "The way to the target");
/// The folds of the backtest, from the largest.
pub const FOLDS: [Artifact; 3] = [
    Artifact::new("check-1", "Back-test from about half of the data"),
    Artifact::new("check-2", "Back-test from about a quarter of the data"),
    Artifact::new("check-3", "Back-test from about an eighth of the data"),
];
pub const SPECTRUM: Artifact = Artifact::new("spectrum", "The spectrum, observed and fitted");
pub const RATES: Artifact = Artifact::new("rates", "The distribution of rates, G(λ)").at_effort();
pub const CONE: Artifact = Artifact::new("cone", "The cone of possible spectra");
pub const CONE_CLOSE_UP: Artifact = Artifact::new("cone-close", "The cone, close up");
pub const RESIDUALS: Artifact = Artifact::new("misses", "The nearest possible spectrum");
pub const MIN_GAMMAS: Artifact = Artifact::new("gammas", "The smallest feasible γ, by K");
pub const REGULARIZATION_PATH: Artifact = Artifact::new("mu", "The QP’s range against μ").at_effort();
pub const CROSS_VALIDATION: Artifact = Artifact::new("tuning", "Choosing μ by cross-validation").at_effort();
pub const GRIDS: Artifact = Artifact::new("grids", "The bounds on rough grids").at_effort();
pub const KERNELS: Artifact = Artifact::new("kernels", "What a rate leads to").at_effort();
pub const WEIGHTS: Artifact = Artifact::new("damping", "Each row’s weight").at_effort();
pub const EXTREMAL_MEASURES: Artifact =
    Artifact::new("extremes", "The populations at the bounds").at_effort();
pub const COMPARISON: Artifact = Artifact::new("comparison", "Observed against expected");
/// The Hill numbers, by their order q.
pub const HILL_NUMBERS: [Artifact; 3] = [
    Artifact::new("q0", "Richness"),
    Artifact::new("q1", "Shannon diversity"),
    Artifact::new("q2", "Simpson diversity"),
];
pub const COVERAGE: Artifact = Artifact::new("coverage", "Sample coverage");
pub const SAMPLE_CURVES: Artifact = Artifact::new("curves", "Each sample’s curve").across_samples();
pub const STANDARDIZED_SAMPLES: Artifact =
    Artifact::new("samples", "The samples on equal terms").across_samples();
