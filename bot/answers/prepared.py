"""The shop's answer to an everyday question: the manager's, the settings', a hosted model's or the pages' own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.answers.framing import frame
from bot.core.everyday import EVERYDAY
from bot.core.profile import Profile
from bot.core.text import terms as stems
from bot.knowledge import conflicts, everyday, from_settings, places, terms
from bot.knowledge.places import Place
from bot.knowledge.search import Knowledge
from bot.knowledge.sources import Source, SourceKind, from_stored
from bot.locales.everyday import SETTINGS

LIKELY, WORTH_ADDING, SURE = 0.2, 0.3, 0.7
"""The chances from which a line may lead an answer, follow in one, and follow though it answers another question."""
A_PART = 0.5
LONGEST, MOST_LINES = 540, 6
REPEATS = 0.8
"""The share of a line's words that must have been said already, for it to add nothing."""
VERIFIED = 0.95
BY_PLACE = {"shipping_cost", "shipping_cost_abroad", "delivery_time", "delivery_time_abroad", "remote_areas"}
BY_PLACE |= {"free_shipping", "express_shipping"}


@dataclass(frozen=True)
class Prepared:
    text: str
    sources: tuple[Source, ...]
    chance: float = 1.0
    """That one of its lines answers the everyday question."""
    rival: Source | None = None
    """A line that says otherwise."""

    @property
    def is_certain(self) -> bool:
        """It is the manager's word or a setting, so no model had to pick it out."""
        return all(source.kind in (SourceKind.ANSWER, SourceKind.FIELD) for source in self.sources)


def answer_on(subject: str, knowledge: Knowledge, place: Place | None = None) -> Prepared | None:
    approved = knowledge.lessons().everyday.get(subject)
    if approved and _is_for(approved.quote, subject, place):
        return Prepared(approved.quote, (approved,))
    return unapproved(subject, knowledge, place)


def unapproved(subject: str, knowledge: Knowledge, place: Place | None = None) -> Prepared | None:
    if subject in knowledge.lessons().withheld:
        return None
    profile = knowledge.profile()
    setting = _from_the_settings(subject, profile)
    if setting and subject in from_settings.LEADING:
        return setting
    written = None if place else knowledge.lessons().written.get(subject)
    if written and written.text:
        found: Prepared | None = Prepared(written.text, tuple(map(from_stored, written.sources)), VERIFIED)
    else:
        found = from_the_pages(subject, knowledge, place)
    if found and terms.contradicts(found.text, subject, profile):
        return setting
    return setting if setting and not (found and found.chance >= WORTH_ADDING) else found


def from_the_pages(subject: str, knowledge: Knowledge, place: Place | None = None) -> Prepared | None:
    lines = [line for line in _lines_on(subject, knowledge) if _is_for(line.text, subject, place)]
    if place and subject in (*BY_PLACE, "destinations"):  # Code finds a table's row for a place.
        lines = [line for line in lines if not line.cells]
    if not lines:
        return None
    naming = [line for line in lines if place and places.names_closely(line.text, place)]
    lead = (naming or lines)[0]
    others = [line for line in lines if line is not lead and (_may_follow(line, lead) or line in naming)]
    for_the_same = (line for line in others if places.areas_in(line.text) == places.areas_in(lead.text))
    rivals = [line for line in for_the_same if conflicts.disagree(lead, line, knowledge.encoders)]
    chosen = _together(lead, [line for line in others if line not in rivals], subject, knowledge)
    in_order = sorted(chosen, key=lambda line: (line.title != lead.title, knowledge.index().place_of(line)))
    chance = 1 - math.prod(1 - line.relevance for line in chosen)
    return Prepared(in_words(in_order, subject), tuple(chosen), chance, next(iter(rivals), None))


def in_words(lines: Sequence[Source], subject: str) -> str:
    """A line that goes on from the one before needs no frame of its own."""
    text, before = "", None
    for line in lines:
        goes_on = before is not None and before.heading == line.heading and not line.cells
        said = line.quote if goes_on else frame(line, EVERYDAY[subject].question.lower())
        joint = "" if not before else " " if goes_on else "\n"
        text, before = f"{text}{joint}{said}{'.' * said[-1].isalnum()}", line
    return text


def _lines_on(subject: str, knowledge: Knowledge) -> list[Source]:
    """The likeliest first. After the lead, a broad question takes the surest line on each of its parts."""
    index = knowledge.index()
    own, *of_parts = (
        everyday.lines_on(each, index, knowledge.lessons(index)) for each in (subject, *EVERYDAY[subject].parts)
    )
    likely = [line for line in own if line.relevance >= LIKELY]
    parts = [lines[0] for lines in of_parts if lines and lines[0].relevance >= A_PART]
    found: dict[str, Source] = {}
    for line in (*likely[:1], *parts, *likely[1:]):
        found.setdefault(line.key, line)
    return list(found.values())


def _may_follow(line: Source, lead: Source) -> bool:
    answers_another_question = line.heading.endswith("?") and line.heading != lead.heading
    return line.relevance >= (SURE if answers_another_question else WORTH_ADDING)


def _together(lead: Source, others: list[Source], subject: str, knowledge: Knowledge) -> list[Source]:
    """The lead with its conditions and exceptions. Those on its own page come first, and no rule is stated twice."""
    chosen = [lead]
    for line in sorted(others, key=lambda line: line.title != lead.title):
        own, said = set(stems(line.quote)), {stem for each in chosen for stem in stems(each.quote)}
        is_an_echo = line.title != lead.title and any(
            conflicts.agree(each, line, knowledge.encoders) for each in chosen
        )
        is_said = is_an_echo or (bool(own) and len(own & said) >= REPEATS * len(own) and not line.cells)
        if not is_said and len(chosen) < MOST_LINES and len(in_words([*chosen, line], subject)) <= LONGEST:
            chosen.append(line)
    return chosen


def _is_for(text: str, subject: str, place: Place | None) -> bool:
    return not place or subject not in BY_PLACE or places.applies(text, place)


def _from_the_settings(subject: str, profile: Profile) -> Prepared | None:
    text = from_settings.sentence(subject, profile)
    return Prepared(text, (Source(SourceKind.FIELD, SETTINGS, "", text),)) if text else None
