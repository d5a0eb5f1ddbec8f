const assert = require("node:assert/strict");
const { test } = require("node:test");

const { merge } = require("../lib/test/saving/merge");

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const cell = (id, source, more) => ({ id, cell_type: "code", source, metadata: {}, ...more });
const texts = (cells) => cells.map(({ source }) => source);
const BASE = [..."abcde"].map((id) => cell(id, id));

/** Up to three times: type in a cell, add one, delete one, or move one. */
function edited(who) {
  const cells = [...BASE];
  for (let step = below(4); step > 0; step--) {
    const [at, text] = [below(cells.length), `${who}${step}`];
    [
      () => (cells[at] = cell(cells[at].id, text)),
      () => cells.splice(at, 0, cell(text, text)),
      () => cells.splice(at, 1),
      () => cells.unshift(...cells.splice(at, 1)),
    ][below(4)]();
  }
  return cells;
}

test("all that was typed here stays, and all of theirs unless a clash is reported", () => {
  const clashes = new Set();
  for (let round = 0; round < 2000; round++) {
    const [mine, theirs] = [edited("mine"), edited("theirs")];
    const { cells, clash } = merge(BASE, mine, theirs);
    const isKept = (one) => one.source.length === 1 || texts(cells).includes(one.source);
    assert.ok(mine.every(isKept));
    assert.equal(clash, !theirs.every(isKept));
    assert.equal(new Set(cells.map(({ id }) => id)).size, cells.length);
    assert.deepEqual(texts(merge(BASE, BASE, theirs).cells), texts(theirs));
    assert.deepEqual(texts(merge(BASE, mine, BASE).cells), texts(mine));
    clashes.add(clash);
  }
  assert.equal(clashes.size, 2);
});

test("a new verdict is taken up, and a run that changed nothing is not", () => {
  const ran = (count, state) => [
    cell("a", "check()", {
      execution_count: count,
      outputs: [{ metadata: { lifelab: { state } } }],
    }),
  ];
  const base = ran(1, "wrong");
  assert.deepEqual(merge(base, base, ran(2, "right")).cells, ran(2, "right"));
  assert.deepEqual(merge(base, base, ran(2, "wrong")).cells, base);
});
