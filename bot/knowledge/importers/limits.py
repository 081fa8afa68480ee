"""Limits far above what a real shop's files reach. Past one, an import is refused before the slow work starts."""

MEGABYTE = 1024 * 1024

LARGEST_FILE = 100 * MEGABYTE
LARGEST_UNZIPPED = 500 * MEGABYTE
LARGEST_WORD_TEXT = 30 * MEGABYTE
"""Of the XML in a Word document, unpacked."""
LARGEST_PAGE = 5 * MEGABYTE
"""Of one page's markup, or one cell."""
MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
DEEPEST_NESTING = 200
MOST_PDF_PAGES = 500
MOST_SITEMAP_PAGES = 1_000
DEEPEST_SITEMAP = 3
MOST_REDIRECTS = 5
MOST_HELP_PAGES = 200
"""Of a storefront. Product pages count towards the sitemap's limit."""
MOST_SITEMAPS = 50
LONGEST_DOWNLOAD = 120
LONGEST_WAIT = 180
LONGEST_CRAWL = 1800
"""These three are in seconds. The wait is for a site that answers 429."""
MOST_COMBINATIONS = 5_000
"""Of the options that one row lists."""


def seconds_for(size: int) -> int:
    """Of the processor's time, to parse a PDF, a Word document or a workbook of so many bytes."""
    return min(8 + size // 10_000, 300)


def memory_for(size: int) -> int:
    """In bytes, for the same."""
    return min(400 * MEGABYTE + 60 * size, 2000 * MEGABYTE)
