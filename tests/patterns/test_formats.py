"""Every form in which pattern files come gives the right cells."""

import codecs
import gzip

import numpy as np
import pytest

from lifelab import Pattern, parse_pattern, picture, read_pattern
from lifelab.engine import to_text
from lifelab.language import speaking

GLIDER = ".#.\n..#\n###"
BODY = "bo$2bo$3o!"
CLEAN = {
    "rle": f"#N Glider\n#C Small!\nx = 3, y = 3, rule = B3/S23\n{BODY}\n",
    "cells": "!Name: Glider\n!Small #1\n.O.\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D Small!\n#N\n#P -1 -1\n.*.\n..*\n***\n",
    "1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
}
SAVED = {
    "text": str,
    "bytes": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed": lambda text: text.replace("\n", "\r", 1).replace("\n", "\r\n", 2),
    "no last line end": str.strip,
    "empty lines around": lambda text: f"\n \n{text}\n\n",
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "indented but for the first line": lambda text: text.replace("\n", "\n\t"),
    "no-break spaces": lambda text: text.replace("\n", "\n ").replace(" ", "\xa0"),
    "latin-1": lambda text: text.replace("Small", "Größe").encode("latin-1"),
    "cp1251": lambda text: text.replace("Small", "Рядом…").encode("cp1251"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a text": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 without bom": lambda text: text.encode("utf-16-le"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip of utf-16": lambda text: gzip.compress(text.encode("utf-16")),
    "two gzips": lambda text: gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode()),
}


@pytest.mark.parametrize("form", CLEAN)
@pytest.mark.parametrize("saved", SAVED)
def test_however_a_file_was_saved(form, saved):
    found = parse_pattern(SAVED[saved](CLEAN[form]))
    assert (to_text(found), found.rule, found.bounds) == (GLIDER, "B3/S23", None)
    assert found.name == ("Glider" if form in ("rle", "cells") else "")


@pytest.mark.parametrize("form", CLEAN)
def test_the_content_tells_the_format_not_the_name(tmp_path, form):
    path = tmp_path / "планер ä.rle.gz"
    path.write_text(CLEAN[form], encoding="utf-8")
    assert to_text(read_pattern(path)) == to_text(read_pattern(str(path))) == GLIDER


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (BODY, GLIDER),
        (f"x = 1, y = 1\n{BODY}", GLIDER),
        (f"x=9000000,y=9000000\n{BODY}", GLIDER),
        (f"x = 3, y = 3, rule = B3/S23 {BODY}", GLIDER),
        (f"x = 3, y = 3 {BODY}", GLIDER),
        ("x = 3, y = 3\nbo$2bo$3o", GLIDER),
        (f"{BODY} 3o$ by Richard\nGuy!", GLIDER),
        (f"#CXRLE Pos=-7,12 Gen=3\nx = 3, y = 3\n{BODY}", GLIDER),
        ("x = 3, y = 3\nbo$\n#C between!\n2bo$ # beside\n3o!", GLIDER),
        ("bx$2by$3z!", GLIDER),
        (".A$2.A$3A!", GLIDER),
        ("x = 3, y = 3, rule = LifeHistory\nBAD$F.C$2EA$3B!", GLIDER),
        ("2o3$2o!", "##\n..\n..\n##"),
        ("1\n2o!", "#" * 12),
        ("3$5bo9b$$!", "#"),
        (".O\n..O\nOOO", GLIDER),
        ("OO\n\n!no row\nO", "##\n..\n#."),
        (" *\n  *\n***", GLIDER),
        (".o\n..o\nooo", GLIDER),
        (GLIDER, GLIDER),
        ("!Name: block\n##\n##", "##\n##"),
        ("#Life 1.05\n#P -2 -1\n**\n#P 1 1\n*\n#P\n*", "##..\n..#.\n...#"),
        ("#Life 1.05\n#D see #P 5 5\n*\n#P 0 0\n.*\n#D no row\n*", "##\n#."),
        ("#P 4 4\n*\n#P 3 4\n*.*", "###"),
        ("1 0\n\n+2\t1 # a comment\n0 2\n1 2\n2 2\n2 2", GLIDER),
        ("#Life 1.06\n3000000000 -3000000000\n3000000001 -3000000000", "##"),
    ],
)
def test_forms_of_the_cells(text, cells):
    assert to_text(parse_pattern(text)) == cells


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        *[
            (f"x = 3, y = 3, rule = {spelling}\n{BODY}", "B3/S23")
            for spelling in ("b3/s23", "23/3", "S23/B3", "B3S23", "Life", "", "B3/S23:T0,0")
        ],
        (f"#r 23/3\nx = 3, y = 3\n{BODY}", "B3/S23"),
        (f"#r 23/36\nx = 3, y = 3\n{BODY}", "B36/S23"),
        (f"#R -22 -57\nx = 3, y = 3, rule = /2\n{BODY}", "B2/S"),
        ("#Life 1.05\n#R 125/36\n*", "B36/S125"),
        ("#Life 1.05\n#R B234\n*", "B234/S"),
        ("#Life 1.06\n#R 23/36\n0 0", "B36/S23"),
    ],
)
def test_forms_of_the_rule(text, rule):
    found = parse_pattern(text)
    assert (found.rule, found.bounds) == (rule, None)


