"""The headings that a line stands under, as one string."""

HEADING_JOINT = " \u203a "


def with_heading(heading: str, quote: str) -> str:
    """A passage as the models read it."""
    headings = [part for part in heading.split(HEADING_JOINT) if part and not quote.startswith(part)]
    return " ".join([*(part if part.endswith("?") else f"{part}:" for part in headings), quote])
