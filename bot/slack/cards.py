"""What Candor posts in Slack. Anything that a shopper, a model or a catalogue wrote goes in as plain text."""

from dataclasses import dataclass
from typing import Any

from bot.handoff.reasons import in_words
from bot.slack.text import escape
from models.conversations import Conversation, Message, Role, State
from models.handoffs import Handoff

Block = dict[str, Any]

SECTION = 3000
TRANSCRIPT_LINES = 8
SPEAKERS = {Role.SHOPPER: "Shopper", Role.BOT: "Bot", Role.AGENT: "Agent", Role.SYSTEM: "Note"}
BUTTONS = {
    State.WAITING: {"take": "Take"},
    State.HUMAN: {"back_to_bot": "Back to bot", "close": "Close"},
}


@dataclass(frozen=True)
class Post:
    text: str
    """What a notification shows."""
    blocks: list[Block]


def card(conversation: Conversation, handoff: Handoff, messages: list[Message]) -> Post:
    turn = handoff.turn
    why, question = in_words(handoff.reason, turn.intent), _question(handoff, messages)
    facts = [
        f"Risk: {turn.risk}",
        f"Confidence: {turn.confidence or 0:.0%}" if turn.draft else "",
        _status(conversation),
    ]
    blocks = [{"type": "header", "text": _plain(why[:150])}, *_sections(question[: 2 * SECTION]), _context(*facts)]

    earlier = [message for message in messages if message.seq < turn.first_seq][-TRANSCRIPT_LINES:]
    if earlier:
        lines = (f"{_speaker(message)}: {_clipped(message.text, 250)}" for message in earlier)
        blocks += [_heading("Before that"), *_sections("\n".join(lines))]
    if turn.draft:
        blocks += [_heading("Draft, not sent"), *_sections(_clipped(turn.draft, 1500))]
        blocks += [
            _context(_clipped(f"Source: {source['title']}: {source['quote']}", 500)) for source in turn.sources[:1]
        ]
    if buttons := BUTTONS.get(conversation.state):
        elements = [
            {"type": "button", "action_id": action, "text": _plain(label), "value": conversation.id}
            | ({"style": "primary"} if action == "take" else {})
            for action, label in buttons.items()
        ]
        blocks.append({"type": "actions", "elements": elements})
    return Post(_notification(f"{why}: {question}"), blocks)


def reminder(handoff: Handoff, messages: list[Message]) -> Post:
    """For a conversation that is handed off again, whose card may have scrolled out of sight."""
    why, question = in_words(handoff.reason, handoff.turn.intent), _question(handoff, messages)
    blocks = [_context(f"Waiting for a person again: {why}"), *_sections(question[: 2 * SECTION])]
    return Post(_notification(f"{why}: {question}"), blocks)


def mirror(message: Message) -> Post:
    speaker = _speaker(message)
    return Post(
        _notification(f"{speaker}: {message.text}"), [_context(speaker), *_sections(message.text[: 3 * SECTION])]
    )


def _question(handoff: Handoff, messages: list[Message]) -> str:
    turn = handoff.turn
    return "\n".join(m.text for m in messages if turn.first_seq <= m.seq <= turn.last_seq and m.role is Role.SHOPPER)


def _status(conversation: Conversation) -> str:
    if conversation.agent:
        return f"Taken by {conversation.agent.name}"
    return {State.WAITING: "Waiting for a person", State.CLOSED: "Closed"}.get(conversation.state, "Back with the bot")


def _speaker(message: Message) -> str:
    return message.agent.name if message.agent else SPEAKERS[message.role]


def _clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def _notification(text: str) -> str:
    return escape(_clipped(text, 600))


def _plain(text: str) -> Block:
    return {"type": "plain_text", "text": text, "emoji": False}


def _heading(text: str) -> Block:
    return {"type": "section", "text": {"type": "mrkdwn", "text": f"*{text}*"}}


def _sections(text: str) -> list[Block]:
    return [{"type": "section", "text": _plain(text[i : i + SECTION])} for i in range(0, len(text), SECTION)]


def _context(*texts: str) -> Block:
    return {"type": "context", "elements": [_plain("  ·  ".join(filter(None, texts)))]}
