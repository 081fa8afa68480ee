"""Tell a web page's own content from its theme, and find the facts in the theme's banner and footer."""

import re

from bot.knowledge.importers import cutting, links, markup, pictures
from bot.knowledge.importers.markup import Element
from bot.knowledge.importers.statements import statements
from bot.knowledge.records import TextLine


def _named(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|[\s-])({'|'.join(words.split())})(?:$|[\s-])")


NEVER_READ = _named(
    """breadcrumbs? cookies?-(bar|banner|notice|consent|popup) skip-(link|to-content|to-main) sr-only
    visually-?hidden fallback-text"""
)
SIDE = _named("nav navbar navigation menu footer sidebar newsletter announcement")
AROUND = _named("site-header section-header(?=\\s|$) header-group top-?bar promo popup drawer modal cookies?")
"""Themes use these names inside a page's content too, so they count only where nothing marks that content."""
SHOPPING = _named(
    """cart minicart basket search login customer account currency localization wishlist products? cookies?
    recently recommendations? upsells?"""
)
HIDDEN = re.compile(r"display: ?none")
"""A banner that is switched off keeps its old code. In a page's content, such text is a closed answer."""
FACT = re.compile(rf"[1-9]|@|\b(free|code)\b|^{pictures.PAYMENT_METHODS}", re.I)
NO_FACT = re.compile(r"©|\(c\)|copyright|rights reserved|unsubscribe|\{\{|translation missing", re.I)
FEWEST_WORDS_OF_A_BANNER, LONGEST_BANNER = 4, 200
MOST_WORDS_OF_A_LABEL = 6
LINKS_ELSEWHERE = ".//a[contains(@href, '//') or contains(@href, '.pdf')]"


def content_of(root: Element) -> Element:
    marked = [each for each in root.xpath("//main | //*[@role='main']") if markup.text_of(each) or len(each)]
    return max(marked, key=lambda each: len(markup.text_of(each)), default=root)


def take_apart(root: Element, content: Element) -> list[Element]:
    """Leave only the page's own text in `content`, and return the parts of the theme."""
    _drop_controls(root)
    whole = len(markup.text_of(content))
    parts = [] if content is root else [root]
    if content is not root:
        for wrapper in content.iterancestors():
            wrapper.attrib.clear()  # A class such as "cart-type-drawer" here says nothing of the banner inside.
        content.drop_tree()
    for element in list(content.iterdescendants()):
        is_still_in = content in element.iterancestors()
        if is_still_in and _is_of_the_theme(element, whole, is_marked=content is not root):
            element.drop_tree()
            element.tail = None
            parts.append(element)
    content.tail = None
    return parts


def _drop_controls(root: Element) -> None:
    """A form's fields say nothing, but the text among them may."""
    in_a_heading = " | ".join(f"self::{tag}" for tag in markup.HEADINGS)
    labels = root.xpath("//form//label | //form//*[starts-with(normalize-space(text()), '*')]")
    markup.drop([each for each in labels if len(markup.text_of(each).split()) <= MOST_WORDS_OF_A_LABEL])
    markup.drop(root.xpath(f"//button[not(ancestor::*[self::a | {in_a_heading}])]"))
    named = [each for each in root.xpath("//body//*[@class or @id]") if NEVER_READ.search(markup.names_of(each))]
    markup.drop([each for each in named if not each.xpath("descendant-or-self::h1 | descendant-or-self::main")])


def _is_of_the_theme(element: Element, whole: int, *, is_marked: bool) -> bool:
    if element.tag in ("nav", "footer", "dialog") or element.get("role") in ("navigation", "banner", "contentinfo"):
        return True
    if element.tag == "header" and not is_marked:
        has_a_title = element.xpath(".//h1 | .//h2 | .//h3")
        return not has_a_title or len(element.xpath(".//a")) > 2
    names = markup.names_of(element)
    is_named = element.tag == "aside" or SIDE.search(names) or (not is_marked and AROUND.search(names))
    # A wrapper with a class such as "has-sidebar" holds the page itself, and stays.
    is_beside = element.tag != "body" and element.find(".//h1") is None
    return bool(is_named) and is_beside and len(markup.text_of(element)) < whole / 2


