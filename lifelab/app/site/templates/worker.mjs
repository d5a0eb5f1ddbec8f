// JupyterLite's worker, with a Python that starts at once. spare.js gives its variables as the name.
import "./kernel.mjs";
import { start } from "./python.mjs";

postMessage("running");
start(JSON.parse(self.name));
