// Starts Python in a worker. JupyterLite's kernel loads this module in place of pyodide.mjs.
import { gunzip, install } from "./loader.mjs";
import { loadPyodide as load } from "./pyodide.mjs";

// All that a lesson imports and that needs no front end yet: ipycanvas opens a comm when it loads.
const WARM_UP = `
    import gc
    gc.disable()
    import pyodide_kernel, numpy.ma, numpy.random, ipywidgets, anywidget, markdown_it
    import lifelab.game.state.exchange, lifelab.game.view.painting, lifelab.widgets.feedback.course_map
    lifelab.language._("")  # reads the pupil's catalogue
    gc.freeze()
    gc.enable()
    pyodide_kernel.ipython_shell.Completer.use_jedi = False  # it would take seconds to load
`;

let started;

/** Begin before the kernel asks. The pupil's files, which are slow to search, are not there yet. */
export function start(env) {
  return (started ??= boot(env));
}

export async function loadPyodide({ env, stdout, stderr }) {
  const pyodide = await start(env);
  pyodide.setStdout({ batched: stdout });
  pyodide.setStderr({ batched: stderr });
  return pyodide;
}

async function boot(env) {
  const indexURL = new URL(".", import.meta.url).href;
  const [pyodide, packages] = await Promise.all([
    load({ indexURL, env }),
    Promise.all(["libraries.bin", "lifelab.bin"].map((name) => download(indexURL + name))),
  ]);
  for (const tar of packages) install(pyodide.FS, tar);
  await pyodide.runPythonAsync(WARM_UP);
  return pyodide;
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return gunzip(response.body);
}
