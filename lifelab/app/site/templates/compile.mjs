// Run by Deno beside Pyodide: deno run compile.mjs SOURCES.zip BYTECODE.zip INSTALL_FOLDER
import { loadPyodide } from "./pyodide.mjs";

const [sources, bytecode, folder] = Deno.args;
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(Deno.readFileSync(sources)), "zip", { extractDir: "/work" });
pyodide.globals.set("folder", folder);
pyodide.runPython(`
    import py_compile, pathlib, zipfile

    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with zipfile.ZipFile("/bytecode.zip", "w") as archive:
        for path in sorted(pathlib.Path("/work").rglob("*.py")):
            name = path.relative_to("/work").as_posix()
            py_compile.compile(path, "/one", f"{folder}/{name}", True, invalidation_mode=unchecked)
            archive.write("/one", name)
`);
Deno.writeFileSync(bytecode, pyodide.FS.readFile("/bytecode.zip"));
