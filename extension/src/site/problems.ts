/** What can go wrong on the site's pages. Each page holds the words, hidden, in both languages. */

export type Problem = "insecure" | "blocked" | "offline" | "missing" | "bad-link" | "bad-file";

/** Show one problem in place of any other, and return its words. */
export function show(problem: Problem): string {
  for (const each of document.querySelectorAll<HTMLElement>("[data-problem]")) {
    each.hidden = each.dataset.problem !== problem;
  }
  return document.querySelector(`[data-problem=${problem}] p`)?.textContent ?? "";
}

/** In a frame on another site, storage may be blocked. JupyterLite would load for ever. */
export function canStore(): boolean {
  try {
    return localStorage.length + sessionStorage.length >= 0;
  } catch {
    show("blocked");
    return false;
  }
}
