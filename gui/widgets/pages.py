"""Painting on the pages of a PDF file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from regretlab.models.core.atomic import write_file


@contextmanager
def a4_pages(title: str, path: Path) -> Iterator[tuple[QPdfWriter, QPainter]]:
    """At 96 dots to the inch. The file is written at the end. Raises `ScenarioError`."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setResolution(96)
    pdf.setPageSize(QPageSize.PageSizeId.A4)
    pdf.setPageMargins(QMarginsF(18, 16, 18, 16), QPageLayout.Unit.Millimeter)
    with QPainter(pdf) as painter:
        yield pdf, painter
    write_file(path, bytes(buffer.data().data()))
