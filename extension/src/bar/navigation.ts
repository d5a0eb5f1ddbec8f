/** Where the pupil is: the lesson's title, which lists all others, between its two neighbours. */

import { PageConfig, PathExt } from "@jupyterlab/coreutils";

import { type Action, button, menuButton } from "./controls";
import { isBareLesson, shipped } from "./files/folder";
import { chooseAndLoad } from "./files/load_work";
import type { Lesson } from "./lesson_bar";
import { contentOf, aboutOf } from "./metadata";
import { fill } from "./words";

type CourseEntry = { file: string; title: string };

/** As the launcher or the site's build has chosen them: see `lesson_index` in `app/lessons.py`. */
function lessonsIn(language: string): CourseEntry[] {
  const index = PageConfig.getOption("lifelabLessons") || "{}";
  return (JSON.parse(index) as Record<string, CourseEntry[]>)[language] ?? [];
}

export function navigation(lesson: Lesson): HTMLElement[] {
  const { panel, language, words } = lesson;
  const lessons = lessonsIn(language);
  const here = lessons.findIndex(({ file }) => file === aboutOf(contentOf(panel)).file);
  const entry = lessons[here];
  const name = PathExt.basename(panel.context.path, ".ipynb");
  // An older copy of a lesson must not pass for the lesson.
  const title = entry?.file === `${name}.ipynb` ? entry.title : name;
  const list = menuButton(title, () => destinations(lesson), "lifelab-title");
  list.title = words.allLessons;
  if (!entry) return [list];
  const step = (to: CourseEntry | undefined, sign: string, label: string) => {
    if (!to) return [];
    const made = button(sign, () => go(lesson, `${language}/${to.file}`), "lifelab-step");
    made.title = made.ariaLabel = `${label}: ${to.title}`;
    return [made];
  };
  return [
    ...step(lessons[here - 1], "‹", words.previous),
    list,
    ...step(lessons[here + 1], "›", words.next),
  ];
}

/** The lessons, then the worksheets and whatever else holds work. */
async function destinations(lesson: Lesson): Promise<Action[][]> {
  const { panel, folder, language, words } = lesson;
  const titles = new Map(lessonsIn(language).map((one) => [`${language}/${one.file}`, one.title]));
  const others = new Set(folder.tracker.filter(() => true).map(({ context }) => context.path));
  for (const directory of new Set([language, PathExt.dirname(panel.context.path)])) {
    for (const { path, type } of await folder.list(directory)) {
      if (type !== "notebook" || titles.has(path)) continue;
      const notebook = await folder.notebook(path);
      if (notebook && !(await isBareLesson(path, notebook))) others.add(path);
    }
  }
  const action = (path: string): Action => [
    titles.get(path) ?? PathExt.basename(path, ".ipynb"),
    () => go(lesson, path),
  ];
  const rest = [...others].filter((path) => !titles.has(path)).sort();
  const open: Action = [words.openFile, () => chooseAndLoad(lesson, words.openFile)];
  return [[...titles.keys()].map(action), [...rest.map(action), open]];
}

/** The other notebook takes this one's place, since each open one keeps a Python running. */
async function go({ panel, folder, words }: Lesson, path: string): Promise<void> {
  if (path === panel.context.path) return;
  if (!(await folder.has(path))) {
    const fresh = await shipped(path);
    if (!fresh) throw new Error(fill(words.missing, path));
    await folder.writeNotebook(path, fresh);
  }
  await folder.open(path);
  await folder.close(panel);
}
