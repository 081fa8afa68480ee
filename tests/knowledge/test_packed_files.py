"""A small file that unpacks to gigabytes is refused, and the process that was given it stays small."""

import io
import resource
import zipfile
import zlib

import pytest

from bot.knowledge.importers import read
from bot.knowledge.records import Unreadable

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def pdf(megabytes):
    packer = zlib.compressobj(1)
    stream = zlib.compress(b"".join([*(packer.compress(b" " * 2**20) for _ in range(megabytes)), packer.flush()]))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>>",
        b"<</Length %d/Filter[/FlateDecode/FlateDecode]>>stream\n%b\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"


def word(paragraphs):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        body = "<w:p/>" * paragraphs
        file.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>')
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "size", "cause"),
    [
        ("a.pdf", pdf, 600, "MB of memory"),
        ("a.docx", word, 4_000_000, "reading it takes more than"),
        ("a.docx", word, 6_000_000, "unpacks to more than 30 MB"),
    ],
)
def test_it_is_refused_with_the_limit_that_it_passed(name, make, size, cause):
    data = make(size)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    with pytest.raises(Unreadable, match=cause):
        read(name, data)
    assert len(data) < 200_000
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < before * 1.2
