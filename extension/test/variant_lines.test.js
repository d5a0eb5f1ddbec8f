const assert = require("node:assert/strict");
const { test } = require("node:test");

const lines = require("../lib/test/bar/text/variant_lines");

function withLines(source, starter, changes, side) {
  const found = lines.findLines(source, starter, changes);
  return found && lines.withLines(source, found, ([old, variant]) => ({ old, variant })[side]);
}

const STARTER = `SIZE = 5  # rows
sign = "#"

def fade(value):
    if value > 0:
        value = value / 2
    if value < 1:
        value = 0
    return value`;
const DEATH = [["value = value / 2", "value = 0"]];
const LARGE = [["SIZE = 5", "SIZE = 9"]];

test("a line that equals the variant's elsewhere stays", () => {
  const tried = withLines(STARTER, STARTER, DEATH, "variant");
  assert.equal(tried, STARTER.replace("value / 2", "0"));
  assert.equal(withLines(tried, STARTER, DEATH, "variant"), tried);
  assert.equal(withLines(tried, STARTER, DEATH, "old"), STARTER);
});

test("the pupil's own value is replaced, and their comment and indentation stay", () => {
  const own = STARTER.replace("        value = value / 2", "      value=value/7 # mine");
  const expected = STARTER.replace("        value = value / 2", "      value = 0 # mine");
  assert.equal(withLines(own, STARTER, DEATH, "variant"), expected);
});

test("a # in a string starts no comment", () => {
  const tried = withLines(STARTER, STARTER, [['sign = "#"', 'sign = "o"']], "variant");
  assert.equal(tried, STARTER.replace('"#"', '"o"'));
});

test("a moved line is found, and a deleted one changes nothing", () => {
  const deleted = STARTER.replace("SIZE = 5  # rows\n", "");
  assert.equal(withLines(`${deleted}\nSIZE = 7`, STARTER, LARGE, "old"), `${deleted}\nSIZE = 5`);
  assert.equal(withLines(deleted, STARTER, [...DEATH, ...LARGE], "variant"), null);
});

test("lines added anywhere survive trying and resetting", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const additions = ["", "# note", "print(value)", "    other = 0", "SIZE2 = 5", "    return 1"];
  for (let round = 0; round < 500; round++) {
    const text = STARTER.split("\n");
    for (let count = below(6); count > 0; count--) {
      text.splice(below(text.length + 1), 0, additions[below(additions.length)]);
    }
    const own = text.join("\n");
    const tried = withLines(own, STARTER, [...LARGE, ...DEATH], "variant");
    assert.equal(tried, own.replace("SIZE = 5", "SIZE = 9").replace("value / 2", "0"));
    assert.equal(withLines(tried, STARTER, [...LARGE, ...DEATH], "old"), own);
  }
});
