// JupyterLite's worker, with a Python that starts at once. The page gives its variables as the name.
import "./kernel.mjs";
import { start } from "./python.mjs";

postMessage("running");
start(JSON.parse(self.name)).catch((error) => {
  console.error(error);
  postMessage("failed");
});
