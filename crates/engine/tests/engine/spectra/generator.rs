//! Generates seeded random spectra and settings. The spectra may be infeasible for every population.

use std::collections::BTreeMap;

use rand_distr::{Distribution, Poisson, StandardUniform};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use unseen_engine::{CensoredTail, Gamma, Mu, Settings, Spectrum, TermCount};

const MAX_INDIVIDUALS: u64 = 1_000_000_000_000;

/// A seeded source of random test inputs.
pub struct Generator(Pcg64);

impl Generator {
    /// Creates the generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    fn draw_uniform(&mut self) -> f64 {
        StandardUniform.sample(&mut self.0)
    }

    /// Returns `true` with probability 1 / `period`.
    pub fn draw_one_in(&mut self, period: usize) -> bool {
        self.draw_index(period) == 0
    }

    /// Draws an index uniformly from `0..end`.
    pub fn draw_index(&mut self, end: usize) -> usize {
        (self.draw_uniform() * end as f64) as usize
    }

    /// Draws a value from the log-uniform distribution on `low..high`.
    pub fn draw_log_uniform(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.draw_uniform())
    }

    /// Draws an integer from `1..=max`, log-uniformly.
    pub fn draw_integer(&mut self, max: u64) -> u64 {
        (self.draw_log_uniform(1.0, max as f64 + 1.0) as u64).min(max)
    }

    fn draw_poisson(&mut self, mean: f64) -> u64 {
        Poisson::new(mean).map_or(0, |poisson| poisson.sample(&mut self.0) as u64)
    }

    /// Draws settings in which each of `terms`, `gamma` and `mu` is set with probability 1/8.
    pub fn draw_settings(&mut self) -> Settings {
        let gamma = if self.draw_one_in(4) { 0.0 } else { self.draw_log_uniform(1e-3, 1e9) };
        Settings {
            terms: self
                .draw_one_in(8)
                .then(|| TermCount::new(self.draw_integer(TermCount::MAX as u64) as usize).unwrap()),
            gamma: self.draw_one_in(8).then(|| Gamma::new(gamma).unwrap()),
            mu: self.draw_one_in(8).then(|| Mu::new(self.draw_log_uniform(1e-9, 1e24)).unwrap()),
            ..Settings::default()
        }
    }

    /// Draws a valid spectrum of at most [`MAX_INDIVIDUALS`] individuals.
    pub fn draw_spectrum(&mut self) -> Spectrum {
        loop {
            let (shape, size) = (self.draw_shape(), self.draw_log_uniform(1.0, MAX_INDIVIDUALS as f64));
            let scale = size / shape.iter().map(|&(x, weight)| x as f64 * weight).sum::<f64>();
            // Rounded expected counts lie on the boundary of the feasible set.
            let is_rounded = self.draw_one_in(4);
            let mut draw_count =
                |mean: f64| if is_rounded { mean.round() as u64 } else { self.draw_poisson(mean) };
            let mut rows = shape.into_iter().map(|(x, weight)| (x, draw_count(scale * weight))).collect();
            self.corrupt_rows(&mut rows);
            if let Some(spectrum) =
                self.build_spectrum(rows).filter(|spectrum| spectrum.individuals() <= MAX_INDIVIDUALS)
            {
                return spectrum;
            }
        }
    }

    /// Draws rows (x, weight), where the weight is proportional to the expected n_x.
    fn draw_shape(&mut self) -> Vec<(u64, f64)> {
        let frequencies = 1..=self.draw_integer(3000);
        match self.draw_index(7) {
            0 => {
                let exponent = self.draw_log_uniform(0.3, 8.0);
                frequencies.map(|x| (x, (x as f64).powf(-exponent))).collect()
            }
            1 => {
                let (alpha, q) =
                    (self.draw_log_uniform(0.01, 30.0) - 1.0, 1.0 - self.draw_log_uniform(1e-4, 1.0));
                let next = |&(x, n): &(u64, f64)| Some((x + 1, n * q * (x as f64 + alpha) / (x + 1) as f64));
                std::iter::successors(Some((1, 1.0)), next).take(frequencies.count()).collect()
            }
            2 | 3 => {
                let mut weights = vec![0.0; 600];
                for _ in 0..self.draw_integer(6) {
                    let rate = self.draw_log_uniform(1e-6, 400.0);
                    let mut types = self.draw_log_uniform(1e-4, 1.0) * (-rate).exp() / rate.min(1.0);
                    for (x, weight) in (1..).zip(&mut weights) {
                        types *= rate / f64::from(x);
                        *weight += types;
                    }
                }
                (1..).zip(weights).collect()
            }
            4 => frequencies.take(60).map(|x| (x, self.draw_log_uniform(1e-9, 1.0))).collect(),
            5 => frequencies.map(|x| (x, 1.0)).collect(),
            _ => {
                let max = self.draw_integer(MAX_INDIVIDUALS);
                (0..self.draw_integer(30))
                    .map(|_| self.draw_integer(max))
                    .map(|x| (x, 1.0 / x as f64))
                    .collect()
            }
        }
    }

    /// Randomly corrupts `rows`, to simulate filtering, duplication and data entry errors.
    fn corrupt_rows(&mut self, rows: &mut BTreeMap<u64, u64>) {
        let row = self.draw_integer(12);
        match self.draw_index(12) {
            0 => rows.retain(|&x, _| x > row),
            1 => rows.retain(|&x, _| x != row),
            2 => rows.retain(|_, _| self.draw_one_in(2)),
            3 => *rows = rows.iter().map(|(x, &n)| (x * (row + 1), n)).collect(),
            4 => rows.extend([(row, self.draw_integer(MAX_INDIVIDUALS))]),
            5 => rows.extend([(self.draw_integer(MAX_INDIVIDUALS), 1)]),
            _ => {}
        }
        rows.retain(|_, n| *n > 0);
    }

    /// Builds a spectrum from `rows`, randomly adding a censored tail and sampling units. Returns `None` if
    /// the result is invalid.
    fn build_spectrum(&mut self, mut rows: BTreeMap<u64, u64>) -> Option<Spectrum> {
        let units = self.draw_one_in(4).then(|| {
            let max = self.draw_integer(999_999_999);
            1 + self.draw_integer(max)
        });
        if let Some(units) = units {
            let saturated_types = rows.split_off(&units).values().sum();
            rows.insert(units, saturated_types);
        }
        let total = rows.iter().fold(0_u64, |sum, (x, &n)| sum.saturating_add(x.saturating_mul(n)));
        let tail = self.draw_one_in(4).then(|| {
            let after = self.draw_integer(200);
            let types = rows.split_off(&(after + 1)).values().sum();
            CensoredTail { after, types: (!self.draw_one_in(3)).then_some(types) }
        });
        Spectrum::new(rows, tail, self.draw_one_in(2).then_some(total)).ok()?.with_units(units).ok()
    }
}
