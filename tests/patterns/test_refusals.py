"""What cannot be read is refused with its line and cause, before memory is spent on it."""

import gzip
import tracemalloc
from pathlib import Path

import pytest

from lifelab import LifeError, parse_pattern, read_pattern
from lifelab.language import speaking
from lifelab.patterns import MAX_BYTES


def complaint(read, source):
    with pytest.raises(LifeError) as caught:
        read(source)
    return str(caught.value)


def with_rule(rule):
    return f"#C\nx = 3, y = 1, rule = {rule}\n3o!"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (with_rule("B3/S23:K10*,10"), 2, "Klein bottles"),
        (with_rule("B3/S23:S10"), 2, "Spheres"),
        (with_rule("B3/S23:C10,10"), 2, "Cross-surfaces"),
        (with_rule("B3/S23:T10+1,10"), 2, "shifted edges"),
        (with_rule("B3/S23:T0,10"), 2, "endless in one direction"),
        (with_rule("B3/S23:Q"), 2, "board ':Q' is unknown"),
        (with_rule("B3/S23:T2,2"), 2, "does not fit its board :T2,2"),
        (with_rule("B3/S23:T9000000,8000000"), 2, "8000000 rows × 9000000 columns"),
        (with_rule("345/2/4"), 2, "Generations rules are not supported: '345/2/4'"),
        (with_rule("B2/S/C3"), 2, "Generations"),
        (with_rule("B2-a/S12"), 2, "Non-totalistic"),
        (with_rule("B3/S2-i34q"), 2, "Non-totalistic"),
        (with_rule("B2/S34H"), 2, "Hexagonal"),
        (with_rule("R5,C0,M1,S34..58,B34..45,NM"), 2, "Larger than Life"),
        (with_rule("WireWorld"), 2, "Named rules are not supported: 'WireWorld'"),
        (with_rule("B9/S"), 2, "'B9/S' is unknown"),
        ("#Life 1.05\n#D\n#R 1/2/3\n*", 3, "Generations"),
        ("[M2] (golly 4.3)\n#R B3/S23\n.*$", 1, "macrocell"),
        ("\n#MCell 4.20\n#L 3A", 2, "MCell"),
        ("<!DOCTYPE html>", 1, "web page"),
        (b"PK\x03\x04\x14\x00", 1, "ZIP"),
        (b"\x89PNG\r\n", 1, "is not a cell"),
        ("", 1, "no pattern"),
        ("#N Only a name", 1, "no pattern"),
        ("#C\nx = three\n3o!", 2, "RLE header"),
        ("x = 3, y = 3, rulez = B36/S23\n3o!", 1, "RLE header"),
        ("#C\r\n#C\r\nx = 3, y = 3\r\n3o$\r\n 2q!", 5, "'q' does not belong in RLE"),
        ("3o$\n2о!", 2, "'о' does not belong"),  # a Cyrillic letter
        ("bо$2bо$3о!", 1, "This letter is Cyrillic"),
        ("!a\n.O\n.О", 3, "This letter is Cyrillic"),
        ("# counts\n121\n232", 2, "'2' is not a cell. In a table"),
        ("0,1,0\n#N/A,0,1\n1,1,1", 2, "'#N/A' is not a cell"),
        ("#Н/Д;1;0\n0;0;1", 1, "'#Н/Д' is not a cell"),
        ("0\t1\t0\n0\t#DIV/0!\t1", 2, "'#DIV/0!' is not a cell"),
        ("0 1 0\n#REF! 0 1", 2, "'#REF!' is not a cell"),
        ("Gleiter;;\n0;1;0", 1, "'Gleiter' is not a cell"),
        ("0;0,5;1", 1, "'0,5' is not a cell"),
        ("[[0, 1],\n [1] * 2]", 2, "'2' is not a cell"),
        ("[[0, 1],\n [1,", 2, "closing bracket"),
        ("OXO\nOOX\nXXX", 1, "which sign is a dead cell"),
        ("Hallo Welt", 1, "'H' is not a cell"),
        ("x = 1, y = 1\n2B!", 2, "'B' does not belong"),
        ("!a\n!b\n.O\n.0", 4, "'0' is not a cell"),
        ("#Life 1.05\n*\n#P 1\n*", 3, "After #P"),
        ("#Life 1.06\n0 0\n1\n2", 3, "a column and a row"),
        ("#Life 1.06\n0 0\n1 2 3 4", 3, "a column and a row"),
        ("#Life 1.06\n0 0\n1 2-3", 3, "a column and a row"),
        ("#Life 1.06\n0 0\n1 -", 3, "a column and a row"),
        ("#Life 1.06\n0 0\n1.5 2", 3, "a column and a row"),
        ("o$\n2999999$\n4000000o$\no!", 3, "3000002 rows × 4000000 columns"),
        ("25000001o!", 1, "The limit is 25 million cells"),
        ("o\n4294967295$4294967296o!", 2, "4294967296 rows × 4294967296 columns"),
        ("o\n" + "9" * 30 + "o!", 2, "number is too large"),
        ("o\n9999999\n999999\no!", 3, "number is too large"),
        ("#Life 1.06\n0 0\n1 1\n-5000 5000", 4, "5001 rows × 5002 columns"),
        ("#Life 1.06\n0 " + "9" * 30, 2, "number is too large"),
        ("#Life 1.05\n*\n#P 9999999 9999999\n*", 4, "10000000 rows × 10000000 columns"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, line, cause):
    message = complaint(parse_pattern, text)
    assert message.startswith(f"Line {line}: ") and cause in message
    for language, start in [("de", f"Zeile {line}: "), ("ru", f"Строка {line}. ")]:
        with speaking(language):
            translated = complaint(parse_pattern, text)
        assert translated.startswith(start) and message.partition(": ")[2] not in translated