def drop_menus(content: Element) -> None:
    """Lists of nothing but links to the site's own pages, and a table of contents."""
    for listing in content.xpath(".//ul | .//ol"):
        entries = [each for each in listing.findall("li") if _is_only_links(each)]
        within = [each for each in entries if not each.xpath(LINKS_ELSEWHERE)]
        markup.drop(within if len(within) > 2 else [])
    blocks = content.xpath(".//li[.//a] | .//p[.//a]")
    jumps = [each for each in blocks if not each.xpath(f".//a[not(contains(@href, '#'))] | {LINKS_ELSEWHERE}")]
    markup.drop([each for each in jumps if _is_only_links(each)])


def facts_in(part: Element, base: str) -> list[TextLine]:
    """Its lines that hold a figure, a code or a way to reach the shop."""
    markup.drop([each for each in part.xpath(".//*[@style]") if HIDDEN.search(each.get("style"))])
    named = [
        each for each in part.iter() if each.tag not in ("html", "body") and SHOPPING.search(markup.names_of(each))
    ]
    for element in named:
        if not element.xpath("descendant-or-self::*[self::header or self::footer]") and not _has_a_contact(element):
            element.clear(keep_tail=True)
    markup.drop([each for each in part.xpath(".//li[.//a]") if _is_a_menu_entry(each)])
    for row in filter(_is_only_links, part.xpath("descendant-or-self::*[a]")):
        markup.drop([each for each in row.findall("a") if _says_little(each)])
    _confine_headings(part)
    return [line for line in cutting.lines_of(part, base, _whole_if_short) if _is_a_fact(line.text)]


def _confine_headings(part: Element) -> None:
    """A footer's columns stand side by side, so a title heads only its own. The cutter confines one to `details`."""
    for title in part.xpath(".//p[contains(@class, 'title') or contains(@class, 'heading')]"):
        title.tag = "h6"
    for block in part.xpath(".//div | .//section"):
        if sum(child.tag in markup.BLOCKS and bool(markup.text_of(child)) for child in block) > 1:
            block.tag = "details"


def _whole_if_short(paragraph: str) -> list[str]:
    """An offer is no use without the code in its next sentence."""
    is_one_thing = len(paragraph) <= LONGEST_BANNER and not NO_FACT.search(paragraph)
    return [paragraph] if is_one_thing else statements(paragraph)


def _is_a_fact(text: str) -> bool:
    says_enough = len(text.split()) > 2 or cutting.gives_a_contact(text)
    return bool(says_enough and FACT.search(text) and not NO_FACT.search(text))


def _has_a_contact(element: Element) -> bool:
    return cutting.gives_a_contact(markup.text_of(element)) or any(map(links.is_contact, element.xpath(".//a")))


def _is_a_menu_entry(item: Element) -> bool:
    """A banner's slides are a list of links too, but say more."""
    is_in_a_menu = item.xpath("ancestor::nav | .//li | ../li[5]")
    return bool(is_in_a_menu or _says_little(item)) and not _has_a_contact(item)


def _says_little(element: Element) -> bool:
    """Fewer words than "Free shipping $50+" need a figure to be an offer."""
    text = markup.text_of(element)
    return len(text.split()) < FEWEST_WORDS_OF_A_BANNER - bool(cutting.SUM.search(text))


def _is_only_links(element: Element) -> bool:
    own = "".join(element.xpath(".//text()[not(ancestor::a or ancestor::svg or ancestor::script)]"))
    return not re.search(r"\w", own) and not any(map(links.is_contact, element.xpath(".//a")))
