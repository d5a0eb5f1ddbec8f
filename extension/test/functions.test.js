const assert = require("node:assert/strict");
const { test } = require("node:test");

const { withFunction } = require("../lib/test/bar/text/functions");

const blocks = (...texts) => texts.join("\n\n\n");
const OURS = blocks(
  "SIZE = 8",
  "def around(grid):\n    return SIZE",
  "def step(grid):\n    return around(grid)",
  "print(step(SIZE))",
);

function swap(code, source = OURS, { others = [], reserved = ["step"] } = {}) {
  const own = { code, function: "life_step", name: "step" };
  return withFunction(source, own, [OURS, source, ...others], reserved);
}

test("a decorated, recursive function is renamed throughout, but for its strings", () => {
  const own =
    "@cache\ndef life_step(n):\n    return life_step(n.life_step) + len('life_step')  # why";
  const renamed = own.replace(/life_step\(/g, "step(");
  const code = blocks("from functools import cache", own);
  const expected = OURS.replace(/def step.*\n.*/, blocks("from functools import cache", renamed));
  assert.equal(swap(code), expected);
});

test("what means something else is renamed, and a second click changes nothing", () => {
  const helper = "def around(grid):\n    return SIZE";
  const code = blocks("import copy", helper, "SIZE = 3", "def life_step(g):\n    return around(g)");
  const once = swap(code);
  assert.ok(once.startsWith(blocks("SIZE = 8", helper, "import copy")));
  assert.match(once, /def my_around\(grid\):\n +return my_SIZE[^]*my_SIZE = 3[^]*my_around\(g\)/);
  assert.equal(swap(code, once), once);
});

test("a name that only another cell uses is left to that cell", () => {
  const code = blocks("grid2 = 1", "def life_step(g):\n    return grid2");
  assert.match(swap(code, OURS, { others: ["for grid2 in []: pass"] }), /return my_grid2/);
  assert.match(swap(code, OURS, { others: ["grid2 = 1"] }), /\ngrid2 = 1[^]*return grid2/);
});

test("a helper that the cell has already is not repeated", () => {
  const code = blocks("SIZE = 8", "def life_step(grid):\n    return SIZE");
  assert.equal(swap(code), OURS.replace("return around(grid)", "return SIZE"));
});

test("a function that calls one of ours gets the cell's version of it", () => {
  const code = blocks(OURS.split("\n\n\ndef step")[0], "def life_step(g):\n    return around(g)");
  const source = OURS.replace("return SIZE", "return 'swapped'");
  const expected = source.replace("(grid):\n    return around(grid)", "(g):\n    return around(g)");
  assert.equal(swap(code, source, { reserved: ["around", "step"] }), expected);
});

test("a cell that has lost its function gets it at the top", () => {
  assert.equal(swap("def life_step(g): pass", "x = 1"), blocks("def step(g): pass", "x = 1"));
});
