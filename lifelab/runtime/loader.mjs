// Starts Pyodide with the packs and the snapshot that packs.py makes.
const SITE_PACKAGES = "/lib/python3.14/site-packages";
const TAR_BLOCK = 512;
// A snapshot also holds the variables and the random numbers of the moment at which it was made.
const REFRESH = `
    import os, sys
    os.environ.update(env)
    for name in {"random", "numpy.random"} & sys.modules.keys():
        sys.modules[name].seed()
`;

/** The content of a pack or snapshot, from its bytes or a response's body. */
export async function gunzip(source) {
  const stream = new Response(source).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Each file's name and content. Pyodide's own unpacking takes many times as long. */
export function* untar(tar) {
  const decoder = new TextDecoder();
  const field = (at, size) => decoder.decode(tar.subarray(at, at + size)).split("\0", 1)[0];
  for (let at = 0, size; tar[at]; at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK))) {
    size = parseInt(field(at + 124, 12), 8);
    const name = [field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    yield [name, tar.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size)];
  }
}

/** Puts a gunzipped pack into site-packages, and returns the paths of its files. */
export function install(FS, tar) {
  const files = Array.from(untar(tar), ([name, content]) => [`${SITE_PACKAGES}/${name}`, content]);
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
  return files.map(([path]) => path);
}

/**
 * The exports, with one object for each function. WebKit makes one for each of a function's names,
 * and each would get an address of its own, unlike in the snapshot. `name` is the function's index.
 */
function canonical(exports) {
  const table = exports.__indirect_function_table;
  const functions = Object.values(exports).filter((each) => typeof each === "function");
  const inTable = Array.from({ length: table.length }, (_, at) => table.get(at)).filter(Boolean);
  const byIndex = new Map([...functions, ...inTable].map((each) => [each.name, each]));
  const entries = Object.entries(exports);
  return Object.fromEntries(entries.map(([name, each]) => [name, byIndex.get(each.name) ?? each]));
}

/** Before Safari 18.2, Python cannot make this function. A snapshot calls it all the same. */
function supplyTrampoline(Module) {
  const int = (address) => Module.getValue(address, "i32");
  if (int(Module.__PyRuntime + int(Module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET))) return;
  Module.addFunction((_success, called, ...rest) => Module.wasmTable.get(called)(...rest), "iiiiii");
}

/**
 * `packs` and `snapshot` are gunzipped, and may be promises. A snapshot needs the packs that it was
 * made with, in their order; `install` adds others later. `modules` has C extensions that are
 * compiled already, by their names in a pack. Further options are Pyodide's.
 */
export async function startPython(loadPyodide, createModule, given) {
  const { packs, snapshot, modules = {}, ...options } = given;
  // Linked before Python starts, C extensions get the same addresses each time. So a snapshot can
  // hold numpy.
  async function link(Module) {
    Module.addRunDependency("packs");
    const paths = (await Promise.all(packs)).flatMap((tar) => install(Module.FS, tar));
    supplyTrampoline(Module);
    const extensions = paths.filter((path) => path.endsWith(".so"));
    for (const path of extensions) {
      const flags = { allowUndefined: path !== extensions.at(-1) }; // looking is slow: do it once
      const binary = modules[path.slice(SITE_PACKAGES.length + 1)] ?? Module.FS.readFile(path);
      Module.preloadedWasm[path] = Module.loadWebAssemblyModule(binary, flags, path, {});
    }
    if (snapshot) Module.growMemory((await snapshot).length);
    Module.removeRunDependency("packs");
  }
  const pyodide = await new Promise((resolve, reject) => {
    const createPyodideModule = (settings) => {
      settings.preRun.push((Module) => link(Module).catch(reject));
      const instantiateWasm = (imports, done) =>
        settings.instantiateWasm(imports, ({ exports }, module) =>
          done({ exports: canonical(exports) }, module),
        );
      return createModule({ ...settings, instantiateWasm });
    };
    loadPyodide({ ...options, createPyodideModule, _loadSnapshot: snapshot }).then(resolve, reject);
  });
  if (snapshot) pyodide.runPython(REFRESH, { globals: pyodide.toPy({ env: options.env ?? {} }) });
  return pyodide;
}
