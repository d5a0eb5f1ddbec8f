// Starts Python in a worker. JupyterLite's kernel loads this module in place of pyodide.mjs.
import { gunzip, install, startPython } from "./loader.mjs";
import createModule from "./pyodide.asm.mjs";
import { loadPyodide as load } from "./pyodide.mjs";

const indexURL = new URL(".", import.meta.url).href;
const PACKS = ["libraries.bin", "lifelab.bin"];
const TEACHERS_PACKS = ["classroom-libraries.bin", "classroom.bin"];
const SET_UP = `
    import os, lifelab.language, pyodide_kernel
    pyodide_kernel.ipython_shell.Completer.use_jedi = False  # it would take seconds to load
    lifelab.language.switch_language(os.environ["LIFELAB_LANGUAGE"])
`;

let started;

// The interpreter is stored gzipped.
const fetchPlain = fetch;
self.fetch = async (url, options) => {
  const response = await fetchPlain(url, options);
  if (String(url) !== `${indexURL}pyodide.asm.wasm` || !response.ok) return response;
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers });
};

/** Begin before the kernel asks. */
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
  const packs = PACKS.map(download);
  const more = env.LIFELAB_SITE ? TEACHERS_PACKS.map(download) : [];
  const snapshot = await download("snapshot.bin");
  const pyodide = await startPython(load, createModule, { packs, snapshot, indexURL, env });
  for (const tar of await Promise.all(more)) install(pyodide.FS, tar);
  pyodide.runPython(SET_UP, { globals: pyodide.toPy({}) });
  return pyodide;
}

/** Nothing for an empty file: a site that was built without Deno has no snapshot. */
async function download(name) {
  const response = await fetch(indexURL + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const content = await response.blob();
  return content.size ? gunzip(content) : undefined;
}
