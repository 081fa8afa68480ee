"""A conversation's card, and what Candor posts under it."""

from bot.approvals import agent_requests, approver_actions, request_text
from bot.conversations import identities, source_links
from bot.conversations.reasons import Reason
from bot.desk import drafts, moves
from bot.reports.conversations import Case
from bot.slack import blocks
from bot.slack.blocks import SECTION, Block, Post, clipped
from bot.slack.text import escape
from models.approvals import Approval, Stage
from models.conversations import Conversation, Medium, Message, Role, State, Turn
from models.people import Agent

LONGEST_QUESTION = SECTION
TRANSCRIPT, TRANSCRIPT_LINES = 2000, 8
DETAILS = 2000
MOST_REQUESTS, LONGEST_FACTS = 2, 1300
MORE_REQUESTS = "There are more requests. They appear here as these are decided, and the inbox has them all."
SPEAKERS = {Role.SHOPPER: "Shopper", Role.BOT: "Bot", Role.AGENT: "Agent", Role.SYSTEM: "Note"}


def card(case: Case) -> Post:
    conversation, turn = case.conversation, case.handoff.turn
    confidence = f"Confidence: {turn.confidence or 0:.0%}" if turn.draft else ""
    buttons = [
        blocks.button(name, move.label, conversation.id, primary=name == "take", warning=move.warning)
        for name, move in moves.offered(conversation, case.handoff).items()
    ]
    if conversation.is_with_the_team:
        buttons += [blocks.button(name, label, conversation.id) for name, label in _tools(conversation).items()]
    if case.handoff.taken_at and not conversation.blocked_at:
        buttons.append(blocks.button("save_answer", "Save as answer", conversation.id))
    buttons.sort(key=lambda button: button["action_id"] == "block")  # Far from Take and Close.
    last_said = case.handoff.seq if case.handoff.reason == Reason.CASE else turn.reply_seq
    details = [_detail(*each, len(conversation.case_details)) for each in conversation.case_details.items()]
    return blocks.post(
        f"{case.why}: {case.question}",
        blocks.header(case.why),
        *blocks.sections(clipped(case.as_written, LONGEST_QUESTION)),
        blocks.context(f"Risk: {turn.risk}" if turn.risk else "", confidence, _status(case), case.parking),
        blocks.context(*case.shopper),
        *([blocks.context(f"Tags: {', '.join(case.tags)}")] if case.tags else []),
        *blocks.sections("\n".join(details)),
        *blocks.sections(f"Summary, by AI: {conversation.summary}" if conversation.summary else ""),
        *blocks.sections(f"⚠ {conversation.mail_fault}" if conversation.mail_fault else ""),
        *(blocks.context(_what_the_bot_said(said)) for seq, said in case.messages.items() if seq == last_said),
        *_transcript(case),
        *(block for drafted in case.drafted for block in _draft(case, drafted)),
        *(block for approval in requests_on(case) for block in _request(approval)),
        *blocks.sections(MORE_REQUESTS if sum(not each.ended_at for each in case.approvals) > MOST_REQUESTS else ""),
        *blocks.actions(*buttons),
    )


def requests_on(case: Case) -> list[Approval]:
    """Those that wait for a decision come first."""
    return sorted(case.approvals, key=lambda each: each.stage not in (Stage.PENDING, Stage.UNKNOWN))[:MOST_REQUESTS]


