"""A teacher's own sources: in one language, anywhere, and built again after an edit."""

import nbformat
import pytest

from notebooks import build

HEADER = "---\njupyter:\n  lifelab:\n    ru: moy-urok\n---\n\n"
LESSON = """# Мой урок

См. [урок 4](@04).

@exercise cell-fate

Конец.

```python
print(1)
```
"""
GERMAN = '<!-- #region lang="de" -->\n# Hallo\n<!-- #endregion -->\n\n'
RUSSIAN = GERMAN.replace('"de"', '"ru"')


def built(folder, text, name="урок 1.md", **saving):
    source = folder / name
    source.write_text(text, **{"encoding": "utf-8"} | saving)
    build.main(["--out", str(folder / "out"), str(source)])
    paths = (folder / "out").glob("*/*")
    return {f"{path.parent.name}/{path.name}": nbformat.read(path, 4) for path in paths}


@pytest.mark.parametrize("saving", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}])
def test_a_source_in_one_language_needs_no_marks(tmp_path, saving):
    ((name, notebook),) = built(tmp_path, HEADER + LESSON, **saving).items()
    nbformat.validate(notebook)
    assert (name, notebook.metadata.lifelab.language) == ("ru/moy-urok.ipynb", "ru")
    title, task, _puzzle, end, code = (cell.source for cell in notebook.cells)
    assert title == "# Мой урок\n\nСм. [урок 4](04-odnovremenno.ipynb)."
    assert ("Судьба одной клетки" in task, end, code) == (True, "Конец.", "print(1)")


def test_marked_cells_need_no_header(tmp_path):
    assert list(built(tmp_path, GERMAN, "hallo.md")) == ["de/hallo.ipynb"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LESSON, "name the language"),
        ("", "name the language"),
        (GERMAN.replace('"de"', '"fr"'), "name the language"),
        (GERMAN + RUSSIAN + GERMAN, "Russian twin"),
        (GERMAN + RUSSIAN + "Hallo", "prose without a language: Hallo"),
        (HEADER + "@exercise cell-fat", "cell-fate"),
        (HEADER + "![Фото](foto.png)", "foto.png"),
        (HEADER + '```python own=["life-step"]\ndef (\n```', "syntax"),
        ("---\njupyter: [\n---\n", "line"),
    ],
)
def test_a_faulty_source_is_named_with_its_fault_and_writes_nothing(tmp_path, text, message):
    with pytest.raises(SystemExit, match=f"(?s)^урок 1.md: .*{message}"):
        built(tmp_path, text)
    assert not (tmp_path / "out").exists()


def test_cells_keep_their_ids_when_others_come_and_words_change(tmp_path):
    def ids(text):
        (notebook,) = built(tmp_path, HEADER + text).values()
        return [cell.id for cell in notebook.cells]

    title, task, puzzle, end, code = ids(LESSON)
    edited = LESSON.replace("См.", "Повторите").replace(
        "@exercise", "```python\nx = 2\n```\n\n@exercise"
    )
    new_title, added, *rest = ids(edited)
    assert [new_title, *rest] == [title, task, puzzle, end, code]
    assert added not in {title, task, puzzle, end, code}
