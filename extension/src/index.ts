import { plugins as bar } from "./bar";

export default [...bar];
