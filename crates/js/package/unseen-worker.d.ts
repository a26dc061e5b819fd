// What wasm-bindgen generates for `src/bin/unseen-worker.rs`.

import type { Call, Input } from "./generated.js";

export default function initialize(source: { module_or_path: Uint8Array }): Promise<unknown>;
export function runCall(call: Call, inputs: Input[], options: [string, unknown][]): string;
export function computeRate(counts: string[], options: [string, unknown][]): string;
