const assert = require("node:assert/strict");
const { test } = require("node:test");

const { argumentsFor, findCall } = require("../lib/test/puzzle/call");

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (...options) => options[below(options.length)];
const list = (length, make) => Array.from({ length }, make);

test("any answer written into any call reads back, and the rest of the cell stays", () => {
  for (let round = 0; round < 300; round++) {
    const before = pick("", '# puzzle("a")\n', "x = \"puzzle('a') ä😀\"; ", 'puzzle("b", 1)\n');
    const name = pick("puzzle", "lifelab.puzzle");
    const old = pick('("a")', "('a', 3)", '(\n  "a", f(")"),\n)', '(answer=2, exercise_id="a")');
    const after = pick("", "  # моё", '\nmy_puzzle("a")', "\nif broken(:");
    const cols = 1 + below(9);
    const grid = list(1 + below(9), () => list(cols, () => below(2)));
    const answer = pick(null, below(200) - 100, grid);

    const source = before + name + old + after;
    const { from, to } = findCall(source, "a");
    assert.equal(source.slice(from, to), old);
    const written = before + name + argumentsFor("a", answer) + after;
    assert.deepEqual(findCall(written, "a").answer, answer);
  }
});

test("a call that is missing, unfinished or only mentioned is not found", () => {
  for (const source of ["", 'puzzle("b")', 'puzzle("a", ', '# puzzle("a")', 'my_puzzle("a")']) {
    assert.equal(findCall(source, "a"), null);
  }
});
