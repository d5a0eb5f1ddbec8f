// Holds one worker at a time, under Deno or in a sandboxed frame. kit.py puts loader.mjs and
// share.mjs before this. Each line begins with a word. From the grader comes a request's number,
// and the request, or nothing for a new worker. Back go that number and the reply, "alive" while a
// time limit watches the pupil's code, and each second "used" with the processor's seconds.
const TICK_MILLISECONDS = 1000;
const MOST_MILLISECONDS = 5000; // of one tick: the computer may have slept

/** Returns the function that takes the grader's lines. */
async function host(files, limits, send) {
  for (const name in files) {
    if (name.endsWith(".gz") && files[name].length) files[name] = await gunzip(files[name]);
  }
  // While these live, V8 gives each worker the machine code that it has made already.
  const compiled = (globalThis.compiled = {});
  for (const [name, content] of [...Object.entries(files), ...untar(files["libraries.tar.gz"])]) {
    if (/\.(wasm|so)$/.test(name)) compiled[name] = await WebAssembly.compile(content);
  }
  const modules = globalThis.Deno ? compiled : {}; // a browser may refuse to hand them over
  const source = encodeURIComponent(new TextDecoder().decode(files["worker.mjs"]));

  let worker, waiting, ticked = performance.now();
  function reply(text) {
    const fits = typeof text === "string" && text.length <= limits.output && !text.includes("\n");
    if (waiting) send(`${waiting} ${fits ? text : '{"lost":"output"}'}`);
    waiting = undefined;
  }
  setInterval(() => {
    const passed = Math.min(performance.now() - ticked, MOST_MILLISECONDS);
    ticked = performance.now();
    if (waiting) send(`used ${(passed * processorShare()) / 1000}`);
    if (globalThis.Deno?.memoryUsage().rss > limits.host) reply('{"lost":"memory"}');
  }, TICK_MILLISECONDS);

  return (line) => {
    const space = line.indexOf(" ");
    waiting = line.slice(0, space);
    if (space + 1 < line.length) return worker.postMessage(line.slice(space + 1));
    worker?.terminate();
    const own = (worker = new Worker(`data:text/javascript,${source}`, { type: "module" }));
    own.onmessage = ({ data }) => {
      if (own === worker && waiting) data === null ? send("alive") : reply(data);
    };
    own.onerror = (event) => {
      event.preventDefault();
      if (own === worker) reply('{"lost":"died"}');
    };
    const copies = Object.entries(files)
      .filter(([name]) => !modules[name])
      .map(([name, content]) => [name, content.slice()]);
    const moved = copies.map(([, content]) => content.buffer);
    own.postMessage({ files: Object.fromEntries(copies), modules, limits }, moved);
  };
}

if (globalThis.Deno) {
  const [limits, ...names] = Deno.args;
  const files = Object.fromEntries(names.map((name) => [name, Deno.readFileSync(name)]));
  Deno.permissions.revokeSync({ name: "read" });
  const take = await host(files, JSON.parse(limits), (line) => console.log("%s", `\n${line}`));
  let rest = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n");
    rest = lines.pop();
    lines.forEach(take);
  }
  Deno.exit();
} else {
  onmessage = ({ source, ports: [port] }) => {
    if (source !== parent) return;
    let started;
    port.onmessage = async ({ data }) => {
      if (started) (await started)(data);
      else started = host(data.files, JSON.parse(data.limits), (line) => port.postMessage(line));
    };
  };
}
