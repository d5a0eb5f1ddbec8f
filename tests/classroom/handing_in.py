"""Hand-ins for the tests, as pupils and Moodle produce them."""

import io
import json
import zipfile


def notebook(*cells):
    """A notebook's bytes, with code cells that have neither ids nor metadata."""
    cells = [{"cell_type": "code", "source": cell, "metadata": {}, "outputs": []} for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4}, ensure_ascii=False).encode()


def zipped(files, encoding=None):
    """A ZIP's bytes. With `encoding`, names are stored unmarked, as Windows and macOS do."""

    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(Unmarked(name) if encoding else name, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
