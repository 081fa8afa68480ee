def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def the(title: str) -> str:
    return title if title.lower().startswith("the ") else f"the {title}"


def is_plural(title: str) -> bool:
    return title.endswith("s") and not title.endswith(("ss", "us", "is", "as", "'s"))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(text: str) -> str:
    return f"“{text}”"


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
