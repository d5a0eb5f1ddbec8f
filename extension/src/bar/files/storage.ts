/** On the site, the browser holds the only copy of a pupil's work. */

import type { NotebookPanel } from "@jupyterlab/notebook";

import { say } from "../../notice";
import type { Words } from "../words";

/** Every browser on an iPad is Safari inside, and says so here. */
export const IS_SAFARI = navigator.vendor.startsWith("Apple");
const WARNED = "lifelab-warned-of-safari";

/** Ask the browser to keep the storage. Safari may not, which is said once in each visit. */
export function guardStorage(panel: NotebookPanel, words: Words): void {
  if ("storage" in navigator) void navigator.storage.persist(); // plain HTTP has none
  if (!IS_SAFARI || sessionStorage.getItem(WARNED)) return;
  say(panel, "safari", words.safari, words.understood, () => {
    sessionStorage.setItem(WARNED, "yes");
    say(panel, "safari");
  });
}
