// Benchmark inputs from seeded generators. None of them was used to tune a method or a parser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { generateSpectrum, createUniformGenerator } from "../random.js";

const OUTPUT_DIRECTORY = "target/bench";

export interface Input {
  name: string;
  /** Writes the file if it does not exist, and returns its path. */
  ensureFile: () => string;
}

function createInput(name: string, fileName: string, write: (path: string) => void): Input {
  const ensureFile = (): string => {
    mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
    if (!existsSync(`${OUTPUT_DIRECTORY}/${fileName}`)) write(`${OUTPUT_DIRECTORY}/${fileName}`);
    return `${OUTPUT_DIRECTORY}/${fileName}`;
  };
  return { name, ensureFile };
}

function createTextInput(name: string, fileName: string, generateText: () => string): Input {
  return createInput(name, fileName, (path) => writeFileSync(path, generateText()));
}

/** Returns a generator of words with Zipf-like frequencies over `typeCount` types. Rarer words are longer. */
function createWordGenerator(typeCount: number, seed: number): () => string {
  const random = createUniformGenerator(seed);
  const formatWord = (rank: number): string => (rank ** 2).toString(16).replace(/\d/g, (digit) => "toinshrlum"[Number(digit)]);
  const vocabulary = Array.from({ length: typeCount }, (_, rank) => formatWord(rank));
  return () => vocabulary[Math.floor(typeCount ** random())];
}

function generateLines(lineCount: number, formatLine: (row: number) => string): string {
  return Array.from({ length: lineCount }, (_, row) => `${formatLine(row)}\n`).join("");
}

function generateProse(wordCount: number, seed: number): string {
  const drawWord = createWordGenerator(1e6, seed);
  return generateLines(wordCount / 10, () => `The ${Array.from({ length: 9 }, drawWord).join(" ")}.`);
}

function generateRecords(rowCount: number, formatLine: (site: string, label: string, count: number) => string): string {
  const drawWord = createWordGenerator(200_000, 5);
  return generateLines(rowCount, (row) => formatLine(`site${row % 499}`, `Genus ${drawWord()}`, 1 + (row % 7)));
}

function generateTable(rowCount: number): string {
  return `site,label,count\n${generateRecords(rowCount, (...cells) => cells.join())}`;
}

/** Returns a species-by-site CSV matrix of log-normal abundances, thinned at each site. */
function generateMatrix(speciesCount: number, siteCount: number): string {
  const random = createUniformGenerator(siteCount);
  const generateRow = (index: number): string => {
    const mean = Math.exp(3.5 * (random() + random() + random()) - 6);
    return [`sp${index}`, ...Array.from({ length: siteCount }, () => Math.floor(-mean * Math.log(random()) + random()))].join();
  };
  return `species,${Array.from({ length: siteCount }, (_, index) => `site${index}`).join()}\n${generateLines(speciesCount, generateRow)}`;
}

function createWorkbookInput(name: string, rowCount: number): Input {
  const source = createTextInput("", `${rowCount}.csv`, () => generateTable(rowCount));
  return createInput(name, `${rowCount}.xlsx`, (path) =>
    execFileSync(process.env.PYTHON!, ["tests/bench/peers.py", "to_workbook", source.ensureFile(), path]),
  );
}

const formatJsonRecord = (site: string, label: string, count: number): string => JSON.stringify({ site, label, count });

export const SPECTRA = [
  createTextInput("300 types", "small.tsv", () => generateSpectrum(300, 2.1, createUniformGenerator(2027))),
  createTextInput("40 million types", "large.tsv", () => generateSpectrum(4e7, 2.3, createUniformGenerator(2028))),
];
export const SITES = [
  createTextInput("3 sites", "3.csv", () => generateMatrix(150, 3)),
  createTextInput("100 sites", "100.csv", () => generateMatrix(2000, 100)),
];
export const TEXTS = [
  createTextInput("10,000 words", "small.txt", () => generateProse(1e4, 1)),
  createTextInput("16 million words", "large.txt", () => generateProse(16e6, 2)),
];
export const PASSAGE = createTextInput("", "passage.txt", () => generateProse(2000, 3));
export const TABLES = [
  createTextInput("1,000 rows", "small.csv", () => generateTable(1000)),
  createTextInput("4 million rows", "large.csv", () => generateTable(4e6)),
];
export const JSON_LINES = [
  createTextInput("1,000 rows", "small.jsonl", () => generateRecords(1000, formatJsonRecord)),
  createTextInput("1 million rows", "large.jsonl", () => generateRecords(1e6, formatJsonRecord)),
];
export const WORKBOOKS = [createWorkbookInput("1,000 rows", 1000), createWorkbookInput("200,000 rows", 200_000)];
