// The options and the result of each function, composed from the generated types. docs/command.md explains the fields.

import type * as Generated from "./generated.js";

export type Options = Generated.ReadingOptions & Generated.SettingOptions;
export type CheckOptions = Options & Generated.MethodParameters;
export type EstimateOptions = CheckOptions & Generated.EffortListParameters;
export type EffortOptions = Options & Generated.EffortParameters;
export type PlanOptions = Options & Generated.PlanParameters & ({ new: number } | { total: number } | { coverage: number } | { yield: number });
export type DiversityOptions = Options & Generated.DiversityParameters;
export type CompareOptions = Options & Generated.CompareParameters;

/** The field `Key` that a function adds to each sample. */
export type AddedField<Key extends string> = Extract<Generated.Analysis, Record<Key, unknown>>;

/** The command's JSON. Fields may be added. */
export type Report<Added = unknown> = Omit<Generated.Document, "samples"> & { samples: (Generated.Sample & Added)[] };
