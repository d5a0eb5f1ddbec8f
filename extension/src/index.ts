import { plugins as bar } from "./bar";
import { puzzles } from "./puzzle";
import { executor, opening } from "./running";

export default [executor, opening, puzzles, ...bar];
