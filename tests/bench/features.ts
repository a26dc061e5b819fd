// The benchmark cases: how each feature is invoked in the npm package, the command and the page, and the peer it is compared with.

import type { Site, View } from "../site.js";
import { type Input, JSON_LINES, PASSAGE, SITES, SPECTRA, TABLES, TEXTS, WORKBOOKS } from "./inputs.js";

export interface Peer {
  name: string;
  /** Returns a command line that processes the file at `path` and prints its own duration in seconds. */
  buildCommand: (path: string) => string[];
  /** Set if the peer would take hours or exhaust memory on the large input. */
  skipsLargeInput?: true;
}

export interface Feature {
  name: string;
  inputs: Input[];
  subcommand: string;
  options: Record<string, number | string | boolean | (number | string)[]>;
  /** The second positional argument: a label or another input file. */
  secondArgument?: string | Input;
  view?: View;
  prepare?: (site: Site) => Promise<void>;
  peer?: Peer;
}

function createRPeer(name: string, setupCode: string, timedCode: string): Peer {
  const program = `suppressMessages(library(${name})); path <- commandArgs(TRUE); ${setupCode}; set.seed(1); cat(system.time(${timedCode})[["elapsed"]])`;
  return { name, buildCommand: (path) => [process.env.RSCRIPT!, "-e", program, path] };
}

function createPythonPeer(name: string): Peer {
  return { name, buildCommand: (path) => [process.env.PYTHON!, "tests/bench/peers.py", name.toLowerCase(), path] };
}

const READ_SPECTRUM_CODE = 'n <- read.table(path, header = TRUE, comment.char = ">")';
const EFFORTS = Array.from({ length: 40 }, (_, step) => 10 ** (step / 10 - 1));
const PRESEQR = createRPeer("preseqR", READ_SPECTRUM_CODE, `with(ds.rSAC.bootstrap(n), { r <- 1 + c(${EFFORTS.join()}); c(f(r), lb(r), ub(r)) })`);
const ZIPFR = createRPeer("zipfR", READ_SPECTRUM_CODE, 'lnre("fzm", spc(m = n[, 1], Vm = n[, 2]), exact = FALSE)');
const INEXT = createRPeer("iNEXT", READ_SPECTRUM_CODE, "iNEXT(as.numeric(rep(n[, 1], n[, 2])), q = c(0, 1, 2))");
const INEXT_SITES = createRPeer("iNEXT", "n <- read.csv(path, row.names = 1)", '{ iNEXT(n, q = c(0, 1, 2)); estimateD(n, base = "coverage") }');

const createSpectrumFeature = (name: string, subcommand: string, options: Feature["options"], overrides: Partial<Feature>): Feature => ({
  name,
  inputs: SPECTRA,
  subcommand,
  options,
  ...overrides,
});

const createParsingFeature = (name: string, inputs: Input[], peer: string): Feature => ({
  name,
  inputs,
  subcommand: "estimate",
  options: { t: 1, methods: "forecast" },
  peer: createPythonPeer(peer),
});

export const FEATURES: Feature[] = [
  createSpectrumFeature("Forecast and bounds", "estimate", { t: EFFORTS, methods: ["forecast", "euler", "lp"] }, { peer: PRESEQR }),
  createSpectrumFeature("All methods", "estimate", { t: 1 }, { view: "Side by side" }),
  createSpectrumFeature("Check", "check", {}, { view: "Check" }),
  createSpectrumFeature("Plan", "plan", { new: 100 }, { view: "Plan" }),
  createSpectrumFeature("Diversity", "diversity", {}, { view: "Diversity", peer: { ...INEXT, skipsLargeInput: true } }),
  createSpectrumFeature("Sites compared", "diversity", {}, { inputs: SITES, view: "Diversity", peer: { ...INEXT_SITES, skipsLargeInput: true } }),
  createSpectrumFeature("Model", "model", {}, { view: "Model", peer: ZIPFR }),
  createSpectrumFeature("Bounds", "bounds", {}, { view: "Bounds" }),
  createSpectrumFeature("Repeats", "repeats", {}, { view: "Repeats" }),
  {
    name: "Look up",
    inputs: TEXTS,
    subcommand: "lookup",
    options: {},
    secondArgument: "the",
    view: "Repeats",
    prepare: (site) => site.page.getByLabel("Word or label").fill("the"),
  },
  {
    name: "Authorship",
    inputs: TEXTS,
    subcommand: "compare",
    options: {},
    secondArgument: PASSAGE,
    view: "Authorship",
    prepare: (site) => site.page.getByTestId("new-file-input").setInputFiles(PASSAGE.ensureFile()),
  },
  createParsingFeature("Text", TEXTS, "Counter"),
  createParsingFeature("CSV", TABLES, "DuckDB"),
  createParsingFeature("JSON Lines", JSON_LINES, "DuckDB"),
  createParsingFeature("Workbook", WORKBOOKS, "openpyxl"),
];
