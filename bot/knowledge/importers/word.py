"""A Word document as HTML."""

import io
import zipfile

import mammoth
from lxml import etree

from bot.knowledge.importers.limits import LARGEST_WORD_TEXT
from bot.knowledge.records import Unreadable

BODY = "word/document.xml"
STYLES = "p[style-name='Title'] => h1:fresh"
HIDDEN = etree.XPath(
    "//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]",
    namespaces={"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"},
)


def as_html(name: str, data: bytes) -> str:
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > LARGEST_WORD_TEXT:
        raise Unreadable(f"{name}: its text unpacks to more than {LARGEST_WORD_TEXT >> 20} MB. Split it.")
    try:
        return str(mammoth.convert_to_html(_as_it_prints(data), style_map=STYLES, convert_image=lambda _: []).value)
    except Exception as error:  # mammoth raises all sorts on a damaged file.
        raise Unreadable(f"{name}: the Word document is damaged ({type(error).__name__}).") from error


def _as_it_prints(data: bytes) -> io.BytesIO:
    """mammoth would keep text that its writer has hidden."""
    printed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(printed, "w") as copy:
        body = etree.fromstring(source.read(BODY), etree.XMLParser(resolve_entities=False))
        for run in HIDDEN(body):
            run.clear()
        for part in source.namelist():
            copy.writestr(part, etree.tostring(body) if part == BODY else source.read(part))
    return printed
