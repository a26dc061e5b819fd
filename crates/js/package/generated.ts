// Generated from the Rust types. To update it, run `UPDATE_TYPES=1 cargo test -p unseen-js`.

/**
 * The observed part of a type accumulation curve.
 */
export type AccumulationCurve = { 
/**
 * Pairs of a size and its total number of types, at up to 64 evenly spaced sizes. The last is the whole sample.
 */
points: Array<[number, number]>, 
/**
 * Whether the totals are means over random subsamples. If not, they are counted in reading order.
 */
is_rarefied: boolean, 
/**
 * The least-squares slope of ln(types) against ln(size) over `points`. Only a sample of words has one.
 */
heaps_exponent: number | null, };

/**
 * The field that a function adds to each sample.
 */
export type Analysis = { "accumulation": AccumulationCurve } | { "model": { t: Effort, observed: Array<number>, fits: Array<ModelFit>, atoms: Array<Atom>, 
/**
 * The population that attains the lower LP bound.
 */
floor: ExtremalMeasure | null, 
/**
 * The population that attains the upper LP bound.
 */
ceiling: ExtremalMeasure | null, } } | { "bounds": { t: Effort, cone: FeasibilityDiagnostics | null, tuning: Tuning | null, by_mu: Array<QpInterval>, grids: Array<GridBounds>, } } | { "repeats": { t: Effort, 
/**
 * The number of individuals or sampling units that `t` adds, or `null` at infinity.
 */
more: number | null, next_is_new: IntervalEstimate, 
/**
 * The types seen a times so far and b times next are at `[a][b]`.
 */
table: Array<Array<number | null>>, } } | { "rate": { label: string, typical: number | null, 
/**
 * Σ n_i.
 */
count: number, 
/**
 * Σ L_i.
 */
length: number, intervals: number, rate: number, low: number, high: number, 
/**
 * The p-value of Pearson's χ² test that all intervals have the same rate, or `None` if there is only one
 * interval or the counts are too small for the test.
 */
steady_p: number | null, } } | { "comparison": { 
/**
 * The most frequent labels that the reference lacks, with their counts.
 */
commonest_new: Array<[string, number]>, 
/**
 * The number of individuals in the new sample.
 */
individuals: number, 
/**
 * The ratio of the new sample's size to that of the reference.
 */
t: number, 
/**
 * ν_0, ν_1, …, up to the last known row of the reference.
 */
expected: Array<number>, 
/**
 * m_0, m_1, …. The list is empty unless both samples have labels.
 */
observed: Array<number>, verdict: ComparisonVerdict, 
/**
 * The list is empty unless `verdict` is consistent or different.
 */
tests: Array<HypothesisTest>, 
/**
 * The number of passages of the reference on which the tests were calibrated, or `None` if they were not.
 */
passages: number | null, 
/**
 * The Bonferroni-adjusted minimum p-value of `tests`, or `None` if there are no tests.
 */
p: number | null, cautions: Array<ComparisonWarning>, } } | { "diversity_curve": Array<HillNumbers> } | { "diversity": Outcome<Diversity> } | { "plan": Outcome<Plan> } | { check: Array<Fold>, 
/**
 * The method with the least mean error, or `null` if fewer than two have one.
 */
best_method: Method | null, };

/**
 * A point mass of Γ: a group of types that have the same rate.
 */
export type Atom = { 
/**
 * The rate λ, which is each type's expected frequency in the sample.
 */
rate: number, 
/**
 * The number of types, observed or not.
 */
types: number, };

/**
 * A function of the package, with its arguments other than the data and the options.
 */
export type Call = "estimate" | "plan" | "diversity" | "read" | "check" | "model" | "bounds" | "repeats" | { "lookup": string } | { "compare": Input } | { "compareSize": number };

/**
 * The upper part of a spectrum, whose individual rows are unknown.
 */
export type CensoredTail = { 
/**
 * The largest x for which n_x is known.
 */
after: number, 
/**
 * The number of types with a frequency above `after`, or `None` if the table is truncated without stating it.
 */
types: number | null, };

/**
 * A name, or a position from 1.
 */
export type ColumnSelector = string | number;

export type CompareParameters = { 
/**
 * The format of the new sample, in place of detection.
 */
newFormat?: Format, };

/**
 * The conclusion of a comparison, or the reason why it has none.
 */
export type ComparisonVerdict = "consistent" | "different" | "unlabeled" | "invalid" | "uncalibrated" | "low-power" | "borderline";

/**
 * A reason not to take the result of a comparison as evidence about the new sample's source.
 */
