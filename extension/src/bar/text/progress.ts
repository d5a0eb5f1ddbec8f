/** The file of solved exercises, which `exercises/progress.py` writes. */

export const PROGRESS = "lifelab-progress.json";

/** Null unless all are progress files of format 1. */
export function solvedInEither(...contents: unknown[]): unknown[] | null {
  const lists = contents.map((content) => {
    const { format, solved } = (content ?? {}) as Record<string, unknown>;
    return format === 1 && Array.isArray(solved) ? (solved as unknown[]) : null;
  });
  return lists.includes(null) ? null : [...new Set(lists.flat())].sort();
}
