/** A worksheet on its way from a link or a file, over the landing page, to the app. */

import type { INotebookContent } from "@jupyterlab/nbformat";

export const LINK_PREFIX = "#w1="; // written by lifelab/classroom/forms/link.py
const MAX_BYTES = 2 * 2 ** 20;
const KEY = "lifelab-worksheet";

export interface Worksheet {
  name: string;
  language: "de" | "ru";
  notebook: INotebookContent;
}

export async function fromLink(hash: string): Promise<Worksheet> {
  // A chat or a mail program may add the sentence's full stop.
  const data = /^[\w-]*/.exec(hash.slice(LINK_PREFIX.length))![0];
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  const content = await readJson(packed.stream().pipeThrough(new DecompressionStream("deflate")));
  return asWorksheet(...(content as [string, INotebookContent]));
}

export async function fromFile(file: File): Promise<Worksheet> {
  const name = file.name.replace(/( ?\(\d+\))?(\.ipynb)?(\.json|\.txt)?$/i, ""); // as downloaded
  return asWorksheet(name, (await readJson(file.stream())) as INotebookContent);
}

async function readJson(bytes: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<unknown> {
  const [reader, parts] = [bytes.getReader(), [] as BlobPart[]];
  for (let size = 0; size <= MAX_BYTES;) {
    const { value } = await reader.read();
    if (!value) return JSON.parse(await new Blob(parts).text());
    parts.push(value);
    size += value.length;
  }
  throw new RangeError("too large");
}

/** Outputs, widget state and a signature stay behind: each could run code before a click. */
function asWorksheet(name: string, content: INotebookContent): Worksheet {
  const { kernelspec, lifelab_worksheet } = content.metadata;
  if (!lifelab_worksheet) throw new TypeError("no worksheet");
  const cells = content.cells.map((cell) => ({
    ...cell,
    metadata: { ...cell.metadata, trusted: false },
    ...(cell.cell_type === "code" && { outputs: [], execution_count: null }),
  }));
  const code = cells.flatMap(({ source }) => source).join("\n");
  return {
    name: `${name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 50) || "worksheet"}.ipynb`,
    language: /set_language\(["']ru/.test(code) ? "ru" : "de",
    notebook: { ...content, cells, metadata: { kernelspec, lifelab_worksheet } },
  };
}

export function sendToApp(worksheet: Worksheet): void {
  sessionStorage.setItem(KEY, JSON.stringify(worksheet));
}

export function takeWorksheet(): Worksheet | null {
  const worksheet = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Worksheet | null;
  sessionStorage.removeItem(KEY);
  return worksheet;
}
