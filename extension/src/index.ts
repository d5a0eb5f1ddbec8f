import { arrival } from "./arrival";
import { plugins as bar } from "./bar";
import { freshPages } from "./freshPages";
import { puzzles } from "./puzzle";
import { executor, opening } from "./running";

export default [executor, opening, puzzles, arrival, freshPages, ...bar];
