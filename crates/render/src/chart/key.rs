//! The key of each chart: the meaning of its lines, bands and markers.

use super::style::{
    ACTUAL, BACKGROUND_CURVE, BOUNDS, CHAO, DISCRETE, EULER, EULER_CURVE, EULER_UNUSED, FISHER, FORECAST,
    LineStyle, NEUTRAL, OUTLINE, QP, RAW, SMOOTHED,
};
use Symbol::{Band, Dot, Line, Ring};

/// The shape that stands for a series in a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Line,
    Band,
    Dot,
    Ring,
}

/// A symbol, its style and its meaning. A document omits an entry whose color is not in the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyEntry(pub(super) Symbol, pub(super) &'static LineStyle, pub(super) &'static str);

const FORECAST_LINE: KeyEntry = KeyEntry(Line, &FORECAST, "Forecast");
const FORECAST_BAND: KeyEntry = KeyEntry(Band, &FORECAST, "95% range of the forecast");
const LP_LINE: KeyEntry = KeyEntry(Line, &BOUNDS, "Linear-programming (LP) bounds");
const RAW_LINE: KeyEntry = KeyEntry(Line, &RAW, "Raw Good–Toulmin series");
const EULER_LINE: KeyEntry = KeyEntry(Line, &EULER_CURVE, "Euler’s transform");
const FISHER_LINE: KeyEntry = KeyEntry(Line, &FISHER, "Fisher’s negative binomial");
const FLOOR_DOT: KeyEntry = KeyEntry(Dot, &ACTUAL, "Population at the LP’s floor");
const CEILING_RING: KeyEntry = KeyEntry(Ring, &RAW, "Population at the LP’s ceiling");
const KERNEL_LINE: KeyEntry = KeyEntry(Line, &NEUTRAL, "pₓ: seen x times so far");
const DISCOVERY_BAND: KeyEntry = KeyEntry(Band, &FORECAST, "g: missed so far, found next");
const DASHED: LineStyle = LineStyle { dashes: BOUNDS.dashes, width: 2.0, ..OUTLINE };

pub(super) const ACCUMULATION_KEY: &[KeyEntry] = &[
    KeyEntry(Line, &ACTUAL, "Observed"),
    FORECAST_LINE,
    FORECAST_BAND,
    KeyEntry(Line, &BOUNDS, "LP lower bound"),
];
pub(super) const FORECAST_KEY: &[KeyEntry] = &[FORECAST_LINE, FORECAST_BAND, LP_LINE, EULER_LINE, RAW_LINE];
pub(super) const SERIES_KEY: &[KeyEntry] = &[
    RAW_LINE,
    KeyEntry(Line, &EULER, "Euler’s transform, up to K terms"),
    KeyEntry(Line, &EULER_UNUSED, "Past K terms"),
    LP_LINE,
];
pub(super) const WEIGHTS_KEY: &[KeyEntry] = &[RAW_LINE, KeyEntry(Line, &EULER, "Euler’s transform")];
pub(super) const BACKTEST_KEY: &[KeyEntry] = &[
    KeyEntry(Line, &ACTUAL, "What followed in the held-out data"),
    FORECAST_LINE,
    FORECAST_BAND,
    LP_LINE,
    EULER_LINE,
    RAW_LINE,
    KeyEntry(Line, &SMOOTHED, "Smoothed Good–Toulmin"),
    KeyEntry(Line, &CHAO, "Chao1 extrapolation"),
];
pub(super) const PLAN_KEY: &[KeyEntry] = &[
    FORECAST_LINE,
    FORECAST_BAND,
    KeyEntry(Line, &BOUNDS, "Target"),
    KeyEntry(Line, &RAW, "Effort needed, with its range"),
];
pub(super) const DIVERSITY_KEY: &[KeyEntry] = &[
    KeyEntry(Line, &LineStyle { dashes: None, ..DASHED }, "Rarefaction"),
    KeyEntry(Dot, &OUTLINE, "Observed sample"),
    KeyEntry(Line, &DASHED, "Extrapolation"),
    KeyEntry(Band, &OUTLINE, "95% interval"),
    KeyEntry(Line, &BACKGROUND_CURVE, "Other samples"),
];
pub(super) const STANDARDIZED_KEY: &[KeyEntry] = &[
    KeyEntry(Dot, &OUTLINE, "Differs clearly from the baseline"),
    KeyEntry(Ring, &OUTLINE, "Does not"),
    KeyEntry(Line, &OUTLINE, "95% interval"),
    KeyEntry(Line, &BOUNDS, "Baseline"),
];
pub(super) const COMPARISON_KEY: &[KeyEntry] = &[
    KeyEntry(Band, &FORECAST, "Expected from the reference"),
    KeyEntry(Dot, &ACTUAL, "Observed in the new sample"),
];
pub(super) const SPECTRUM_KEY: &[KeyEntry] = &[
    KeyEntry(Dot, &ACTUAL, "Observed"),
    FORECAST_LINE,
    FISHER_LINE,
    KeyEntry(Line, &DISCRETE, "Discrete model"),
    KeyEntry(Band, &BOUNDS, "±2 standard deviations"),
];
pub(super) const RATES_KEY: &[KeyEntry] = &[
    FORECAST_LINE,
    FISHER_LINE,
    KeyEntry(Dot, &DISCRETE, "Discrete model"),
    FLOOR_DOT,
    CEILING_RING,
    KERNEL_LINE,
    DISCOVERY_BAND,
];
pub(super) const EXTREMAL_KEY: &[KeyEntry] = &[FLOOR_DOT, CEILING_RING];
pub(super) const KERNELS_KEY: &[KeyEntry] = &[KERNEL_LINE, DISCOVERY_BAND];
pub(super) const CONE_KEY: &[KeyEntry] = &[
    KeyEntry(Band, &FORECAST, "Possible spectra"),
    KeyEntry(Dot, &RAW, "Observed"),
    KeyEntry(Band, &RAW, "Within γ standard deviations"),
    KeyEntry(Ring, &FORECAST, "Nearest possible"),
];
pub(super) const RESIDUALS_KEY: &[KeyEntry] = &[
    KeyEntry(Dot, &RAW, "Conflicting row"),
    KeyEntry(Ring, &NEUTRAL, "Other row"),
    KeyEntry(Band, &BOUNDS, "Within γ standard deviations"),
];
pub(super) const MIN_GAMMAS_KEY: &[KeyEntry] = &[
    KeyEntry(Dot, &ACTUAL, "Feasible"),
    KeyEntry(Dot, &RAW, "Infeasible"),
    KeyEntry(Band, &BOUNDS, "Up to γ"),
];
pub(super) const REGULARIZATION_KEY: &[KeyEntry] = &[
    KeyEntry(Band, &QP, "Range by quadratic programming (QP)"),
    KeyEntry(Dot, &QP, "At the μ in use"),
    LP_LINE,
];
pub(super) const CROSS_VALIDATION_KEY: &[KeyEntry] = &[
    KeyEntry(Line, &QP, "Width plus the penalty for misses"),
    KeyEntry(Line, &BOUNDS, "Width of the QP’s range"),
];
pub(super) const GRID_KEY: &[KeyEntry] =
    &[KeyEntry(Dot, &ACTUAL, "LP bounds on the grid"), KeyEntry(Band, &BOUNDS, "LP bounds over all rates")];