export type ComparisonWarning = "no-overlap" | "contained" | "checklist" | "larger";

/**
 * The projection of the cone onto the rows x − 1, x and x + 1, which is η_x² ≤ `ratio`·η_(x−1)·η_(x+1).
 */
export type ConeSlice = { x: number, ratio: number, 
/**
 * The minimum γ for these three rows alone. It is negative inside the cone.
 */
min_gamma: number, };

/**
 * The Hill numbers of `sample` minus those of `less`.
 */
export type Difference = { sample: string, less: string, q0: IntervalEstimate, q1: IntervalEstimate, q2: IntervalEstimate, };

/**
 * One sample's Hill numbers and richness estimates.
 */
export type Diversity = { estimator: Estimator, basis: Standardization, observed: HillNumbers, points: Array<Outcome<HillNumbers>>, asymptote: OrdersWithEntropy, richness: Array<Richness>, };

/**
 * All samples at one size or coverage.
 */
export type DiversityComparison = { basis: Standardization, level: number, samples: Array<StandardizedSample>, differences: Array<Difference>, };

/**
 * At most one of `size`, `coverage` and `by` may be set.
 */
export type DiversityParameters = { size?: OneOrMany<number>, coverage?: OneOrMany<number>, 
/**
 * What is held equal. The default is the size for one sample, and the coverage for several.
 */
by?: Standardization, estimator?: Estimator, 
/**
 * The name of the sample that is subtracted from each of the others.
 */
baseline?: string, };

/**
 * The JSON report.
 */
export type Document = { schema: number, 
/**
 * The version of Unseen.
 */
version: string, seed: number, 
/**
 * K, if it was set.
 */
terms?: number, 
/**
 * γ, if it was set.
 */
gamma?: number, 
/**
 * μ, if it was set.
 */
mu?: number, 
/**
 * In the page's report, the number of samples in the data that were not analysed separately. Absent if 0.
 */
omitted_samples?: number, samples: Array<Sample>, 
/**
 * The rate of counts over intervals, which belong to no sample.
 */
rate?: Rate, 
/**
 * The diversity of several samples, with an entry for each level.
 */
between?: Array<DiversityComparison>, };

/**
 * Further effort, as a multiple of the effort so far: 1 doubles the sample. JSON has no infinity, so that is `"inf"`.
 */
export type Effort = number | "inf";

export type EffortListParameters = { 
/**
 * The default is 1, 10, 100 and infinity.
 */
t?: OneOrMany<EffortOption>, 
/**
 * Further effort in individuals or sampling units, in place of `t`.
 */
more?: OneOrMany<number>, };

/**
 * Further effort, as a multiple of the effort so far. `Infinity` and `"inf"` are the same.
 */
export type EffortOption = number | "inf";

export type EffortParameters = { 
/**
 * The default is 1.
 */
t?: EffortOption, 
/**
 * Further effort in individuals or sampling units, in place of `t`.
 */
more?: number, };

/**
 * The kind of entity that a sample counts. It affects only the wording of results, and whether they have Heaps' exponent.
 */
export type EntityKind = "kinds" | "words" | "species" | "reads" | "read-pairs" | "objects";

export type EstimateWithError = { se: number, value: number | null, low: number | null, high: number | null, };

/**
 * The method that extrapolates beyond the sample's size.
 */
export type Estimator = "forecast" | "chao";

/**
 * A measure of rates that attains a bound.
 */
export type ExtremalMeasure = { 
/**
 * The atoms, except those with a rate far above K, which contribute only to row K.
 */
atoms: Array<Atom>, 
/**
 * The number of singletons contributed by the limit λ → 0 of infinitely many types.
 */
vanishing: number, };

/**
 * The distance of a spectrum from the cone of expected spectra, and the rows that cause it.
 */
