// Run by Deno beside Pyodide. It writes the file `result`.
//   prepare.mjs compile INSTALL_FOLDER      the bytecode of sources.zip, as a ZIP
//   prepare.mjs snapshot WARM_UP PACK...    Python's memory after running WARM_UP
import { gunzip, startPython } from "./loader.mjs";
import createModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const COMPILE = `
    import py_compile, pathlib, zipfile

    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with zipfile.ZipFile("/bytecode.zip", "w") as archive:
        for path in sorted(pathlib.Path("/work").rglob("*.py")):
            name = path.relative_to("/work").as_posix()
            py_compile.compile(path, "/one", f"{folder}/{name}", True, invalidation_mode=unchecked)
            archive.write("/one", name)
`;

// packs.py reads this list from the memory, since nobody needs these files as well.
const FINISH = `
    import gc, sys

    files = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    names = (file.partition("site-packages/")[2] for file in files if file.endswith(".pyc"))
    imported = f"<imported>{' '.join(names)}</"
    gc.collect()
    gc.freeze()
`;

async function compile(folder) {
  const pyodide = await loadPyodide();
  const sources = new Uint8Array(Deno.readFileSync("sources.zip"));
  pyodide.unpackArchive(sources, "zip", { extractDir: "/work" });
  pyodide.globals.set("folder", folder);
  pyodide.runPython(COMPILE);
  return pyodide.FS.readFile("/bytecode.zip");
}

async function snapshot(warmUp, ...names) {
  const pyodide = await startPython(loadPyodide, createModule, {
    packs: names.map((name) => gunzip(Deno.readFileSync(name))),
    env: { PYTHONHASHSEED: "0" },
    _sysExecutable: "python",
    _makeSnapshot: true,
  });
  pyodide.runPython(warmUp);
  pyodide.runPython(FINISH);
  // Pyodide has listed the packs' libraries here, and takes a snapshot only while this is empty.
  for (const name in pyodide.loadedPackages) delete pyodide.loadedPackages[name];
  return pyodide.makeMemorySnapshot();
}

const [job, ...rest] = Deno.args;
Deno.writeFileSync("result", await { compile, snapshot }[job](...rest));