@pytest.mark.parametrize(("letter", "edges"), [("T", "torus"), ("P", "dead"), ("t", "torus")])
def test_a_bounded_board(letter, edges):
    found = parse_pattern(f"x = 3, y = 3, rule = B3/S23:{letter}100,60\n{BODY}")
    assert (found.rule, found.bounds, found.cells.shape) == ("B3/S23", (edges, 60, 100), (60, 100))
    assert to_text(found.cells[29:32, 49:52]) == GLIDER and found.cells.sum() == 5
    assert found == Pattern(picture(GLIDER), f"B3/S23:{letter}100,60")


def test_the_position_on_a_bounded_board():
    found = parse_pattern(f"#CXRLE Pos=-2,-2\nx = 3, y = 3, rule = B3/S23:P5,4\n{BODY}")
    assert to_text(found) == ".#...\n..#..\n###..\n....."


@pytest.mark.parametrize(
    "text",
    ["x = 0, y = 0\n!", "x = 3, y = 3", "3b$3b!", "!", "!a\n...", "#Life 1.05", "#Life 1.06"],
)
def test_no_live_cell_is_an_empty_pattern(text):
    found = parse_pattern(text)
    assert found.cells.shape == (0, 0)
    assert parse_pattern(found.to_rle()) == found == Pattern(found.cells) == Pattern([[0]])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Kröte", "utf-8"),
        ("Kröte", "latin-1"),
        ("Großer Gleiter für Jürgen", "cp1252"),
        ("Планер", "utf-8"),
        ("Планер", "cp1251"),
        ("Ружьё Госпера", "cp1251"),
        ("жаба", "cp1251"),
        ("Ёж", "cp1251"),
        ("Жизнь", "cp1251"),
        ("Größenmaß ÄÖÜ", "cp1252"),
        ("Планер", "utf-16"),
    ],
)
def test_names_in_any_encoding(name, encoding):
    with speaking("ru" if encoding == "cp1251" else "de"):
        found = parse_pattern(f"#N {name}\n#O {name}\n{BODY}".encode(encoding))
    assert found.name == found.author == name


def test_a_name_stays_text():
    assert parse_pattern(f"#N <b>{{x}}</b>\x1b\n{BODY}").name == "<b>{x}</b>"
    written = Pattern(np.ones((1, 1)), name="one\nx = 1, y = 1\r9o!").to_rle()
    assert written == "#N one x = 1, y = 1 9o!\nx = 1, y = 1, rule = B3/S23\no!\n"


@pytest.mark.parametrize(
    "text",
    [
        "# Gleiter\n.#.\n..#\n###",
        "#N Планер\n#C two lines\n  .#.\n  ..#\n  ###\n",
        ".#.  # the tip\n..#\n###\n# the end",
        "!Name: Glider\n# drawn\n.#.\n..#\n###",
        "# G\n. # .\n. . #\n# # #",
        ".#.\n..O\n###",
        "010\n001\n111",
        "# Gleiter\n0 1 0\n0 0 1\n1 1 1\n",
        "0,1,0\n0,0,1\n1,1,1",
        ",1,0\n,,1\n1,1,1",
        '"0";"1";"0"\n"0";"0";"1"\n"1";"1";"1"\n;;\n',
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "FALSCH;WAHR;FALSCH\nFALSCH;FALSCH;WAHR\nWAHR;WAHR;WAHR",
        "\tx\t\n\t\tx\nx\tx\tx",
        "\t0 1 0\n\t0 0 1\n\t1 1 1",
        "0.0 1.0e+00 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "-X-\n--X\nXXX",
        "_ # _\n_ _ #\n# # #",
        "## Gleiter\n□■□\n□□■\n■■■",
        "0x0\n00x\nxxx",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "x = [\n    [0, 1, 0],  # the tip\n    [0, 0,\n 1],\n    [True, True, True],\n]",
        "array([[0 1 0]\n [0 0 1]\n [1 1 1]])",
    ],
)
def test_a_glider_as_pupils_type_it(text):
    assert parse_pattern(text).cells.tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1 1 1", "###"),
        ("1 1\n1 1", "##\n##"),
        ("1,0\n0,1", "#.\n.#"),
        ("\t1\n\t\t1", "#.\n.#"),
        ("0 0\n0 1\n1 0\n1 1", "##\n##"),  # Life 1.06
        ("1,1,1\n\n# no row\n1,1,1", "###\n...\n###"),
        ("\t.#\n\t#.", ".#\n#."),
        ("#…#", "#...#"),
    ],
)
def test_narrow_and_sparse_tables(text, cells):
    assert to_text(parse_pattern(text)) == cells


@pytest.mark.parametrize(
    "text",
    [
        f"#N G\n#C first\n#C\n#c   set  in\n#CXRLE Pos=0,0\nx = 3, y = 3\n{BODY} last",
        "!Name: G\n!first\n!\n!   set  in\n.O.\n..O\nOOO\n!last",
        "#Life 1.05\n#N G\n#D first\n#D\n#D   set  in\n#P 0 0\n.*.\n..*\n*** # last",
    ],
)
def test_saving_keeps_the_comments(text):
    saved = parse_pattern(text).to_rle()
    assert saved.startswith("#N G\n#C first\n#C\n#C   set  in\n#C last\nx = 3")
    assert parse_pattern(saved).to_rle() == saved


def test_a_picture_without_dots_may_have_a_comment_too():
    assert parse_pattern("# Block\n##\n##").cells.tolist() == [[1, 1], [1, 1]]


def test_a_ruler_of_hashes_above_a_file_is_a_comment():
    for body in ("x = 3, y = 1\n3o!", "OOO", "#Life 1.05\n#P 0 0\n***"):
        assert parse_pattern(f"#####\n# a blinker\n{body}").cells.tolist() == [[1, 1, 1]]
