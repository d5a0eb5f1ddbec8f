import pytest

from lifelab.language import code_pages, speaking
from lifelab.text import bytes_to_text

TEXTS = {"ru": ["Жизнь", "Ёж", "я"], "de": ["Max Ö", "Größe", "ä"], "en": ["Max Ö", "café"]}


@pytest.mark.parametrize("language", TEXTS)
def test_short_texts_come_out_right_in_every_encoding(language):
    with speaking(language):
        pages = code_pages()
    for page in pages:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", page):
            texts = [bytes_to_text(text.encode(encoding), page) for text in TEXTS[language]]
            assert texts == TEXTS[language]


def test_any_bytes_are_text_without_a_warning(caplog):
    assert bytes_to_text(b"", "cp1252") == ""
    assert bytes_to_text(b"a\x81b", "cp1252") == "a\x81b"
    assert not caplog.records