export type FeasibilityDiagnostics = { 
/**
 * The number of blocks or sampling units of a binomial kernel, or `None` for the Poisson kernel.
 */
blocks: number | null, 
/**
 * The counts n_1 … n_K.
 */
observed: Array<number>, 
/**
 * The expected spectrum that minimizes the maximum standardized residual.
 */
nearest: Array<number>, 
/**
 * The γ that the user set, or else [`DEFAULT_GAMMA`].
 */
gamma: number, 
/**
 * The γ of the bounds. It exceeds `gamma` if the user set none and `min_gamma` is above 1.
 */
gamma_in_use: number, 
/**
 * The minimum γ at which the LP is feasible.
 */
min_gamma: number, 
/**
 * Whether the LP is feasible at `gamma`.
 */
feasible: boolean, 
/**
 * Whether the LP that uses the data's order is feasible at `gamma`, or `None` if the order is not used. The other
 * fields describe that LP only if it is infeasible.
 */
feasible_in_order: boolean | null, 
/**
 * The largest K in `by_terms`' range at which a population fits exactly. At a larger K, a γ_min of 0 is attained
 * only in the limit of rates that tend to 0 or ∞.
 */
exact_terms: number, 
/**
 * The x of the rows that together determine `min_gamma`.
 */
conflicting_rows: Array<number>, 
/**
 * γ_min for several values of K, in ascending order of K.
 */
by_terms: Array<MinGamma>, 
/**
 * The three adjacent rows that best show the conflict, or `None` if K < 3 or all rows are empty.
 */
slice: ConeSlice | null, };

/**
 * One fold of a backtest: each method's prediction of the whole sample from a fraction of it.
 */
export type Fold = { "status": "ok", share: number, individuals: number, types: number, t: number, new: number, methods: { [key in Method]?: Point }, 
/**
 * The methods whose intervals exclude `new`.
 */
missed: Array<Method>, } | { "status": "skipped", reason: string, };

/**
 * What the rows of an input mean.
 */
export type Format = "text" | "labels" | "table" | "matrix" | "counts" | "spectrum" | "incidence" | "incidence-counts";

/**
 * The quantity to which a target applies. The yield is in types per further individual or sampling unit.
 */
export type Goal = "new" | "total" | "coverage" | "yield";

/**
 * The bounds on one fixed grid.
 */
export type GridBounds = { 
/**
 * The number of rates in the grid, including the two limits.
 */
rates: number, 
/**
 * The lower and the upper bound, or `None` if no population on this grid is feasible.
 */
bounds: [low: number, high: number | null] | null, };

/**
 * The coverage and the Hill numbers at one size.
 */
export type HillNumbers = { size: number, by: "rarefaction" | "observation" | "extrapolation", coverage: IntervalEstimate, entropy: IntervalEstimate, q0: IntervalEstimate, q1: IntervalEstimate, q2: IntervalEstimate, };

/**
 * The result of testing one [`Statistic`].
 */
export type HypothesisTest = { statistic: Statistic, observed: number, 
/**
 * The expected value under a random split of the pooled samples.
 */
"by_chance": number, 
/**
 * The 2.5% quantile for samples from the same source as the reference.
 */
low: number, 
/**
 * The 97.5% quantile for samples from the same source as the reference.
 */
high: number, 
/**
 * The two-sided p-value.
 */
p: number, };

/**
 * One input of a call.
 */
export type Input = { name: string, content: InputContent, };

/**
 * The bytes of a file, or values that need no parsing. Counts are safe integers from 0.
 */
export type InputContent = { "bytes": Uint8Array } | { "counts": Float64Array } | { "labels": Array<string> } | { "labeledCounts": Array<[string, number]> };

/**
 * A point estimate with a 95% interval. If the data gives only a lower bound, `value` and `high` are infinite.
 */
export type IntervalEstimate = { value: number | null, low: number | null, high: number | null, };

/**
 * A warning or a diagnostic, with a machine-readable code.
 */
export type Message = { 
/**
 * An identifier that is stable across versions, such as `censored-tail`. `docs/command.md` lists them.
 */
code: string, text: string, };

/**
 * A method that estimates or bounds the number of new types. `docs/methods.md` describes each.
 */
export type Method = "forecast" | "lp" | "qp" | "euler" | "good-toulmin" | "smoothed" | "chao" | "negative-binomial" | "discrete";

export type MethodParameters = { 
/**
 * The default is all methods.
 */
methods?: OneOrMany<Method>, };

/**
 * The minimum feasible γ for the first `terms` rows.
 */
export type MinGamma = { terms: number, min_gamma: number, };

/**
 * The expected spectrum and the density of rates under one model.
 */
export type ModelFit = { method: Method, 
/**
 * The expected counts η_1, η_2, ….
 */
expected: Array<number>, 
/**
 * Pairs of λ and the number of types per unit of ln λ. The list is empty for the discrete model.
 */
density: Array<[number, number]>, };

/**
 * One value, or an array.
 */
export type OneOrMany<T> = T | readonly T[];

export type OrdersWithEntropy = { entropy: IntervalEstimate, q0: IntervalEstimate, q1: IntervalEstimate, q2: IntervalEstimate, };

/**
 * The axis on which a matrix has its types.
 */
export type Orientation = "rows" | "columns";

