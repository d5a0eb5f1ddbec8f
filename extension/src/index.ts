import { plugins as bar } from "./bar";
import { puzzles } from "./puzzle";
import { executor, opening } from "./running";
import { shuffle } from "./shuffle";
import { site } from "./site";
import { plugins as saving } from "./saving/plugins";

export default [executor, opening, puzzles, shuffle, ...saving, site, ...bar];
