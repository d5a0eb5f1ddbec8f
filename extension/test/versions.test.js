const assert = require("node:assert/strict");
const { readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { test } = require("node:test");

const { strFromU8, unzipSync } = require("fflate");

const {
  blank,
  isBlankSheet,
  isSame,
  isUntouched,
  nameIn,
  withName,
  withWork,
} = require("../lib/test/bar/text/versions");

const ROOT = join(__dirname, "../..");
const read = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));
const SAVED = unzipSync(readFileSync(join(ROOT, "tests/release/91ffd72/lessons/saved-work.zip")));
const saved = (name) => JSON.parse(strFromU8(SAVED[`de/${name}`]));
const LESSONS = readdirSync(join(ROOT, "notebooks/de")).map((name) => `notebooks/de/${name}`);

const text = (cell) => [cell.source].flat().join("");
const data = (cell) => cell.metadata.lifelab ?? {};
const find = (notebook, part) => notebook.cells.find((cell) => text(cell).includes(part));

test("a released lesson that was only run is untouched, and one with work to take back is not", () => {
  const run = read("tests/release/91ffd72/lessons/06-verblassen.ipynb");
  assert.ok(isUntouched(run, null));
  data(run.cells[1]).replaced = "mine";
  assert.ok(!isUntouched(run, run));
  assert.ok(!isUntouched(saved("01-regeln.ipynb"), null));
});

test("released work moves into today's lessons", () => {
  const first = withWork(read("notebooks/de/01-regeln.ipynb"), saved("01-regeln.ipynb"));
  const at = first.cells.indexOf(find(first, "# mine"));
  assert.equal(data(first.cells[at]).exercise, "next-state");
  assert.match(data(first.cells[at + 1]).solved, /^BIRTH = 3/);
  assert.equal(text(first.cells[at + 2]), "my_note = 1");

  const seventh = withWork(
    read("notebooks/de/07-probier-mal.ipynb"),
    saved("07-probier-mal.ipynb"),
  );
  const game = seventh.cells.find((cell) => data(cell).name === "game");
  assert.match([...data(game).replaced, text(game)].join(), /speed = 33[^]*density = 0.25/);
});

test("a worksheet tells what it was, and keeps its name and answers through a correction", () => {
  const copy = saved("homework.ipynb");
  const given = blank(copy);
  assert.deepEqual([nameIn(copy), nameIn(given)], ["Jörg Müller", ""]);
  find(copy, 'puzzle("').source = 'puzzle("still-life-six", "##. ##.")';
  assert.ok(!isBlankSheet(copy) && isBlankSheet(given) && isSame(blank(copy), given));

  const corrected = structuredClone(given);
  find(corrected, "worksheet(").source += "  # corrected";
  corrected.cells.splice(3, 3); // without the first exercise, so that the numbers shift
  corrected.cells.forEach((cell, number) => (cell.id = `cell-${number}`));
  const updated = withWork(corrected, copy);
  assert.equal(nameIn(updated), "Jörg Müller");
  assert.ok(find(updated, "##. ##.") && isSame(blank(updated), corrected));
  assert.ok(updated.cells.every((cell) => !data(cell).replaced));
});

test("a name is text, however it is written", () => {
  const named = (source) => nameIn({ cells: [{ source }] });
  assert.deepEqual(["my_name = Lea", "my_name=' '", 'my_name = ""  # Lea', "x = 1"].map(named), [
    "Lea",
    "",
    "",
    null,
  ]);
  assert.equal(withName('my_name = ""', 'A "$&" \\'), 'my_name = "A \\"$&\\" \\\\"');
});

test("no typed text is dropped, whatever the pupil and the new version have changed", () => {
  let seed = 7;
  const chance = (percent) => (seed = (seed * 48271) % 2147483647) % 100 < percent;
  for (const path of LESSONS.flatMap((each) => [each, each, each])) {
    const [copy, fresh, typed] = [read(path), read(path), []];
    const type = () => typed.at(typed.push(`mine_${typed.length}_ = 1`) - 1);
    copy.cells = copy.cells.flatMap((cell) => {
      if ("starter" in data(cell) && chance(40)) cell.source = `${text(cell)}\n${type()}`;
      // As if pasted, with the metadata of its neighbour.
      const added = () => ({
        ...cell,
        id: `${typed.length}-abcdef`,
        metadata: { lifelab: data(cell) },
        source: type(),
      });
      return chance(20) ? [cell, added()] : [cell];
    });
    for (const cell of fresh.cells.filter((each) => data(each).role !== "check" && chance(40))) {
      cell.source = `${text(cell)}\n# new`;
      if ("starter" in data(cell)) data(cell).starter = cell.source;
    }
    const updated = withWork(fresh, copy);
    const held = updated.cells.flatMap((cell) => [text(cell), data(cell).replaced]).join();
    for (const line of typed) assert.equal(held.split(line).length, 2, `${path}: ${line}`);
    assert.ok(isSame(blank(updated), fresh), path);
    assert.equal(new Set(updated.cells.map(({ id }) => id)).size, updated.cells.length);
  }
});
