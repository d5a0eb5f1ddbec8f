import json
import random
import zlib
from base64 import urlsafe_b64decode

import pytest
from bs4 import BeautifulSoup

from lifelab.classroom.forms.link import link_box

SITE = "https://example.org/lab/9b/"


def worksheet(tmp_path, text):
    path = tmp_path / "Домашка 1" / "worksheet.ipynb"
    path.parent.mkdir()
    path.write_text(json.dumps({"cells": [{"source": ["# ", text]}]}), encoding="utf-8")
    return path


def test_on_the_site_the_link_carries_the_worksheet_and_its_folders_name(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_SITE", SITE)
    page = BeautifulSoup(link_box(worksheet(tmp_path, "Größe")).value, "html.parser")
    site, data = page.input["value"].split("#w1=")
    carried = json.loads(zlib.decompress(urlsafe_b64decode(f"{data}==")))
    assert (site, carried) == (SITE, ["Домашка-1", {"cells": [{"source": "# Größe"}]}])
    assert page.img["src"].startswith("data:image/svg+xml")


def test_a_long_worksheet_gets_a_link_and_no_qr_code(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_SITE", SITE)
    text = random.Random(1).randbytes(3000).hex()
    page = BeautifulSoup(link_box(worksheet(tmp_path, text)).value, "html.parser")
    assert page.input["value"].startswith(SITE)
    assert (page.img, "too long for a QR code" in page.text) == (None, True)


@pytest.mark.parametrize(
    "ending", ["", "/", "/index.html", "/teacher/", "/lab/index.html?path=de/a.ipynb", "/#w1=x "]
)
def test_elsewhere_any_address_on_the_site_serves(tmp_path, ending):
    _question, address, link = link_box(worksheet(tmp_path, "a")).children
    address.value = "no address"
    assert link.value == ""
    address.value = SITE.removesuffix("/") + ending
    assert BeautifulSoup(link.value, "html.parser").input["value"].startswith(f"{SITE}#w1=")
