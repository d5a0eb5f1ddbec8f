const assert = require("node:assert/strict");
const { test } = require("node:test");

const { withSkeleton } = require("../lib/test/attempts");
const { withFunction, withHelpers } = require("../lib/test/functions");

const blocks = (...texts) => texts.join("\n\n\n");
const OURS = blocks(
  "SIZE = 8",
  "def around(grid):\n    return SIZE",
  "def step(grid):\n    return around(grid)",
  "print(step(SIZE))",
);

function swap(code, source = OURS, more = {}) {
  const around = { starters: [OURS], otherCells: [], reserved: ["step"], heading: "Old:", ...more };
  return withFunction(source, { code, function: "life_step", name: "step" }, around);
}

test("a function brings what it needs, and nothing that it only names alike", () => {
  const own = `def life_step(grid, edge=EDGE):
    rows, (cols, n) = len(grid), size(seed=1)
    return [count(copy.deepcopy(grid), row) for row in range(rows)]`;
  const count = "def count(grid, row):\n    return f'{STEPS}'";
  const cells = [
    "import copy, random\nfrom lifelab import (show,\n    picture as size)",
    "grid = row = rows = cols = n = seed = 1\nshow(grid)",
    "def count(grid, row):\n    return 'older'",
    "EDGE = 0\nSTEPS = []\nfor d in (-1, 1):\n    STEPS.append(d)\nprint(STEPS)",
    `${own}\n\n${count}\n\nshow(life_step(grid))`,
  ];
  const expected = blocks(
    "import copy",
    "from lifelab import picture as size",
    "EDGE = 0",
    "STEPS = []",
    "for d in (-1, 1):\n    STEPS.append(d)",
    own,
    count,
  );
  assert.equal(withHelpers(cells, "life_step"), expected);
  assert.equal(withHelpers(cells, "missing"), null);
});

test("a decorated, recursive function is taken whole and renamed throughout", () => {
  const own = "@cache\ndef life_step(n):\n    return n and life_step(n - 1) + len('life_step')";
  const code = withHelpers(["from functools import cache", own], "life_step");
  const renamed = "@cache\ndef step(n):\n    return n and step(n - 1) + len('life_step')";
  const expected = blocks("SIZE = 8", "from functools import cache", renamed, "print(step(SIZE))");
  assert.equal(swap(code), expected);
});

test("the comments at a function's end travel with it", () => {
  const own = "def life_step(g):\n    return 1  # why\n    # more";
  assert.equal(withHelpers([`${own}\n# other\nprint(1)`], "life_step"), own);
});

test("a helper replaces ours of that name only if nothing else uses ours", () => {
  const code = blocks("def around(g):\n    return 1", "def life_step(g):\n    return around(g)");
  assert.equal(swap(code), blocks("SIZE = 8", code.replace("life_", ""), "print(step(SIZE))"));
  const shared = swap(code, OURS, { otherCells: ["print(around(0))"] });
  assert.match(shared, /def around\(grid\):\n {4}return SIZE/);
  assert.match(shared, /def my_around\(g\):[^]*def step\(g\):\n {4}return my_around\(g\)/);
});

test("a constant that means something else is renamed, and a second click changes nothing", () => {
  const code = blocks("import copy", "SIZE = 3", "def life_step(g):\n    return copy.copy(SIZE)");
  const once = swap(code);
  assert.match(once, /^SIZE = 8[^]*my_SIZE = 3[^]*copy\(my_SIZE\)\n\n\nprint\(step\(SIZE\)\)$/);
  assert.equal(swap(code, once), once);
});

test("a helper that the cell has already is not repeated", () => {
  const code = blocks("SIZE = 8", "def life_step(g):\n    return SIZE");
  assert.equal(swap(code), `${code.replace("life_", "")}\n\n\nprint(step(SIZE))`);
});

test("a function that calls one of ours gets the cell's version of it", () => {
  const code = blocks(OURS.split("\n\n\ndef step")[0], "def life_step(g):\n    return around(g)");
  const source = OURS.replace("return SIZE", "return 'swapped'");
  const expected = source.replace("(grid):\n    return around(grid)", "(g):\n    return around(g)");
  assert.equal(swap(code, source, { reserved: ["around", "step"] }), expected);
});

test("what the pupil wrote in the function's place stays as a comment", () => {
  const own = swap("def life_step(g):\n    return 1", "def step(grid):\n    mine(");
  assert.equal(own, "def step(g):\n    return 1\n\n\n# Old:\n# def step(grid):\n#     mine(");
});

test("a skeleton replaces a starter, and stands above an attempt", () => {
  const skeleton = "def f(x):\n    return ___";
  assert.equal(withSkeleton("def f(x):\n    ...\n", "", skeleton, "Old:"), skeleton);
  const once = withSkeleton("def f(x):\n\n    return 1", "", skeleton, "Old:");
  assert.equal(once, `${skeleton}\n\n\n# Old:\n# def f(x):\n#\n#     return 1`);
  assert.equal(withSkeleton(once, "", skeleton, "Old:"), once);
});
