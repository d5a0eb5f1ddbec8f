/** Keeping what a pupil wrote in view when a skeleton takes its place. */

/** Whether the code is still the starter, or only headers and `...`. */
export function isBlank(source: string, starter = ""): boolean {
  const given = starter.split("\n").map((line) => line.trim());
  const isEmpty = (line: string) => /^(def \w+\(.*\):|\.\.\.|pass|)$/.test(line);
  const lines = source.split("\n").map((line) => line.trim());
  return lines.join() === given.join() || lines.every(isEmpty);
}

function asComment(heading: string, code: string): string {
  return [heading, ...code.trimEnd().split("\n")].map((line) => `# ${line}`.trimEnd()).join("\n");
}

/** The skeleton, and below it the pupil's attempt as a comment. */
export function withSkeleton(source: string, starter: string, code: string, heading: string) {
  const skeleton = code.trimEnd();
  if (source.startsWith(skeleton)) return source;
  return isBlank(source, starter) ? skeleton : `${skeleton}\n\n\n${asComment(heading, source)}`;
}