def _detail(question: str, answer: str, among: int) -> str:
    return clipped(f"{question} {answer}", DETAILS // among)


def _tools(conversation: Conversation) -> dict[str, str]:
    tools = {"snooze": "Snooze", "tag": "Tags", "assign": "Assign"}
    tools |= {"saved_reply": "Saved reply", "look_up_order": "Look up order"}
    if conversation.email:
        tools["merge"] = "Merge"
    if identities.known(conversation):
        tools["history"] = "History"
    if conversation.medium is Medium.MAIL:
        tools["original"] = "Original mail"
    return tools


def _what_the_bot_said(said: Message) -> str:
    return f"The bot sent nothing: {said.extras['unsent']}" if "unsent" in said.extras else f"The bot said: {said.text}"


def is_on_the_card(case: Case, message: Message) -> bool:
    """Whether the card does a message justice, so that the thread needs no copy of it."""
    if message.seq > case.handoff.seq or message.attachment or message.faults:
        return False
    if message.role is Role.SHOPPER and message.seq > case.handoff.turn.last_seq:  # It came in the middle of a case.
        details = case.conversation.case_details
        return any(_detail(*each, len(details)).endswith(message.as_written) for each in details.items())
    is_cut_off = message.role is Role.SHOPPER and len(case.as_written) > LONGEST_QUESTION
    return message.seq < case.handoff.turn.first_seq or not is_cut_off


def reminder(case: Case, heading: str) -> Post:
    """For the channel, where the card may have scrolled out of sight."""
    return blocks.post(
        f"{heading}: {case.question}",
        blocks.context(heading, case.why),
        *blocks.sections(clipped(case.question, SECTION)),
        *blocks.actions(blocks.button("take", "Take", case.conversation.id, primary=True)),
    )


def nudge(agent: Agent, minutes: int) -> Post:
    who = f"<@{agent.slack_user}>" if agent.slack_user else escape(agent.name)
    text = f"{who}, the shopper is waiting for your reply. In about {minutes} min this goes back to the queue."
    return Post(text, [blocks.markup(text)])


def announcement(text: str, user: str = "", link: str = "") -> Post:
    """With `user`, it is addressed to them, and Slack notifies them."""
    if user:
        return Post(addressed := f"<@{user}>, {escape(text)}", [blocks.markup(addressed)])
    return blocks.post(text, *blocks.sections(text), *([blocks.markup(f"<{link}|Open its thread>")] if link else []))


def moved(link: str) -> Post:
    """In place of a card that has gone to another channel."""
    return blocks.post("This conversation has moved.", blocks.markup(f"This conversation has <{link}|moved>."))


def mirror(message: Message, note: str = "") -> Post:
    speaker = _speaker(message) + (" (edited)" if message.replaces and message.text else "")
    text = clipped(message.text, 3 * SECTION) or "A message was deleted."
    written = blocks.sections(clipped(message.as_written, 3 * SECTION) or text)
    faults = blocks.sections(clipped("\n".join(f"⚠ {fault}" for fault in message.faults), SECTION))
    links = blocks.links(source_links.of(message.extras.get("sources", [])))
    return blocks.post(f"{speaker}: {text}", blocks.context(speaker, note), *written, *links, *faults)


def _transcript(case: Case) -> list[Block]:
    earlier = [
        message
        for seq, message in case.messages.items()
        if seq < case.handoff.turn.first_seq and "unsent" not in message.extras
    ]
    earlier = earlier[-TRANSCRIPT_LINES:]
    lines = [clipped(f"{_speaker(message)}: {message.as_written}", TRANSCRIPT // len(earlier)) for message in earlier]
    return [blocks.markup("*Before that*"), *blocks.sections("\n".join(lines))] if lines else []


def _draft(case: Case, turn: Turn) -> list[Block]:
    labels = {"send_draft": "Send draft", "edit_draft": "Edit and send", "wrong_draft": "Draft was wrong"}
    if not case.offers_as_it_is(turn):
        del labels["send_draft"]
    buttons = [blocks.button(name, label, f"{case.conversation.id} {turn.id}") for name, label in labels.items()]
    return [
        blocks.markup(f"*{drafts.heading(turn)}*"),
        *blocks.sections(clipped(turn.draft or "", 1200 // len(case.drafted))),
        *(blocks.context(f"Source: {source['title']}: {source['quote']}") for source in turn.sources[:1]),
        *blocks.links(source_links.of(turn.sources[:1])),
        *blocks.actions(*buttons if case.offers(turn) else ()),
    ]


def _request(approval: Approval) -> list[Block]:
    facts = (f"{name}: {clipped(value, 300)}" for name, value in request_text.facts(approval).items())
    checks = (
        f"{'✓' if each['passed'] else '✗'} {each['name']}: {clipped(each['detail'], 120)}" for each in approval.checks
    )
    about = f"{approval.conversation_id} {approval.id} {approval.version}"
    buttons = [
        blocks.button(name, label, about, primary=name == "approve", warning=approver_actions.warning(approval, name))
        for name, label in approver_actions.offered(approval).items()
    ]
    if agent_requests.may_amend(approval):
        buttons.append(blocks.button("amend_request", "Amend", about))
    warning = request_text.warning(approval)
    return [
        blocks.header(request_text.title(approval)),
        *blocks.sections(_within_a_card(list(facts), list(checks) if approval.stage is Stage.PENDING else [])),
        *blocks.sections(f"⚠ {warning}" if warning else ""),
        blocks.context(request_text.status(approval)),
        *blocks.actions(*buttons),
    ]


def _within_a_card(facts: list[str], checks: list[str]) -> str:
    shown = "\n".join(facts)
    if len(shown) > LONGEST_FACTS:
        shown = f"{clipped(shown, LONGEST_FACTS)}\nThere is more, so read it in the inbox before you approve."
    return "\n".join([shown, *checks])


def request_reminder(approval: Approval, heading: str, link: str) -> Post:
    text = f"{heading}: {request_text.title(approval)}"
    return blocks.post(text, *blocks.sections(text), blocks.markup(f"<{link}|Open the card>"))


def _status(case: Case) -> str:
    conversation, assignee = case.conversation, case.handoff.assignee
    if conversation.agent:
        return f"Taken by {conversation.agent.name}"
    if conversation.state is State.WAITING and assignee and not assignee.is_removed:
        return f"Waiting for {assignee.name}"
    if conversation.state is State.CLOSED and conversation.merged_into_id and not conversation.blocked_at:
        return "Merged into another conversation"
    names = {State.WAITING: "Waiting for a person", State.CLOSED: "Blocked" if conversation.blocked_at else "Closed"}
    return names.get(conversation.state, "Back with the bot")


def _speaker(message: Message) -> str:
    return message.agent.name if message.agent else SPEAKERS[message.role]
