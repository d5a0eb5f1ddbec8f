// Starts Python in a worker. JupyterLite's kernel loads this module in place of pyodide.mjs.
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
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const bytes of packages) unpack(bytes, pyodide.FS, folder);
  await pyodide.runPythonAsync(WARM_UP);
  return pyodide;
}

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** A line of JSON with each file's name and size, and then the files. */
function unpack(bytes, FS, folder) {
  let offset = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  for (const [name, size] of sizes) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(offset, (offset += size)), { canOwn: true });
  }
}
