/** Whether a copy is untouched, and the shipped notebook that it was made from. */

import { URLExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";
import { ServerConnection } from "@jupyterlab/services";

import { ON_SITE } from "../../notebook";
import { digest } from "../../trust";
import { lessonOf, sourceOf } from "../metadata";
import { isNotebook } from "./folder";
import { UNVERSIONED } from "./unversioned";

/** Of the cells' text alone, since opening a lesson runs and saves it. As in `notebooks/build.py`. */
export function versionOf({ cells }: INotebookContent): string {
  const sources = cells.map(sourceOf).filter((source) => source.trim());
  return digest(sources.join("\0")).slice(0, 16);
}

/** Whether two notebooks have the same text and code. */
export function isSame(one: INotebookContent, other: INotebookContent | null): boolean {
  return other !== null && versionOf(one) === versionOf(other);
}

export function isUntouched(notebook: INotebookContent): boolean {
  const version = versionOf(notebook);
  return version === lessonOf(notebook).version || Object.values(UNVERSIONED).includes(version);
}

/** The path of the shipped lesson that a copy was made from, whatever the copy is called now. */
export function originOf(copy: INotebookContent): string | undefined {
  const { language, file } = lessonOf(copy);
  if (file) return `${language}/${file}`;
  const ids = copy.cells.map(({ id }) => (typeof id === "string" ? id : ""));
  const number = /^\d\d-/m.exec(ids.join("\n"))?.[0];
  return Object.keys(UNVERSIONED).find((path) => path.startsWith(`${language}/${number}`));
}

/** What is shipped for this path of the working folder. The site ships worksheets too. */
export async function shipped(path: string): Promise<INotebookContent | null> {
  const settings = ServerConnection.makeSettings();
  const folder = ON_SITE ? "files" : "lifelab/shipped";
  const url = URLExt.join(settings.baseUrl, folder, URLExt.encodeParts(path));
  try {
    const content: unknown = await (await ServerConnection.makeRequest(url, {}, settings)).json();
    return isNotebook(content) ? content : null;
  } catch {
    return null; // the answer was an error page, or the network is gone
  }
}
