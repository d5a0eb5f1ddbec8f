/** On the site, the browser holds the only copy of a pupil's work. */

import { button, notice } from "../controls";
import type { Words } from "../words";

/** Every browser on an iPad is Safari inside, and says so here. */
export const IS_SAFARI = navigator.vendor.startsWith("Apple");
const WARNED = "lifelab-warned-of-safari";

/** Ask the browser to keep the storage when space is short. Plain HTTP and WebKitGTK cannot. */
export function askForLastingStorage(): void {
  if ("storage" in navigator) void navigator.storage.persist();
}

/** Shown in each visit until it is acknowledged. */
export function safariWarning(words: Words): HTMLElement[] {
  if (!IS_SAFARI || sessionStorage.getItem(WARNED)) return [];
  const acknowledge = () => {
    sessionStorage.setItem(WARNED, "yes");
    document.querySelectorAll(".lifelab-safari").forEach((warning) => warning.remove());
  };
  const warning = notice(words.safari, button(words.understood, acknowledge));
  warning.classList.add("lifelab-safari");
  return [warning];
}
