// Validates the data of a call, and classifies it as bytes, counts or labels.

import type { Input, InputContent } from "./generated.js";

/** One input: the text or the bytes of a file, a count for each type, a label for each individual, or labels with their counts. */
export type Data =
  | string
  | Uint8Array
  | ArrayBuffer
  | Blob
  | readonly number[]
  | Uint16Array
  | Uint32Array
  | Int32Array
  | Float64Array
  | readonly string[]
  | ReadonlyMap<string, number>
  | { readonly [label: string]: number };

/** Several inputs, by name. */
export type Samples = ReadonlyMap<string, Data> | { readonly [name: string]: Data };

/** Returns `undefined` for anything but a map or a plain object. */
function listEntries(data: unknown): [string, unknown][] | undefined {
  if (data instanceof Map) return [...(data as Map<unknown, unknown>)].map(([key, value]) => [String(key), value]);
  return Object.prototype.toString.call(data) === "[object Object]" ? Object.entries(data as object) : undefined;
}

function validateCount(count: unknown, key: string | number): number {
  if (typeof count === "number" && Number.isSafeInteger(count) && count >= 0) return count;
  throw new TypeError(`A count must be a whole number from 0, but at ${JSON.stringify(key)} there is the ${typeof count} ${String(count)}.`);
}

function validateLabel(label: unknown, index: number): string {
  if (typeof label === "string") return label;
  throw new TypeError(`A label must be a string, but at ${index} there is ${String(label)}.`);
}

async function convertContent(data: unknown): Promise<InputContent> {
  if (typeof data === "string") return { bytes: new TextEncoder().encode(data) };
  if (data instanceof Blob) data = await data.arrayBuffer();
  if (data instanceof ArrayBuffer) data = new Uint8Array(data);
  if (data instanceof Uint8Array) return { bytes: data };
  if (Array.isArray(data) || ArrayBuffer.isView(data)) {
    // `Array.from` turns a hole into `undefined`, which `map` would skip.
    const items = Array.from(data as ArrayLike<unknown>);
    return typeof items[0] === "string" ? { labels: items.map(validateLabel) } : { counts: new Float64Array(items.map(validateCount)) };
  }
  const entries = listEntries(data);
  if (entries) return { labeledCounts: entries.map(([label, count]) => [label, validateCount(count, label)]) };
  throw new TypeError("The data must be text, bytes, an array of counts or of labels, or labels with their counts.");
}

export async function convertInput(name: string, data: unknown): Promise<Input> {
  return { name, content: await convertContent(data) };
}

export function convertInputs(data: Data | Samples): Promise<Input[]> {
  const entries = listEntries(data);
  // A numeric string is a mistyped count, not a sample.
  const isSample = (value: unknown): boolean => typeof value === "object" || (typeof value === "string" && Number.isNaN(Number(value)));
  const hasSamples = entries?.length && entries.every(([, value]) => isSample(value));
  return Promise.all(hasSamples ? entries.map(([name, sample]) => convertInput(name, sample)) : [convertInput("data", data)]);
}
