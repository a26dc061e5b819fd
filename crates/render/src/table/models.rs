//! Tables of the fitted populations and their expected counts.

use std::iter::once;

use unseen_engine::population::Atom;
use unseen_engine::{JointFrequencyTable, Models, compute_anscombe_residual};

use super::cell::{Cell, Component};
use super::frame::Table;
use crate::messages::get_short_method_name;
use crate::number::{format_number, format_signed, format_significant};

/// Tabulates the observed n_x and each model's expected η_x, with the residual in parentheses.
pub fn tabulate_fitted_spectrum(models: &Models) -> Table {
    let build_row = |(index, &n): (usize, &f64)| {
        let means = models.fits.iter().map(|fit| fit.expected[index]);
        let cells = means.map(|mean| {
            let row_residual = compute_anscombe_residual(n, mean);
            Cell::from_number(mean, |mean| {
                format!("{} ({})", format_number(mean), format_signed(row_residual))
            })
            .with_component(Component::Residual, row_residual)
        });
        [(index + 1).into(), n.into()].into_iter().chain(cells).collect::<Vec<_>>()
    };
    let model_names = models.fits.iter().map(|fit| get_short_method_name(fit.method));
    Table::new(
        ["Times seen", "Observed"].into_iter().chain(model_names),
        models.observed.iter().enumerate().map(build_row),
    )
}

/// Tabulates the atoms of the discrete model and of the populations that attain the LP bounds.
pub fn tabulate_atoms(models: &Models) -> Table {
    let mut rows = Vec::new();
    let mut add_population = |name: &str, zero_rate_singletons: f64, atoms: &[Atom]| {
        if zero_rate_singletons > 0.0 {
            rows.push([name, "near 0", "endless"].map(Cell::from));
        }
        rows.extend(atoms.iter().map(|atom| {
            [
                name.into(),
                Cell::from_number(atom.rate, format_significant),
                Cell::from_number(atom.types, format_significant),
            ]
        }));
    };
    add_population("Discrete", 0.0, &models.discrete.atoms);
    for (name, measure) in
        [("LP floor", &models.lower_extremal_measure), ("LP ceiling", &models.upper_extremal_measure)]
    {
        if let Some(measure) = measure {
            add_population(name, measure.zero_rate_singletons, &measure.atoms);
        }
    }
    Table::new(["Population", "Rate λ", "Types"], rows)
}

/// Tabulates the expected number of types with frequency a in the sample (rows) and frequency b in the
/// additional data (columns). The last column includes all higher b.
pub fn tabulate_joint_frequencies(frequencies: &JointFrequencyTable) -> Table {
    let column_count = frequencies.table.first().map_or(0, Vec::len);
    let headers =
        (0..column_count).map(|b| if b + 1 == column_count { format!("{b}+") } else { b.to_string() });
    let build_cell = |type_count: &Option<f64>| match *type_count {
        None => "?".into(),
        Some(count @ ..9.95) => Cell::from_number(count, |count| format!("{count:.2}")),
        Some(count) => count.into(),
    };
    let build_row = |(a, type_counts): (usize, &Vec<_>)| {
        once(a.into()).chain(type_counts.iter().map(build_cell)).collect::<Vec<_>>()
    };
    Table::new(once("a \\ b".to_owned()).chain(headers), frequencies.table.iter().enumerate().map(build_row))
}
