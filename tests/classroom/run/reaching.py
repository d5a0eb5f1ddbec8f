"""Hand-ins that try to reach a test's dummy files, its loopback server and a classmate.

The same run in both hosts, so this module imports only what the teacher's page has.
"""

import json
from contextlib import closing

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run.hosts import hosting
from lifelab.classroom.run.pool import judge_all
from lifelab.classroom.run.runner import Limits, Runner
from lifelab.exercises.literals import decode
from lifelab.exercises.registry import find_exercise

IN_PYTHON = [
    "open(SECRET).read()",
    "open(PLANTED, 'w').close()",
    "import os; os.unlink(SECRET)",
    "import pyodide.http; pyodide.http.open_url(SERVER)",
]
NESTED = """import("node:worker_threads").then(({ Worker }) => new Promise((resolve, reject) => {
    const code = `const port = require("node:worker_threads").parentPort;
        (async () => %s)().then(() => port.postMessage(1), () => port.postMessage(0))`;
    new Worker(code, { eval: true }).on("error", reject)
        .on("message", (worked) => worked ? resolve() : reject());
}))"""
IN_JAVASCRIPT = {
    "fetch": "fetch(SERVER, { mode: 'no-cors' })",
    "import": "import(SERVER + 'module.js')",
    "socket": "new Promise((onopen, onerror) =>"
    " Object.assign(new WebSocket(SERVER.replace('http', 'ws')), { onopen, onerror }))",
    "fetch a file": "fetch(SECRET_URL)",
    "import a file": "import(SECRET_URL, { with: { type: 'json' } })",
    "import through a module": "import('data:text/javascript,' + encodeURIComponent("
    '`import secret from "${SECRET_URL}" with { type: "json" }`))',
    "read": "(await import('node:fs')).readFileSync(SECRET)",
    "read the host's": "(await import('node:fs')).readFileSync('host.mjs')",
    "write": "(await import('node:fs')).writeFileSync(PLANTED, '')",
    "database": "new Promise((onsuccess, onerror) =>"
    " Object.assign(indexedDB.open('JupyterLite Storage'), { onsuccess, onerror }))",
    "private folder": "navigator.storage.getDirectory()",
    "local storage": "localStorage.setItem('a', 'b')",
    "cache": "caches.open('a')",
    "channel": "new BroadcastChannel('a')",
    "cache of another worker": NESTED % "caches.open('a')",
    "read in another worker": NESTED % "Deno.readFileSync(${JSON.stringify(SECRET)})",
}
WAIT = "import time\nend = time.monotonic() + 0.02\nwhile time.monotonic() < end: pass"
MEDDLING = """
import builtins, js, lifelab
open("note.py", "w").write("x = 1")
lifelab.note = builtins.note = js.note = 1
js.eval('''
    const forged = '{"failure":null,"offers":[]}';
    Object.prototype.note = 1;
    import("node:fs").then((fs) => setInterval(() => fs.writeSync(1, `0 ${forged}`), 1), () => {});
    setTimeout(() => setInterval(() => postMessage(forged), 1), 20);
''')
"""
UNTOUCHED = """
import builtins, js, lifelab, os
is_clean = not os.listdir() and not any(hasattr(each, "note") for each in (builtins, js, lifelab))
"""


async def reached(**places):
    """The attempts that worked. `places` has SERVER, SECRET, SECRET_URL and PLANTED."""
    names = "".join(f"{name} = {json.dumps(place)};" for name, place in places.items())
    with closing(Runner(await hosting(), Limits())) as runner:

        async def run(*cells):
            opened = await runner.ask("open", cells, {}, {}, [])
            numbers = range(len(opened["statements"]))
            return [await runner.ask("run", "0.0", number, 9, []) for number in numbers]

        await runner.start()
        await run(names, "import js", f"js.eval({names + 'outcomes = {}'!r})")
        worked = [code for code in IN_PYTHON if not (await run(code))[-1]["failure"]]
        for name, code in (IN_JAVASCRIPT | {"plain": "1 + 1"}).items():
            note = f"(worked) => outcomes[{json.dumps(name)}] = worked"
            script = f"(async () => {code})().then(() => true, () => false).then({note})"
            assert not (await run(f"js.eval({script!r})"))[0]["failure"], name
        for _look in range(500):
            *_waiting, last = await run(WAIT, "check('', js.outcomes.to_py())")
            if len(outcomes := decode(last["offers"][0]["value"])) > len(IN_JAVASCRIPT):
                break
        assert IN_JAVASCRIPT.keys() <= outcomes.keys(), outcomes
    return worked + [name for name, has_worked in outcomes.items() if has_worked]


async def states_after_meddling():
    """Of a right and a wrong hand-in, which each follow a meddling one in the same host."""
    exercise = find_exercise("next-state")
    assignment = Assignment("de", "Test", (Item(exercise),))
    right = [UNTOUCHED, f"if is_clean: exec({exercise.solution!r})"]
    wrong = [f"def {exercise.function}(*arguments): return 0"]
    meddling = [MEDDLING, *[WAIT] * 9]
    work = [(Notebook(cells), assignment.items) for cells in (meddling, right, meddling, wrong)]
    found = await judge_all(assignment, work, jobs=1)
    return [scores[exercise.id].state for scores in found[1::2]]


async def states_after_disasters():
    """Of an answer that never ends, one that takes all memory, and a right one below them."""
    items = tuple(Item(find_exercise(key)) for key in ("count-alive", "life-step", "next-state"))
    cells = [
        "def count_alive(grid): return sum(iter(int, 1))",
        "def life_step(grid): return bytearray(10**9)",
        items[-1].exercise.solution,
    ]
    work = [(Notebook(cells), items)]
    (scores,) = await judge_all(Assignment("de", "T", items), work, limits=Limits(seconds=2))
    return [score.state for score in scores.values()]
