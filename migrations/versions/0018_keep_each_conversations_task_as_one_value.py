"""Keep each conversation's task as one value, with the buttons of its last reply"""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

Json = dict[str, Any]

conversations = sa.table(
    "conversations", *map(sa.column, ("id", "state", "intent", "order_summary")), sa.column("memory", sa.JSON)
)
messages = sa.table("messages", *map(sa.column, ("conversation_id", "seq", "role", "text")))

KEPT = "product offered asked_back order_number email refuted failed_lookups wants_code code answers_an_agent".split()
OF_A_REQUEST = "kind intent number email picks wanted reason address action".split()
YES_AND_NO = {"Yes, send it": {"do": "confirm"}, "No": {"do": "reject"}}


def upgrade() -> None:
    connection = op.get_bind()
    has_a_memory = sa.cast(conversations.c.memory, sa.Text) != "{}"
    for row in connection.execute(sa.select(conversations).where(has_a_memory)).all():
        old = _since_schema_0007(row.memory, row.order_summary or "")
        new = {name: old[name] for name in KEPT if name in old} | {"task": _task(old)}
        new["buttons"] = _buttons(old.get("request") or {}, _last_reply(connection, row.id))
        if (
            row.state == "waiting"
        ):  # Nothing says how many matters the team has, so the shopper is asked before leaving.
            new["with_the_team"] = ["unknown", new["task"].get("request", {}).get("intent") or row.intent or "human"]
        connection.execute(conversations.update().filter_by(id=row.id).values(memory=new))


def _task(old: Json) -> Json:
    if form := old.get("form"):
        return dict(form) | {"name": "filling_form", "form": form["name"], "request": _request(form["request"])}
    if not (request := old.get("request")):
        is_finding = old.get("finding_order")
        return {"name": "finding_order", "is_awaited": bool(old.get("is_awaited"))} if is_finding else {"name": "idle"}
    if request["asked"] == "consent":
        task = {"name": "confirming", "summary": request["shown"], "terms": request.get("terms", "")}
    else:
        task = {"name": "collecting", "asked": request["asked"] or "order", "stalls": request["stalls"]}
    return task | {"request": _request(request)}


def _request(old: Json) -> Json:
    return {name: old[name] for name in OF_A_REQUEST if name in old}


def _buttons(request: Json, last_reply: str) -> Json:
    if request.get("asked") == "consent" and request["shown"] and request["shown"] in last_reply:
        return YES_AND_NO
    names = request.get("item_buttons", [])
    return {name: {"do": "set_details", "items": [{"words": name, "edit": "only"}]} for name in names}


def _last_reply(connection: sa.Connection, conversation_id: str) -> str:
    own = sa.select(messages.c.text).filter_by(conversation_id=conversation_id)
    latest = own.where(messages.c.role.in_(["bot", "agent"])).order_by(messages.c.seq.desc()).limit(1)
    return connection.scalar(latest) or ""


def _since_schema_0007(old: Json, order_summary: str) -> Json:
    """That kept the order in three places, and a request's items as the messages that may have named them."""
    request = old.get("request") or {}
    if "last_order" in old:
        number = request.get("number") or old.get("order_number") or old["last_order"]
        email = request.get("email") or old.get("email")
        is_searching = request.get("asked") == "order" or old.get("finding_order")
        has_failed = is_searching and old.get("failed_lookups") and number and email
        old = old | {"order_number": number, "email": email, "refuted": [number, email] if has_failed else None}
    if request.get("said") or request.get("quantity"):
        picks = [items for said in request["said"] if (items := _items_in(said, order_summary))]
        picks += [[{"count": request["quantity"]}]] if request["quantity"] else []
        old = old | {"request": request | {"picks": [*picks, *request.get("picks", [])]}}
    return old


def _items_in(message: str, order_summary: str) -> list[Json]:
    said = set(re.findall(r"[^\W\d]{3,}", message.lower()))
    if "everything" in said:
        return [{"edit": "all"}]
    names = order_summary.partition(" paid: ")[2].rpartition(")  \u00b7")[0].lower().split(", ")
    shared = ([word for word in name.split() if word in said - {"the", "and", "for", "with"}] for name in names)
    return [{"words": " ".join(words), "edit": "add"} for words in shared if words]
