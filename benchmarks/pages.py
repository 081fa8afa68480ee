"""How much of each saved page's own text does an import keep?

    python -m benchmarks.pages SHOP/pages [SHOP/pages ...] [--lost]

A page's own text is found without the importer's rules: it is the text that fewer than half of the shop's pages have.
Scripts, and the fields and buttons of forms, do not count. A word is kept if the text node that it stands in is, whole.
"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import median

from lxml import html

from bot.core.text import squeezed, words
from bot.knowledge.importers import read_file
from bot.knowledge.records import Unreadable

UNREAD = "script style noscript template svg select textarea iframe s del strike".split()
IN_A_FIELD = "ancestor::form and (ancestor::label or ancestor::button)"
TEXT = f"//body//text()[not({' or '.join(f'ancestor::{tag}' for tag in UNREAD)} or ({IN_A_FIELD}))]"
FEWEST_WORDS = 15
WORST = 5


def texts_of(file):
    nodes = html.fromstring(file.read_text("utf-8")).xpath(TEXT)
    return {" ".join(node.split()) for node in nodes if words(node)}


def kept_of(file):
    try:
        pages = read_file(file).pages
    except Unreadable:
        return ""
    lines = [line for page in pages for line in page.lines]
    parts = [*(page.title for page in pages), *(line.text for line in lines), *(line.heading for line in lines)]
    return squeezed(" ".join(parts))


def is_kept(text, kept):
    """Sentence by sentence, since a list's lead-in may be repeated between them."""
    return all(squeezed(sentence.lstrip("0123456789.) ")) in kept for sentence in text.split(". "))


def shares(folder):
    texts = {file: texts_of(file) for file in sorted(folder.glob("*.html"))}
    pages_with = Counter(text for found in texts.values() for text in found)
    for file, found in texts.items():
        own, kept = [text for text in found if pages_with[text] < max(2, len(texts) / 2)], kept_of(file)
        lost = [text for text in own if not is_kept(text, kept)]
        total = len(words(" ".join(own)))
        if total >= FEWEST_WORDS:
            yield 1 - len(words(" ".join(lost))) / total, total, file, lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--lost", action="store_true", help="print what the worst pages lose")
    options = parser.parse_args()
    pages = sorted(page for folder in options.folders for page in shares(folder))
    overall = sum(share * total for share, total, *_ in pages) / sum(total for _, total, *_ in pages)
    print(
        f"{len(pages)} pages: {overall:.1%} of words kept, {median(page[0] for page in pages):.1%} on the median page"
    )
    print(
        f"{sum(page[0] < 0.9 for page in pages)} keep under 90%, and {sum(page[0] < 0.5 for page in pages)} under half"
    )
    for share, total, file, lost in pages[:WORST]:
        print(f"{share:6.1%} of {total:5} words  {file.parent.parent.name}/{file.name}")
        if options.lost:
            print("".join(f"         {text[:150]}\n" for text in lost[:12]))


if __name__ == "__main__":
    main()
