/** A worksheet on its way from a link or a file, over the landing page, to the app. */

import type { INotebookContent } from "@jupyterlab/nbformat";

export const LINK_PREFIX = "#w1="; // written by lifelab/classroom/forms/link.py
const [MAX_LINK_LETTERS, MAX_FILE_BYTES] = [200_000, 2 * 2 ** 20];
const KEY = "lifelab-worksheet";

export type Worksheet = { path: string; notebook: INotebookContent };

export async function fromLink(hash: string): Promise<Worksheet> {
  // A chat or a mail program may add the sentence's full stop.
  const data = /^[\w-]*/.exec(hash.slice(LINK_PREFIX.length))![0];
  if (data.length > MAX_LINK_LETTERS) throw new RangeError("too long");
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
  const content = new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")));
  return asWorksheet(...((await content.json()) as [string, INotebookContent]));
}

export async function fromFile(file: File): Promise<Worksheet> {
  const name = file.name.replace(/( ?\(\d+\))?(\.ipynb)?(\.json|\.txt)?$/i, ""); // as downloaded
  if (file.size > MAX_FILE_BYTES) throw new RangeError("too large");
  return asWorksheet(name, JSON.parse(await file.text()) as INotebookContent);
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
  const language = /set_language\(["']ru/.test(code) ? "ru" : "de";
  const stem = (name.match(/[\p{L}\p{N}]+/gu) ?? ["worksheet"]).join("-").slice(0, 50);
  const notebook = { ...content, cells, metadata: { kernelspec, lifelab_worksheet } };
  return { path: `${language}/${stem}.ipynb`, notebook };
}

export function sendToApp(worksheet: Worksheet): void {
  sessionStorage.setItem(KEY, JSON.stringify(worksheet));
}

export function takeWorksheet(): Worksheet | null {
  const worksheet = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Worksheet | null;
  sessionStorage.removeItem(KEY);
  return worksheet;
}