def test_the_line_is_right_far_into_a_file():
    assert complaint(parse_pattern, "2o b$\n" * 50_000 + "?").startswith("Line 50001: '?'")
    assert complaint(parse_pattern, "-1 20\n" * 50_000 + "7").startswith("Line 50001: Life 1.06")


BEYOND_THE_LIMITS = {
    "file": (lambda: b"o" * (MAX_BYTES + 1), "20 MB"),
    "gzip": (lambda: gzip.compress(b"o" * 15_000_000, 1) * 70, "also after unzipping"),
    "count": (lambda: b"9" * 5_000_000 + b"o!", "number is too large"),
    "box": (lambda: b"9999999o$" * 10_000, "10000 rows × 9999999 columns"),
    "coordinates": (lambda: b"0 0\n" * 10_000 + b"99999999 99999999", "25 million"),
    "line": (lambda: b"#Life 1.06\n" + b"1 " * 2_000_000, "a column and a row"),
}


@pytest.mark.parametrize("limit", BEYOND_THE_LIMITS)
def test_beyond_the_limits_little_memory_is_spent(tmp_path, limit):
    content, cause = BEYOND_THE_LIMITS[limit]
    (tmp_path / "file").write_bytes(content())
    tracemalloc.start()
    message = complaint(read_pattern, tmp_path / "file")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cause in message and peak < 100_000_000


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("o4095$4095bo!", (4096, 4096)),
        ("25000000o!", (1, 25_000_000)),
        ("o24999999$o!", (25_000_000, 1)),
    ],
)
def test_the_largest_boxes_are_read_in_any_shape(text, shape):
    cells = parse_pattern(text).cells
    assert cells.shape == shape and cells[0, 0] == cells[-1, -1] == 1


def test_a_damaged_gzip_file():
    packed = gzip.compress(b"bo$2bo$3o!")
    for damaged in (packed[:-3], packed[:2], packed[:-8] + bytes(8)):
        assert "damaged" in complaint(parse_pattern, damaged)


def test_what_is_no_readable_file(tmp_path, monkeypatch):
    assert "is a folder" in complaint(read_pattern, tmp_path)
    assert f'no file "{tmp_path / "a.rle"}"' in complaint(read_pattern, tmp_path / "a.rle")
    assert "use parse_pattern" in complaint(read_pattern, "x = 1, y = 1\no!")
    assert "needs a file name, not None" in complaint(read_pattern, None)
    assert "use read_pattern" in complaint(parse_pattern, tmp_path)

    def locked(*args, **options):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", locked)
        assert "cannot be opened: Permission denied" in complaint(read_pattern, __file__)
