// One notebook's Python. kit.py puts loader.mjs and share.mjs before this.
// Python can reach all of this script's JavaScript: only the worker and its host confine it.
const HOME = "https://pyodide.invalid/"; // `fetch` answers for it from memory
const send = postMessage.bind(self);
const lose = (reason) => send(JSON.stringify({ lost: reason }));

// Without the first two, Pyodide starts as in a browser. The rest is shared between workers.
for (const name of ["Deno", "process", "Worker", "BroadcastChannel", "caches"]) {
  for (let owner = self; owner; owner = Object.getPrototypeOf(owner)) delete owner[name];
}

addEventListener("unhandledrejection", (event) => event.preventDefault());

onmessage = ({ data }) => {
  onmessage = null;
  boot(data).catch(() => lose("died"));
};

async function boot({ files, modules, limits }) {
  const text = (name) => new TextDecoder().decode(files[name]);
  // As plain functions, since Deno takes longer to import the two modules than Python to start.
  const load = (name, exported) => {
    const body = text(name).replaceAll("import.meta.url", `"${HOME}"`);
    return Function(`"use strict"; ${body.slice(0, body.lastIndexOf("export"))} return ${exported}`)();
  };
  const loadPyodide = load("pyodide.mjs", /(\w+) as loadPyodide/.exec(text("pyodide.mjs"))[1]);
  const createModule = load("pyodide.asm.mjs", "_createPyodideModule");
  const realFetch = fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers });
  const module = modules["pyodide.asm.wasm"];
  if (module) {
    WebAssembly.instantiateStreaming = async (_response, imports) => ({
      module,
      instance: await WebAssembly.instantiate(module, imports),
    });
  }
  const snapshot = files["snapshot.gz"].length ? files["snapshot.gz"] : undefined;
  const pyodide = await startPython(loadPyodide, createModule, {
    indexURL: HOME,
    lockFileContents: text("pyodide-lock.json"),
    packs: [files["libraries.tar.gz"], files["lifelab.tar.gz"]],
    snapshot,
    modules,
    env: { PYTHONHASHSEED: "0" },
    stdin: () => null,
    stdout() {},
    stderr() {},
  });
  self.fetch = realFetch;
  snapshot?.buffer.transfer?.(0); // frees it
  if (!snapshot) pyodide.runPython(text("warm_up.py"));
  limit(pyodide, limits);
  const reply = pyodide.runPython("import sys; sys.session.begin")(() => {
    send(null); // a time limit is looking at its clock, so the host need not step in
    return processorShare();
  });
  onmessage = ({ data }) => {
    try {
      send(reply(data));
    } catch {
      lose("died");
    }
  };
  send("{}");
}

function limit({ FS, _module: { memory } }, limits) {
  const grow = memory.grow.bind(memory);
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * 2 ** 16 <= limits.memory) return grow(pages);
    throw lose("memory");
  };
  const write = FS.write;
  let written = 0;
  FS.write = (stream, buffer, offset, length, ...rest) => {
    if ((written += length) > limits.disk) throw lose("output");
    return write(stream, buffer, offset, length, ...rest);
  };
}
