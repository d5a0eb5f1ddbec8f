import type { IOutput } from "@jupyterlab/nbformat";

export type Verdict = "right" | "wrong" | "open";

/** Written by `widgets/feedback/verdict.py`. `code` is a right function with all that it needs. */
export function verdictIn(outputs: IOutput[]): { state: Verdict; code?: string } | undefined {
  const noted = outputs.map(({ metadata }) => (metadata as { lifelab?: never })?.lifelab);
  // Version 1 of a lesson has only the verdict's HTML.
  const isShown = (state: Verdict) => JSON.stringify(outputs).includes(`result lifelab-${state}`);
  const migrated = () => (["right", "wrong"] as const).filter(isShown).map((state) => ({ state }));
  return noted.find(Boolean) ?? migrated()[0];
}