/**
 * The fields of `T`, or the reason why there are none.
 */
export type Outcome<T> = { "status": "ok" } & T | { "status": "undefined", reason: string, };

/**
 * The effort that a target needs, as a multiple `t` of the effort so far and as `more` units.
 */
export type Plan = { goal: Goal, target: number, at_least: number, question: SamplingModel, now: number, verdict: Verdict, text: string, t: IntervalEstimate, more: IntervalEstimate, cost: IntervalEstimate | null, shown_to_exist: number | null, curve: Array<PlanCurvePoint>, };

export type PlanCurvePoint = { t: number, value: number | null, low: number | null, high: number | null, };

/**
 * One of the four goals, and how effort is counted.
 */
export type PlanParameters = { 
/**
 * The number of types to add.
 */
new?: number, 
/**
 * The number of types to reach.
 */
total?: number, coverage?: number, 
/**
 * The new types for each further individual or sampling unit at which to stop.
 */
yield?: number, 
/**
 * The minimum frequency from which a type counts.
 */
atLeast?: number, 
/**
 * The price of one unit of effort.
 */
cost?: number, 
/**
 * The plural name of the units of effort.
 */
unitName?: string, 
/**
 * The number of units of effort that the data took.
 */
soFar?: number, };

/**
 * One method's estimate of the new types at one t.
 */
export type Point = { t: Effort, 
/**
 * The number of further individuals or sampling units, if the effort was given as `more`.
 */
more?: number, status: PointStatus, new?: number, sd?: number, low?: number, 
/**
 * `null` if there is no upper bound.
 */
high?: number | null, gamma?: number, min_gamma?: number, mu?: number, alpha?: number, q?: number, atoms?: number, least_rate?: number, terms?: number, 
/**
 * Why `status` is not `"ok"`.
 */
reason?: string, };

export type PointStatus = "ok" | "infeasible" | "diverges" | "undefined";

/**
 * The two endpoints of the QP. They are an interval estimate, and not bounds.
 */
export type QpInterval = { low: number, high: number, 
/**
 * The penalty weight μ.
 */
mu: number, 
/**
 * The number K of fitted rows.
 */
terms: number, };

/**
 * A taxonomic rank. [`Rank::ALL`] runs from the highest to the lowest.
 */
export type Rank = "domain" | "kingdom" | "phylum" | "class" | "order" | "family" | "genus" | "species" | "strain";

/**
 * The rate Σ n_i / Σ L_i of counts n_i over lengths L_i, with Garwood's exact 95% confidence interval.
 */
export type Rate = { 
/**
 * Σ n_i.
 */
count: number, 
/**
 * Σ L_i.
 */
length: number, intervals: number, rate: number, low: number, high: number, 
/**
 * The p-value of Pearson's χ² test that all intervals have the same rate, or `None` if there is only one
 * interval or the counts are too small for the test.
 */
steady_p: number | null, };

export type RateOptions = { 
/**
 * The length of each interval, or one for all.
 */
lengths?: OneOrMany<number>, };

/**
 * How the data is read.
 */
export type ReadingOptions = { 
/**
 * In place of detection.
 */
format?: Format, 
/**
 * The column separator. `"none"` leaves each line whole.
 */
delimiter?: Separator, 
/**
 * The number of header rows, not counting titles above them.
 */
headerRows?: number, 
/**
 * An array makes one label from several columns.
 */
labelColumn?: OneOrMany<ColumnSelector>, countColumn?: ColumnSelector, lastCountColumn?: ColumnSelector, sampleColumn?: ColumnSelector, unitColumn?: ColumnSelector, 
/**
 * The columns to exclude.
 */
ignoreColumn?: OneOrMany<ColumnSelector>, 
/**
 * `COLUMN=VALUE` or `COLUMN!=VALUE`. A row must satisfy every `!=` condition, and one `=` condition on each column.
 */
where?: OneOrMany<string>, 
/**
 * The taxonomic rank to count. In a report of several ranks, the default is species, or else the lowest.
 */
rank?: Rank, 
/**
 * The separator of several labels in one cell. `"none"` makes each cell one label.
 */
listSeparator?: Separator, 
/**
 * The count of a record whose count is empty, `NA` or a mark such as `X`.
 */
missingCount?: number, 
/**
 * Where a matrix has its types.
 */
orientation?: Orientation, 
/**
 * `"all"` makes each of a workbook's sheets a sample.
 */
sheet?: ColumnSelector, 
/**
 * Adds all samples into one.
 */
pool?: boolean, 
/**
 * Reads only the sample of this name.
 */
sample?: string, 
/**
 * The number of sampling units, which makes the counts incidences.
 */
units?: number, 
/**
 * The encoding of bytes that are not UTF-8, such as `"windows-1252"`.
 */
encoding?: string, 
/**
 * Counts every row of a table, even a total or a program's bookkeeping row.
 */
keepTotals?: boolean, 
/**
 * Counts HTML and XML markup, subtitle cues and the Project Gutenberg wrapper as text.
 */
keepMarkup?: boolean, 
/**
 * Distinguishes upper from lower case in running text.
 */
keepCase?: boolean, 
/**
 * Counts letters and digits in place of words.
 */
characters?: boolean, 
/**
 * The number of consecutive words or characters in a token.
 */
ngram?: number, 
/**
 * The total of a spectrum whose rows stop early.
 */
individuals?: number, 
/**
 * What the messages call the types.
 */
counting?: EntityKind, };

