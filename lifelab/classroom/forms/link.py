"""A worksheet as a link to the site, which carries it after the `#`, and as a QR code.

The other end is `extension/src/site/worksheet.ts`. Links stay in learning platforms for years, so
a new format gets a new prefix.
"""

import json
import os
import re
import zlib
from base64 import urlsafe_b64encode
from html import escape
from pathlib import Path

import ipywidgets as w
import segno

from lifelab.classroom.files import TEMPLATES, file_name
from lifelab.language import _
from lifelab.templating import render

PREFIX = "#w1="
SITE_ADDRESS = re.compile(r"(https?://[^\s?#]+?)(/(lab|teacher))?(/index\.html|/)?([?#].*)?")


def link_box(worksheet: Path) -> w.Widget:
    """The link to a worksheet in an assignment's folder. Away from the site it asks where it is."""
    name, notebook = file_name(worksheet.resolve().parent.name), worksheet.read_bytes()
    if site := os.environ.get("LIFELAB_SITE"):
        return w.HTML(_shown(worksheet_link(site, name, notebook)))
    question = _("For a link to this worksheet, enter the address of your lifelab site:")
    address, link = w.Text(placeholder="https://…"), w.HTML()

    def update(_change: object) -> None:
        found = SITE_ADDRESS.fullmatch(address.value.strip())
        link.value = _shown(worksheet_link(f"{found[1]}/", name, notebook)) if found else ""

    address.observe(update, "value")
    return w.VBox([w.HTML(escape(question)), address, link])


def worksheet_link(site: str, name: str, notebook: bytes) -> str:
    content = json.loads(notebook)
    for cell in content["cells"]:
        cell["source"] = "".join(cell["source"])
    text = json.dumps([name, content], ensure_ascii=False, separators=(",", ":"))
    return site + PREFIX + urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def _shown(link: str) -> str:
    try:  # with a fixed mask, since trying all eight takes seconds in a browser
        code = segno.make_qr(link, error="L", mask=2).svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        code = ""
    return b"".join(render(TEMPLATES, "link.html", link=link, qr_code=code)).decode()
