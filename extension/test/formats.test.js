// formats.json holds what Python and the extension both know. test_shared_formats.py reads it too.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const { test } = require("node:test");

const { PageConfig } = require("@jupyterlab/coreutils");

const { PROGRESS, solvedInEither } = require("../lib/test/bar/text/progress");
const { argumentsFor, findCall } = require("../lib/test/puzzle/call");
const { isOwn } = require("../lib/test/trust");
const { verdictIn } = require("../lib/test/verdict");
const { puzzles, shipped, progress } = require("./formats.json");

const released = JSON.parse(readFileSync("../tests/release/91ffd72/saved/lesson.ipynb", "utf8"));
const KEY_OF_RELEASED = "809998ff20e17cfa586166d095917a4a625f64fd21e008ba963b4eba88e32c8e";

test("a puzzle's call is written and read as in Python", () => {
  for (const { answer, call } of puzzles) {
    assert.equal(`puzzle${argumentsFor("a", answer)}`, call);
    assert.deepEqual(findCall(call, "a").answer, answer);
  }
});

test("a notebook that Python lists as shipped is own, in its folder only", () => {
  PageConfig.setOption("lifelabShipped", JSON.stringify([shipped.digest]));
  assert.ok(isOwn(shipped.path, shipped.notebook));
  assert.ok(!isOwn(`handins/${shipped.path}`, shipped.notebook));
});

test("two progress files merge into one that Python would write", () => {
  assert.equal(PROGRESS, progress.name);
  assert.deepEqual(solvedInEither(...progress.files), progress.merged.solved);
});

test("a released lesson is still its owner's, and has its verdicts", () => {
  PageConfig.setOption("lifelabKey", KEY_OF_RELEASED);
  assert.ok(isOwn("de/lesson.ipynb", released));
  PageConfig.setOption("lifelabKey", "another");
  assert.ok(!isOwn("de/lesson.ipynb", released));
  const states = released.cells.map(({ outputs }) => verdictIn(outputs)?.state ?? "");
  assert.deepEqual(states, ["", "", "", "right", "", ""]);
});
