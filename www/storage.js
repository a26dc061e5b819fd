// Keeps records and small files in `sessionStorage`, which the browser clears with the tab, for `src/storage.rs`.

import { RELEASE_URL } from "./download.js";

/** The quota is about 5 million characters, and base64 adds a third. */
const MAX_FILE_BYTES = 3_000_000;
/** Items are evicted in the order of their names: files before records, and the oldest first. */
const [FILE_PREFIX, RECORD_PREFIX] = ["unseen:file:", "unseen:record:"];

/** @typedef {{ record: string, fileItems: string[], release: string }} RecordItem */

/** @type {WeakMap<Blob, string>} */
const itemNames = new WeakMap();

/**
 * Writes an item, evicting those that sort before it until it fits.
 * @param {string} name
 * @param {string} value
 */
function writeItem(name, value) {
  sessionStorage.removeItem(name);
  const evictable = Object.keys(sessionStorage).filter((other) => other >= FILE_PREFIX && other < name);
  for (const evicted of [...evictable.sort(), name]) {
    try {
      sessionStorage.setItem(name, value);
      return;
    } catch {
      sessionStorage.removeItem(evicted);
    }
  }
}

/**
 * Starts to store `file`, unless it is stored already, and returns the name of its item.
 * @param {Blob} file
 */
function saveFile(file) {
  const name = itemNames.get(file) ?? `${FILE_PREFIX}${Date.now()}-${Math.random()}`;
  itemNames.set(file, name);
  if (!(name in sessionStorage)) {
    const reader = new FileReader();
    reader.onload = () => writeItem(name, /** @type {string} */ (reader.result));
    reader.readAsDataURL(file);
  }
  return name;
}

/**
 * Returns the file in the item `name`, or `undefined` if it has been evicted.
 * @param {string} name
 */
function loadFile(name) {
  const dataUrl = sessionStorage.getItem(name);
  if (dataUrl === null) return undefined;
  const bytes = atob(dataUrl.slice(dataUrl.lastIndexOf(",") + 1));
  const file = new Blob([new Uint8Array(bytes.length).map((_, index) => bytes.charCodeAt(index))]);
  itemNames.set(file, name);
  return file;
}

/**
 * Stores `record`, and `files` if they are small enough. Throws if the browser blocks the storage.
 * @param {string} key Starts with the time of its creation.
 * @param {string} record
 * @param {Blob[]} files
 */
export function saveRecord(key, record, files) {
  const byteCount = files.reduce((sum, file) => sum + file.size, 0);
  /** @type {RecordItem} */
  const item = { record, fileItems: byteCount > MAX_FILE_BYTES ? [] : files.map(saveFile), release: RELEASE_URL };
  writeItem(RECORD_PREFIX + key, JSON.stringify(item));
}

/**
 * Returns what `saveRecord` stored, without any file that was evicted. Throws if the browser blocks the storage.
 * @param {string} key
 */
export function loadRecord(key) {
  const text = sessionStorage.getItem(RECORD_PREFIX + key);
  if (text === null) return undefined;
  /** @type {unknown} */
  const item = JSON.parse(text);
  const { record, fileItems, release } = /** @type {RecordItem} */ (item);
  return { record, files: fileItems.flatMap((name) => loadFile(name) ?? []), isOfThisRelease: release === RELEASE_URL };
}
