/** The pupils who share this browser, each with a storage of their own. One works at a time. */

export interface Pupil {
  name: string;
  /** The name of the IndexedDB database with the pupil's files, settings and open tabs. */
  storage: string;
}

interface Register {
  format: 1;
  pupils: Pupil[];
  /** The storage of the pupil who is at the device. */
  current?: string;
}

declare global {
  interface Window {
    /** Set on a pupil's page of the site, whose script runs before the app. */
    lifelabPupil?: Promise<Pupil>;
  }
}

/** The site's folder, seen from the app's page. Sites on one host share no work. */
export const SITE = new URL("..", location.href);
export const storageOf = (owner: string) => `lifelab ${SITE.pathname} ${owner}`;
/** JupyterLite's default, which holds the work from before pupils had names. */
export const UNNAMED_STORAGE = `JupyterLite Storage - ${SITE.pathname}`;
const KEY = `lifelab-pupils ${SITE.pathname}`;

export function register(): Register {
  return JSON.parse(localStorage.getItem(KEY) ?? '{"format": 1, "pupils": []}') as Register;
}

/** The storage with work that no pupil has called theirs yet, if there is one. */
export async function unclaimedStorage(): Promise<string | undefined> {
  if (register().pupils.some(({ storage }) => storage === UNNAMED_STORAGE)) return;
  return (await indexedDB.databases()).find(({ name }) => name === UNNAMED_STORAGE)?.name;
}

export function takeTurn(pupil: Pupil): Pupil {
  const others = register().pupils.filter(({ storage }) => storage !== pupil.storage);
  const pupils = [...others, pupil].sort((one, other) => one.name.localeCompare(other.name));
  localStorage.setItem(KEY, JSON.stringify({ format: 1, pupils, current: pupil.storage }));
  // A tab that was left open must not show one pupil's work to the next.
  const check = () => register().current === pupil.storage || location.replace(SITE);
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, check);
  return pupil;
}

export function handOn(): void {
  localStorage.setItem(KEY, JSON.stringify({ ...register(), current: undefined }));
  location.replace(SITE);
}
