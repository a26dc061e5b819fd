// Each function is the subcommand of that name.

import { convertInput, convertInputs, type Data, type Samples } from "./data.js";
import { callEngine } from "./engine.js";
import type { Call, Input, Rate, RateOptions } from "./generated.js";
import type { AddedField, CheckOptions, CompareOptions, DiversityOptions, EffortOptions, EstimateOptions, Options, PlanOptions, Report } from "./types.js";
import { computeRate, runCall } from "./unseen-worker.js";

export type { Data, Samples } from "./data.js";
export type * from "./generated.js";
export type * from "./types.js";

function runAnalysis<Added>(call: Call, inputs: Input[], options: object): Promise<Report<Added>> {
  return callEngine(options, (entries) => runCall(call, inputs, entries));
}

/** Forecasts and bounds the new types in t times as much data again. */
export async function estimate(data: Data | Samples, options: EstimateOptions = {}): Promise<Report> {
  return runAnalysis("estimate", await convertInputs(data), options);
}

/** Finds the effort that a target needs. */
export async function plan(data: Data | Samples, options: PlanOptions): Promise<Report<AddedField<"plan">>> {
  return runAnalysis("plan", await convertInputs(data), options);
}

/** Gives coverage, Hill numbers and richness estimators, and compares samples at equal size or coverage. */
export async function diversity(data: Data | Samples, options: DiversityOptions = {}): Promise<Report<AddedField<"diversity">>> {
  return runAnalysis("diversity", await convertInputs(data), options);
}

/** Gives each sample's spectrum, totals and notes, with no estimate. */
export async function read(data: Data | Samples, options: Options = {}): Promise<Report> {
  return runAnalysis("read", await convertInputs(data), options);
}

/** Tests the methods on the data, by predicting all of it from a part. */
export async function check(data: Data | Samples, options: CheckOptions = {}): Promise<Report<AddedField<"check">>> {
  return runAnalysis("check", await convertInputs(data), options);
}

/** Gives the fitted models, and the populations at the LP's bounds. */
export async function model(data: Data | Samples, options: EffortOptions = {}): Promise<Report<AddedField<"model">>> {
  return runAnalysis("model", await convertInputs(data), options);
}

/** Explains the LP and the QP. */
export async function bounds(data: Data | Samples, options: EffortOptions = {}): Promise<Report<AddedField<"bounds">>> {
  return runAnalysis("bounds", await convertInputs(data), options);
}

/** Tabulates the types seen a times so far and b times next. */
export async function repeats(data: Data | Samples, options: EffortOptions = {}): Promise<Report<AddedField<"repeats">>> {
  return runAnalysis("repeats", await convertInputs(data), options);
}

/** Gives the rate of one label in the data. */
export async function lookup(data: Data, label: string, options: EffortOptions = {}): Promise<Report<AddedField<"rate">>> {
  return runAnalysis({ lookup: String(label) }, [await convertInput("data", data)], options);
}

/** Gives one type's rate from its counts over intervals. */
export async function rate(counts: readonly number[], options: RateOptions = {}): Promise<Report & { rate: Rate }> {
  return callEngine(options, (entries) => computeRate(Array.from(counts, String), entries));
}

/** Tests whether a new sample uses rare types as the data does. A number stands for a sample of that size. */
export async function compare(data: Data, sample: Data | number, options: CompareOptions = {}): Promise<Report<AddedField<"comparison">>> {
  const reference = await convertInput("data", data);
  const call = typeof sample === "number" ? { compareSize: sample } : { compare: await convertInput("new sample", sample) };
  return runAnalysis(call, [reference], options);
}
