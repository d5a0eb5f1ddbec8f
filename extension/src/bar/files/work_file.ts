/** All of a pupil's work as one file: a ZIP of the working folder, with a manifest. */

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import { fill, type Words } from "../words";

export interface WorkEntry {
  path: string;
  modified: string;
  bytes: Uint8Array;
}

const FORMAT = 1;
const MANIFEST = "lifelab-work.json";
const MAX_MEGABYTES = 100; // packed, and unpacked
const MAX_FILES = 2000;

export function pack(entries: WorkEntry[], words: Words): Uint8Array<ArrayBuffer> {
  refuseTooMuch(
    entries.length,
    entries.reduce((sum, { bytes }) => sum + bytes.length, 0),
    words,
  );
  const modified = Object.fromEntries(entries.map((entry) => [entry.path, entry.modified]));
  const files = Object.fromEntries(entries.map((entry) => [entry.path, entry.bytes]));
  const manifest = strToU8(JSON.stringify({ format: FORMAT, modified }, null, 1));
  return new Uint8Array(zipSync({ ...files, [MANIFEST]: manifest }));
}

/** The whole file is checked here, before anything is written. */
export async function unpack(file: Blob, words: Words): Promise<WorkEntry[]> {
  refuseTooMuch(0, file.size, words);
  const packed = new Uint8Array(await file.arrayBuffer());
  const orForeign = <Result>(read: () => Result): Result => {
    try {
      return read();
    } catch {
      throw new Error(words.noWorkFile);
    }
  };
  const sizes: number[] = [];
  orForeign(() => unzipSync(packed, { filter: (entry) => sizes.push(entry.originalSize) < 0 }));
  refuseTooMuch(
    sizes.length - 1,
    sizes.reduce((sum, size) => sum + size, 0),
    words,
  );

  const files = orForeign(() => unzipSync(packed));
  const { format, modified } = orForeign(() => ({
    ...(JSON.parse(strFromU8(files[MANIFEST] ?? new Uint8Array())) as Record<string, unknown>),
  }));
  if (typeof format === "number" && format > FORMAT) throw new Error(words.newerWorkFile);
  if (format !== FORMAT || !(modified instanceof Object)) throw new Error(words.noWorkFile);
  return Object.entries(modified).map(([path, time]) => {
    const bytes = files[path];
    const staysInside = path.split("/").every((part) => /^[^.\\:][^\\:]*$/.test(part));
    if (!(bytes instanceof Uint8Array) || !staysInside) throw new Error(words.noWorkFile);
    return { path, modified: String(time), bytes };
  });
}

export function refuseTooMuch(files: number, bytes: number, words: Words): void {
  if (files > MAX_FILES || bytes > MAX_MEGABYTES * 1e6) {
    throw new Error(fill(words.tooLarge, MAX_MEGABYTES, MAX_FILES));
  }
}