export type Richness = { id: RichnessEstimator, name: string, } & ({ "status": "ok" } & EstimateWithError | { "status": "undefined", reason: string, });

/**
 * An estimator of the total number of types.
 */
export type RichnessEstimator = "chao1" | "chao1-bc" | "ichao1" | "ace" | "chao2" | "chao2-bc" | "ichao2" | "ice" | "jackknife1" | "jackknife2";

/**
 * One sample, with each method's estimates.
 */
export type Sample = { name: string, 
/**
 * `true` for the sample that the page's answer is about. Absent otherwise.
 */
shown?: boolean, 
/**
 * The number of samples that were added into this one. Absent if it is not pooled.
 */
pooled?: number, format: Format, 
/**
 * Excludes optical duplicates.
 */
individuals: number, 
/**
 * Absent if 0. Efforts and sizes include these.
 */
optical_duplicates?: number, types: number, singletons: number, 
/**
 * Pairs of x and the number of types that were seen exactly x times.
 */
spectrum: Array<[number, number]>, tail: CensoredTail | null, units: number | null, 
/**
 * The slope of ln(types) against ln(size) along the accumulation curve. Only a sample of words has one.
 */
heaps_exponent?: number, notes: Array<Message>, question: SamplingModel, 
/**
 * A point for each t, in the order requested.
 */
methods: { [key in Method]?: Array<Point> }, 
/**
 * The forecast and the LP for more of the same mix, if an analysis uses them and `question` is another.
 */
same_mix?: { [key in Method]?: Array<Point> }, };

/**
 * The assumption about how further data is sampled.
 */
export type SamplingModel = "goes-on" | "same-mix";

/**
 * One ASCII character, or a name. The intersection keeps the names in editor completions.
 */
export type Separator = "tab" | "space" | "comma" | "semicolon" | "pipe" | "none" | (string & {});

/**
 * The settings of the methods.
 */
export type SettingOptions = { 
/**
 * K, the number of rows of the spectrum to use.
 */
terms?: number, 
/**
 * γ, the standard deviations that the LP allows each row.
 */
gamma?: number, 
/**
 * μ, the QP's penalty weight on the rows' residuals.
 */
mu?: number, 
/**
 * Whether the data continues in order, or is sampled at random from the same population.
 */
question?: SamplingModel, 
/**
 * The random seed of the back-test, cross-validation and the intervals of diversity.
 */
seed?: number, };

/**
 * The quantity that is held fixed when diversity is estimated or compared.
 */
export type Standardization = "size" | "coverage";

export type StandardizedSample = { name: string, richness: Array<Richness>, } & ({ "status": "ok" } & HillNumbers | { "status": "undefined", reason: string, });

/**
 * A function of the counts m_x that is tested.
 */
export type Statistic = "new" | "rare" | "slope";

/**
 * The result of cross-validating every candidate m.
 */
export type Tuning = { 
/**
 * The effort at which the candidates were evaluated.
 */
t: number, 
/**
 * The number of random splits.
 */
splits: number, 
/**
 * The mean n_1 of the subsamples.
 */
singletons: number, 
/**
 * The result for each candidate, in ascending order of m.
 */
trials: Array<TuningTrial>, };

/**
 * The result for one candidate m, averaged over the splits.
 */
export type TuningTrial = { 
/**
 * The multiplier m.
 */
multiple: number, 
/**
 * The mean width of the interval, in types.
 */
width: number, 
/**
 * The mean interval score, in types: the width plus the penalty for misses.
 */
score: number, };

export type Verdict = "met" | "reachable" | "uncertain" | "out-of-reach";
