"""Write a zip whose bytes depend only on the files in it."""

import io
import zipfile
from pathlib import Path

from coursetools.folder import write_whole
from coursetools.unit import Files


def write_zip(path: Path, files: Files) -> Path:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    write_whole(path, buffer.getvalue())
    return path
