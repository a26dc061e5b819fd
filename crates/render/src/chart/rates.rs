//! Functions of the Poisson rate λ: the fitted mixing distributions, the LP's extremal measures, and the
//! kernels that map them to the spectrum.

use std::f64::consts::LN_2;

use unseen_engine::population::{Atom, compute_discovery_probability, compute_poisson_pmf};
use unseen_engine::{Effort, Models};

use super::axis::{Axis, Scale};
use super::canvas::{Canvas, render_svg};
use super::clip::{Position, clip_to_width};
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, DISCRETE, FORECAST, LineStyle, NEUTRAL, RAW, get_model_style};
use crate::messages;
use crate::number::{self, format_decimals, format_significant};
use crate::table::{self, Cell, Table};

const THREE_PANEL_HEIGHT: f64 = 660.0;
const MAX_RATE: f64 = 60.0;
/// The frequencies x whose kernels p_x(λ) are drawn.
const KERNEL_FREQUENCIES: [usize; 5] = [1, 2, 3, 5, 10];
const CURVE_SEGMENT_COUNT: u32 = 160;
const RATE_TITLE: &str = "Rate λ: the mean count in a sample like yours";

/// Returns an axis that starts at a power of ten below `min_rate`. It does not depend on t, so that the
/// slider moves only the discovery probability g.
fn build_rate_axis(min_rate: f64) -> Axis {
    let lower_limit = (min_rate / 3.0).clamp(1e-9, 1e-3);
    Axis::from_values(Scale::Log, [10_f64.powf(lower_limit.log10().floor()), MAX_RATE], 0.0)
}

fn iter_extremal_atoms(models: &Models) -> impl Iterator<Item = &Atom> {
    models
        .lower_extremal_measure
        .iter()
        .chain(&models.upper_extremal_measure)
        .flat_map(|measure| &measure.atoms)
}

/// Returns the minimum of 1 and the rates of `atoms`.
fn find_min_rate<'a>(atoms: impl Iterator<Item = &'a Atom>) -> f64 {
    atoms.map(|atom| atom.rate).fold(1.0, f64::min)
}

/// Returns a padded logarithmic axis for `type_counts` that extends at most six decades below their maximum.
fn build_type_count_axis(type_counts: impl Iterator<Item = f64>) -> Axis {
    let (min, max) =
        type_counts.fold((f64::INFINITY, 1.0), |(min, max), count| (count.min(min), count.max(max)));
    Axis::from_values(Scale::Log, [(min.min(max / 30.0) / 3.0).max(max / 1e6), 2.0 * max], 0.0)
}

/// Draws the fitted distributions, the extremal measures and the kernels in three panels with one rate axis.
pub fn draw_rate_distributions(models: &Models, width: f64) -> Chart {
    let x_axis = build_rate_axis(find_min_rate(iter_extremal_atoms(models).chain(&models.discrete.atoms)));
    let svg = render_svg(width, THREE_PANEL_HEIGHT, |canvas| {
        draw_model_panel(canvas, (26.0, 225.0), x_axis, models);
        draw_extremal_panel(canvas, (270.0, 420.0), x_axis, models);
        draw_kernel_panel(canvas, (465.0, THREE_PANEL_HEIGHT - 42.0), x_axis, models.t)
            .draw_auto_x_axis(RATE_TITLE, 5);
    });
    let caption = format!(
        "Your counts hold a population in place only where the kernels reach. Further left it is free, and g still counts it. {}",
        messages::describe_extremal_populations(models)
    );
    Chart { svg, key: key::RATES_KEY, table: table::tabulate_atoms(models), row_positions: vec![], caption }
}

/// Draws the atoms of the populations that attain the LP bounds.
pub fn draw_extremal_measures(models: &Models, width: f64) -> Chart {
    let x_axis = build_rate_axis(find_min_rate(iter_extremal_atoms(models)));
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        draw_extremal_panel(canvas, SINGLE_PANEL, x_axis, models).draw_auto_x_axis(RATE_TITLE, 5);
    });
    Chart {
        svg,
        key: key::EXTREMAL_KEY,
        table: table::tabulate_atoms(models),
        row_positions: vec![],
        caption: messages::describe_extremal_populations(models),
    }
}

/// Draws the Poisson kernels p_x(λ) and the discovery probability g(λ) at `t`.
pub fn draw_kernels(t: Effort, width: f64) -> Chart {
    let x_axis = build_rate_axis(1.0);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        draw_kernel_panel(canvas, SINGLE_PANEL, x_axis, t).draw_auto_x_axis(RATE_TITLE, 5);
    });
    let tabulated_rates = [0.01, 0.03, 0.1, 0.3, 1.0, 2.0, 3.0, 5.0, 10.0, 30.0];
    let build_row = |rate: f64| {
        let probabilities = KERNEL_FREQUENCIES
            .map(|x| compute_poisson_pmf(x, rate))
            .into_iter()
            .chain([compute_discovery_probability(rate, t.get())]);
        std::iter::once(Cell::from_number(rate, format_significant)).chain(
            probabilities
                .map(|probability| Cell::from_number(probability, |value| format_decimals(value, 4))),
        )
    };
    let headers = ["λ".to_owned()]
        .into_iter()
        .chain(KERNEL_FREQUENCIES.map(format_kernel_name))
        .chain(["g".to_owned()]);
    Chart {
        svg, key: key::KERNELS_KEY,
        table: Table::new(headers, tabulated_rates.map(build_row)),
        row_positions: compute_positions(x_axis, tabulated_rates, width),
        caption: "The grey curves are the chances of being seen 1, 2, 3, 5 or 10 times so far. The blue one is the chance of being missed so far and found next."
            .to_owned(),
    }
}

