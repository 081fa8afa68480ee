"""Carry out the outbox's Slack jobs."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from slack_sdk import WebClient
from sqlalchemy import update

from bot.approvals import standing_rules
from bot.approvals.lifecycle import NEEDS_A_PERSON
from bot.conversations import files, transcript
from bot.core.database import Database
from bot.core.profile import load_profile
from bot.core.settings import Settings
from bot.desk.deadlines import pace
from bot.jobs.outbox import DeliveryError
from bot.reports import conversations
from bot.reports.conversations import Case
from bot.slack import blocks, cards, draws, summaries, threads
from bot.slack.digest import digest
from bot.slack.erasure import erase
from bot.slack.posting import Poster, Refused, calling_slack
from bot.slack.text import escape
from models.conversations import Message, Role, State
from models.handoffs import Job, JobKind, Thread

UNMAILED = "A reply could not be mailed to a shopper. The inbox lists it under “Replies that did not arrive”."
ATTEMPTS_AT_AN_EXTRA = 3
CARD_GONE = {"message_not_found", "thread_not_found", "cannot_reply_to_message", "cant_update_message"}
CHANNEL_GONE = {"channel_not_found", "not_in_channel", "is_archived"}


@dataclass(frozen=True)
class Delivery:
    db: Database
    client: WebClient
    settings: Settings
    job: Job

    @property
    def channel(self) -> str:
        return self.settings.slack_channel or ""

    def carry_out(self) -> bool:
        """False if nothing was posted, so that it says nothing of Slack's health."""
        job = self.job
        if job.kind in (JobKind.HINT, JobKind.TICK):
            with suppress(self._hopeless), calling_slack():  # A courtesy: its agent or message may be gone.
                self._courtesy()
            return False
        if job.kind is JobKind.ERASE:
            erase(self.db, self.client, job.conversation_id or "", self.channel)
            return True
        if job.kind is JobKind.DRAW:
            draws.deliver(self.db, self.client, self.channel, job)
            return False
        if job.conversation_id is None:
            self._poster.post(str(job.id), self._for_the_channel(), self.channel)
            return True
        with self.db.read() as session:
            case = conversations.case(session, job.conversation_id)
            thread = threads.current(session, job.conversation_id)
        if case is None and job.kind is JobKind.ANNOUNCE:  # With no card, erasing could not find a post.
            self._poster.post(str(job.id), blocks.post(UNMAILED, *blocks.sections(UNMAILED)), self.channel)
            return True
        if case is None or case.conversation.is_erased or (case.handoff.is_held and thread is None):
            return False
        if thread is None:
            self._in_new_thread(case)
        elif not (self._has_followed_its_tag(case, thread) or self._in_thread(case, thread)):
            self._point_to(self._in_new_thread(case), thread)
        return True

    @property
    def _hopeless(self) -> type[DeliveryError]:
        """The failures after which an extra is given up, so that the messages behind it can go."""
        return DeliveryError if self.job.attempts > ATTEMPTS_AT_AN_EXTRA else Refused

    @property
    def _poster(self) -> Poster:
        return Poster(self.client, self.job)

    def _has_followed_its_tag(self, case: Case, thread: Thread) -> bool:
        """Move the card of a waiting conversation to its tag's channel. A taken one stays where its agent is."""
        channel = case.handoff.channel
        if (
            channel in (None, thread.channel)
            or self.job.kind is not JobKind.CARD
            or case.conversation.state is not State.WAITING
        ):
            return False
        if not (posted := self._card_in_its_tags_channel(case)):
            return False
        with self.db.write() as session:
            threads.lose(session, thread)
        self._point_to(self._open(case, *posted), thread)
        return True

    def _point_to(self, new: Thread, old: Thread) -> None:
        """So that no second card stays behind, if the old one is still there."""
        note = cards.moved(threads.link(new))
        with suppress(DeliveryError), calling_slack():
            self.client.chat_update(channel=old.channel, ts=old.ts, text=note.text, blocks=note.blocks)

    def _card_in_its_tags_channel(self, case: Case) -> tuple[str, str] | None:
        """None if the bot may not post there. The card then belongs in the main channel, so that it is seen."""
        try:
            return self._poster.post(f"card {self.job.id}", cards.card(case), case.handoff.channel or "")
        except Refused as refusal:
            if refusal.code not in CHANNEL_GONE:
                raise
        return None

    def _in_thread(self, case: Case, thread: Thread) -> bool:
        """False if the thread is no longer of use."""
        has_moved = thread.channel not in (self.channel, case.handoff.channel)
        try:
            # A new handoff belongs in today's channel. One that is under way stays where its agent is.
            if not (has_moved and self.job.payload.get("announce") and not case.conversation.agent):
                self._update(case, thread)
                return True
        except Refused as refusal:
            if refusal.code not in CARD_GONE and not (thread.channel != self.channel and refusal.code in CHANNEL_GONE):
                raise
        with self.db.write() as session:
            threads.lose(session, thread)
        return False

    def _in_new_thread(self, case: Case) -> Thread:
        """Also when Slack was set up, or mended, after the handoff."""
        posted = self._card_in_its_tags_channel(case) if case.handoff.channel else None
        return self._open(case, *posted or self._poster.post(f"card {self.job.id}", cards.card(case), self.channel))

    def _open(self, case: Case, channel: str, ts: str) -> Thread:
        with self.db.write() as session:
            conversation = transcript.find(session, case.conversation.id, lock=True)
            thread = threads.keep(session, conversation, channel, ts, opened_by=self.job.id)
        self._note_shown(case)
        if self.job.kind is JobKind.ANNOUNCE:
            self._poster.post(str(self.job.id), self._announcement(), thread)
        self._catch_up(case, thread)
        return thread

    def _update(self, case: Case, thread: Thread) -> None:
        job, conversation = self.job, case.conversation
        key, is_waiting = (
            str(job.id),
            conversation.state is State.WAITING and not (case.handoff.is_held or case.handoff.parking),
        )
        if job.kind is JobKind.CARD:
            card = cards.card(case)
            with calling_slack():
                self.client.chat_update(channel=thread.channel, ts=thread.ts, text=card.text, blocks=card.blocks)
            self._note_shown(case)
            # A first card needs no reminder, even if its job is tried again after opening the thread.
            heading = job.payload.get("announce") if thread.opened_by != job.id else None
            if asked := next((each for each in case.approvals if each.id == job.payload.get("approval")), None):
                if heading and heading == NEEDS_A_PERSON.get(asked.stage):  # It may have been dealt with since.
                    self._poster.post(
                        key, cards.request_reminder(asked, heading, threads.link(thread)), thread, broadcast=True
                    )
            elif heading and is_waiting:
                self._poster.post(key, cards.reminder(case, str(heading)), thread, broadcast=True)
        elif job.kind is JobKind.ANNOUNCE:
            self._poster.post(key, self._announcement(), thread)
        elif job.kind is JobKind.NUDGE and is_waiting and not job.payload["agent"]:
            self._poster.post(key, cards.reminder(case, f"Still waiting, after {case.wait}"), thread, broadcast=True)
        elif job.kind is JobKind.NUDGE and conversation.agent and conversation.owed_since:
            with self.db.read() as session:
                profile = load_profile(session)
            minutes = max(round((profile.requeue_minutes - profile.nudge_minutes) * pace(case.handoff, profile)), 1)
            self._poster.post(key, cards.nudge(conversation.agent, minutes), thread)
        self._catch_up(case, thread)

    def _note_shown(self, case: Case) -> None:
        if ruled := [each.id for each in cards.requests_on(case) if each.awaits_its_rule and not each.shown_at]:
            with self.db.write() as session:
                standing_rules.note_shown(session, ruled)

    def _catch_up(self, case: Case, thread: Thread) -> None:
        """Copy whatever the thread lacks, so that a failed job leaves no gap."""
        until = max(self.job.payload.get("seq", 0), case.handoff.seq)
        with self.db.read() as session:
            missing = transcript.messages(session, case.conversation.id, after=thread.seq, until=until)
        for message in missing:
            is_for_nobody = message.role is Role.SYSTEM or "unsent" in message.extras
            if is_for_nobody or message.thread_id == thread.id or cards.is_on_the_card(case, message):
                continue
            self._copy(message, thread)
            with self.db.write() as session:
                session.execute(update(Thread).where(Thread.id == thread.id).values(seq=message.seq))
            thread.seq = message.seq

    def _copy(self, message: Message, thread: Thread) -> None:
        with self.db.read() as session:
            file = message.attachment and files.find(session, message.conversation_id, message.attachment["id"])
        if file:
            sender = escape(message.agent.name) if message.agent else "The shopper"
            with suppress(self._hopeless):  # The workspace may be full, or forbid uploads.
                self._poster.upload(file, f"{sender} sent a file.", thread)
                return
        note = "Slack refused this file; it is in the inbox" if file else ""
        self._poster.post(f"message {message.seq}", cards.mirror(message, note), thread)

    def _for_the_channel(self) -> blocks.Post:
        if self.job.kind is JobKind.ANNOUNCE:
            return self._announcement()
        with self.db.read() as session:
            if self.job.kind is JobKind.DIGEST:
                return digest(session, date.fromisoformat(self.job.payload["last"]))
            return summaries.backlog(session)

    def _courtesy(self) -> None:
        payload = self.job.payload
        with self.db.read() as session:
            thread = threads.current(session, self.job.conversation_id or "")
        if self.job.kind is JobKind.TICK:
            name = payload.get("name", "white_check_mark")
            self.client.reactions_add(channel=payload["channel"], timestamp=payload["ts"], name=name)
        elif thread and not payload.get("in_channel"):
            text = escape(payload["text"])
            self.client.chat_postEphemeral(channel=thread.channel, thread_ts=thread.ts, user=payload["user"], text=text)
        else:
            text = escape(payload["text"]) + (f" <{threads.link(thread)}|Open the thread>" if thread else "")
            channel = payload.get("channel") or (thread.channel if thread else self.channel)
            self.client.chat_postEphemeral(channel=channel, user=payload["user"], text=text)

    def _announcement(self) -> blocks.Post:
        payload = self.job.payload
        with self.db.read() as session:
            other = threads.current(session, payload["link_to"]) if "link_to" in payload else None
        return cards.announcement(payload["text"], payload.get("user", ""), threads.link(other) if other else "")
