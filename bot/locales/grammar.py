import re

LONGEST_TITLE = 60
AFTER_THE_NAME = re.compile(r" [-|\u2013] |, | \(| with | for ", re.I)


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def the(title: str) -> str:
    name = short(title)
    return name if name.lower().startswith("the ") else f"the {name}"


def short(title: str) -> str:
    """Some titles go on with a whole advertisement, for the search engines."""
    cut = AFTER_THE_NAME.search(title, LONGEST_TITLE // 3) if len(title) > LONGEST_TITLE else None
    return title[: cut.start()] if cut else title


def is_plural(title: str) -> bool:
    return short(title).endswith("s") and not short(title).endswith(("ss", "us", "is", "as", "'s"))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(text: str) -> str:
    return f"“{text}”"


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
