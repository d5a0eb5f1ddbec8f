/** The lessons of the course, as the launcher or the site's build has chosen them. */

import { PageConfig } from "@jupyterlab/coreutils";

export interface CourseEntry {
  file: string;
  title: string;
  exercises: string[];
}

/** In their order. `lesson_index` in `app/lessons.py` writes them. */
export function lessonsIn(language: string): CourseEntry[] {
  const index = PageConfig.getOption("lifelabLessons") || "{}";
  return (JSON.parse(index) as Record<string, CourseEntry[]>)[language] ?? [];
}
