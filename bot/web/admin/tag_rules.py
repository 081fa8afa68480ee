"""Each tag's priority, reply deadline, assignee and Slack channel."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.core.errors import CandorError
from bot.desk import staff, tag_rules, tags
from bot.web.admin.access import AsManager, Visit, see
from bot.web.admin.forms import Searched, Typed
from models.tags import Priority, TagRule

router = APIRouter(prefix="/tags")


@router.get("")
def rules(visit: AsManager, name: Searched = "") -> Response:
    with visit.site.db.read() as session:
        rule = session.get(TagRule, name) or TagRule(name=name)
    return _show(visit, rule)


@router.post("")
def save(
    visit: AsManager,
    name: Typed = "",
    priority: Annotated[Priority | None, Form()] = None,
    reply_minutes: Annotated[int | None, Form()] = None,
    assignee: Annotated[int | None, Form(ge=1, lt=2**31)] = None,
    channel: Typed = "",
) -> Response:
    rule = TagRule(name=tags.name_of(name), priority=priority, reply_minutes=reply_minutes, assignee_id=assignee)
    rule.channel = channel.strip() or None
    try:
        tag_rules.save(visit.site.db, rule)
    except CandorError as refusal:
        return _show(visit, rule, str(refusal))
    return see("/tags")


@router.post("/remove")
def remove(visit: AsManager, name: Typed = "") -> Response:
    tag_rules.remove(visit.site.db, name)
    return see("/tags")


def _show(visit: Visit, rule: TagRule, refusal: str = "") -> Response:
    of_intents = [tags.name_of(each.tag or each.label) for each in visit.site.shop.house_rules().intents().values()]
    with visit.site.db.read() as session:
        return visit.page(
            "tags",
            422 if refusal else 200,
            rule=rule,
            refusal=refusal,
            rules=tag_rules.every(session),
            known_tags=tag_rules.in_use(session, [*of_intents, *tag_rules.most_used(session)]),
            colleagues=staff.colleagues(session),
            priorities=Priority,
        )
