"""A small lesson source that uses every option, and building it."""

import nbformat

from notebooks import build

HEAD = """---
jupyter:
  lifelab:
    de: probe
    ru: proba
---

<!-- #region lang="de" -->
# Probe
<!-- #endregion -->

<!-- #region lang="ru" -->
# Проба
<!-- #endregion -->

"""
SAMPLE = """```python tags=["opening"]
from lifelab import Board, check, set_language

set_language("<<de || ru>>")
```

```python name="game" own={"next-state": "rule"} download="<<leben.py || zhizn.py>>"
SIZE = 5  # <<Zeilen || строки>>
value = 8


def rule(alive, neighbours):
    return neighbours == 3 or (alive and neighbours == 2)


if value > 0:
    value = value / 2
if value < 1:
    value = 0
print("size", SIZE, "value", value, "rule", rule(True, 2))
```

```variant game <<Groß & leer || Большое и пустое>>
- SIZE = 5
+ SIZE = 9
- value = value / 2
+ value = 0
```

```variant game <<Klein || Маленькое>>
- SIZE = 5
+ SIZE = 1 < 2
```

@exercise torus-step own=life-step

```python folded=true own=["life-step"]
# <<Unsere Lösung || Наше решение>>
def life_step(grid):
    return "ours"
```
"""


def built(folder, language, body=SAMPLE):
    source = folder / "sample.md"
    source.write_text(HEAD + body, encoding="utf-8")
    return nbformat.reads(build.build(source, language), as_version=4)