fn format_kernel_name(x: usize) -> String {
    format!("p{}", number::format_subscript(x))
}

/// Draws a stem for each of `atoms` within the rate axis, with an arrowhead if it exceeds the panel's height.
fn draw_atoms(panel: &Panel, atoms: &[Atom], style: LineStyle, is_filled: bool) {
    let tips = atoms.iter().map(|atom| panel.to_position(atom.rate, atom.types));
    for tip in tips.filter(|tip| (0.0..=1.0).contains(&tip.0)) {
        panel.draw_stem(0.0, tip, style, is_filled);
        if tip.1 > 1.0 {
            panel.draw_centered_label("▲", (tip.0, 1.0), 0.0, style);
        }
    }
}

fn draw_model_panel(canvas: &Canvas, extent: (f64, f64), x_axis: Axis, models: &Models) {
    let is_visible = |rate: f64| (0.0..=1.0).contains(&x_axis.normalize_value(rate.into()));
    let max_density = models.fits[0]
        .density
        .iter()
        .filter(|&&(rate, _)| is_visible(rate))
        .map(|&(_, density)| density * LN_2)
        .fold(1.0, f64::max);
    let atoms = &models.discrete.atoms;
    let y_axis = build_type_count_axis(atoms.iter().map(|atom| atom.types).chain([max_density]));
    let panel = Panel::new(canvas, "Types at a rate (curves: per doubling of λ)", extent, x_axis, y_axis);
    draw_atoms(&panel, atoms, DISCRETE, true);
    let last_atom_y = atoms.last().map_or(0.0, |atom| panel.to_position(atom.rate, atom.types).1);
    let mut labels = vec![("Discrete", last_atom_y, DISCRETE)];
    for fit in &models.fits {
        let style = get_model_style(fit.method);
        let line =
            clip_to_width(fit.density.iter().map(|&(rate, density)| panel.to_position(rate, density * LN_2)));
        panel.draw_line(&line, style);
        labels.extend(line.last().map(|end| (messages::get_short_method_name(fit.method), end.1, style)));
    }
    panel.draw_margin_labels(labels);
}

fn draw_extremal_panel<'c>(
    canvas: &'c Canvas,
    extent: (f64, f64),
    x_axis: Axis,
    models: &Models,
) -> Panel<'c> {
    // An atom whose rate is far above the constrained rows has a very large mass and only represents the
    // abundant types, so it does not determine the axis limits.
    let max_type_count = 1e3 * models.observed.iter().sum::<f64>();
    let y_axis = build_type_count_axis(
        iter_extremal_atoms(models)
            .filter(|atom| atom.rate < 1.0 || atom.types < max_type_count)
            .map(|atom| atom.types),
    );
    let panel = Panel::new(canvas, "Types at each rate, at the LP’s bounds", extent, x_axis, y_axis);
    let mut labels = Vec::new();
    for (name, measure, style, is_filled) in [
        ("● Floor", &models.lower_extremal_measure, ACTUAL, true),
        ("○ Ceiling", &models.upper_extremal_measure, RAW, false),
    ] {
        let Some(measure) = measure else { continue };
        draw_atoms(&panel, &measure.atoms, style, is_filled);
        if measure.zero_rate_singletons > 0.0 {
            panel.draw_stem(0.0, (0.0, 1.0), style, is_filled);
            panel.draw_label("Endless, near 0", (0.0, 1.0), (9.0, 3.0), style);
        }
        labels.push((name, 0.5, style));
    }
    panel.draw_margin_labels(labels);
    panel
}

fn draw_kernel_panel<'c>(canvas: &'c Canvas, extent: (f64, f64), x_axis: Axis, t: Effort) -> Panel<'c> {
    let (min_log_rate, max_log_rate) = x_axis.get_scaled_limits();
    let iter_rates = || {
        (0..=CURVE_SEGMENT_COUNT).map(|step| {
            10_f64.powf(
                min_log_rate
                    + (max_log_rate - min_log_rate) * f64::from(step) / f64::from(CURVE_SEGMENT_COUNT),
            )
        })
    };
    let g = |rate| compute_discovery_probability(rate, t.get());
    let peak_rate = iter_rates().max_by(|&left, &right| g(left).total_cmp(&g(right))).unwrap_or(1.0);
    let y_axis =
        Axis::from_values(Scale::Linear, [0.0, 1.15 * g(peak_rate).max(compute_poisson_pmf(1, 1.0))], 0.0);
    let panel = Panel::new(canvas, "Chance, for a type of this rate", extent, x_axis, y_axis);
    let build_line = |compute_probability: &dyn Fn(f64) -> f64| -> Vec<Position> {
        iter_rates().map(|rate| panel.to_position(rate, compute_probability(rate))).collect()
    };

    let discovery_line = build_line(&g);
    panel.fill_between(&[(0.0, 0.0), (1.0, 0.0)], &discovery_line, FORECAST);
    for x in KERNEL_FREQUENCIES {
        panel.draw_line(&build_line(&|rate| compute_poisson_pmf(x, rate)), NEUTRAL);
        let kernel_peak = panel.to_position(x as f64, compute_poisson_pmf(x, x as f64));
        panel.draw_label(&format_kernel_name(x), kernel_peak, (0.0, -9.0), NEUTRAL);
    }
    panel.draw_line(&discovery_line, FORECAST);
    let peak = panel.to_position(peak_rate, g(peak_rate));
    panel.draw_label(
        &format!("g at {}", number::format_effort(t)),
        peak,
        (if peak.0 > 0.4 { -24.0 } else { 24.0 }, -7.0),
        FORECAST,
    );
    panel
}
