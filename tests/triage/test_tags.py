"""Tags, their rules, and the lists."""

import html

from tests.standins.loopback import eventually
from tests.standins.slack import NAMES
from tests.triage.lists import in_slack, in_the_inbox, later

DISCOUNT, BLUETOOTH = "Can you give me 20% off if I buy today?", "Does the Heron kettle have bluetooth?"


def test_a_handoff_is_tagged_with_its_intent_and_its_product(desk):
    question, (request, _) = desk.hand_off(BLUETOOTH), desk.request()
    for tag, chats in {"product question": [question], "refund request": [request]}.items():
        assert (
            in_the_inbox(desk.manager, tag=tag) == in_slack(desk, f"tag {tag.title()}") == [each.id for each in chats]
        )
    assert in_slack(desk, "tag heron gooseneck kettle") == [request.id, question.id]


def test_a_rule_reorders_those_that_wait_already_but_never_puts_safety_second(desk):
    discount, question, fire = map(desk.hand_off, (DISCOUNT, BLUETOOTH, "The kettle caught fire"))
    assert in_slack(desk, "open") == [fire.id, discount.id, question.id]
    desk.manager.post("/tags", name="Product Question", priority="urgent", reply_minutes="", assignee="")
    desk.manager.post("/tags", name="safety or health", priority="low")
    assert in_the_inbox(desk.manager) == in_slack(desk, "open") == [fire.id, question.id, discount.id]
    desk.manager.post("/tags/remove", name="product question")
    desk.manager.post("/tags", name="discount or exception", priority="low")
    assert in_slack(desk, "open") == [fire.id, question.id, discount.id]


def test_a_low_tag_does_not_bury_a_refund(desk, agent):
    desk.manager.post("/tags", name="later", priority="low")
    question, refund = desk.hand_off(BLUETOOTH), desk.hand_off()
    agent.post(f"/conversations/{refund.id}/tags", names="later")
    assert in_the_inbox(agent) == [refund.id, question.id]


def test_a_tags_deadline_says_when_it_is_overdue_and_nudged(desk):
    desk.manager.post("/tags", name="discount or exception", reply_minutes=240)
    patient, usual = desk.hand_off(DISCOUNT), desk.hand_off()
    later(desk, minutes=20)
    assert (in_slack(desk, "overdue"), desk.slack.thread_for(patient).lines()) == ([usual.id], [])
    later(desk, hours=4)
    assert in_the_inbox(desk.manager, view="overdue") == [patient.id, usual.id]


def test_its_assignee_is_told_and_has_the_first_chance(desk, id_of):
    desk.manager.post("/tags", name="refund request", assignee=id_of("Agent One"))
    thread = desk.slack.thread_for(chat := desk.hand_off())
    eventually(lambda: "<@U1>, this one is for you, because of its tag." in thread.lines())
    desk.slack.command("next", "U2")
    assert (in_slack(desk, "mine"), in_slack(desk, "unassigned"), chat.read()["state"]) == ([chat.id], [], "waiting")
    later(desk, minutes=6)
    desk.slack.command("next", "U2")
    assert in_slack(desk, "mine", "U2") == [chat.id]


def test_a_card_goes_to_its_tags_channel_or_else_to_the_main_one(desk):
    desk.manager.post("/tags", name="refund request", channel="C2")
    desk.manager.post("/tags", name="discount or exception", channel="C404")
    refund, discount = (desk.slack.thread_for(desk.hand_off(text)) for text in ("I want my money back", DISCOUNT))
    assert (refund.card["channel"], discount.card["channel"]) == ("C2", "C1")
    refund.press("take", "U1")
    desk.settle()
    assert (desk.slack.hints[-1]["channel"], len(in_slack(desk, "mine", channel="C2"))) == ("C2", 1)


def test_a_waiting_card_follows_a_new_tag_and_leaves_no_second_card(desk):
    desk.manager.post("/tags", name="trade", channel="C2")
    first = desk.slack.thread_for(chat := desk.hand_off())
    first.press("tag", "U1")
    desk.slack.submit("U1", tags="#Trade, <!channel>")
    desk.settle()
    (card,) = desk.slack.cards(chat)
    assert (card["channel"], "has <https://slack.com/archives/C2/" in first.text()) == ("C2", True)
    assert "Tags: <!channel>, trade" in desk.slack.thread_for(chat).text()
    desk.manager.post(f"/privacy/{chat.id}/erase")
    desk.settle()
    assert (desk.slack.posts, in_the_inbox(desk.manager, tag="trade")) == ([], [])


def test_a_public_channel_of_a_tags_lets_no_stranger_in(desk, monkeypatch):
    monkeypatch.setitem(NAMES, "U9", "Passer-by")
    desk.slack.public = {"C2"}
    desk.manager.post("/tags", name="refund request", channel="C2")
    desk.slack.thread_for(chat := desk.hand_off()).press("take", "U9")
    assert (desk.slack.command("open", "U9", "C2").text, chat.read()["state"]) == ("", "waiting")


def test_saving_the_form_keeps_a_tag_that_a_colleague_added_meanwhile(desk, agent):
    thread = desk.slack.thread_for(chat := desk.hand_off())
    thread.press("tag", "U1")
    agent.post(f"/conversations/{chat.id}/tags", names="vip")
    desk.slack.submit("U1", tags="fraud")
    eventually(lambda: "Tags: fraud, vip" in thread.text())


def test_a_bad_rule_is_refused_and_stays_in_its_form(desk):
    refusal = desk.manager.post("/tags", name="trade", channel="#trade").text
    assert ("such as C0123456789" in refusal, 'value="#trade"' in refusal) == (True, True)


def test_a_bulk_action_does_what_it_may_and_names_the_rest(desk, agent):
    (theirs, _), free = desk.take(), desk.hand_off(DISCOUNT)
    page = html.unescape(agent.post("/inbox/bulk", action="take", chosen=[theirs.id, free.id]).text)
    assert "was left as it is. Agent One has taken this conversation." in page
    agent.post("/inbox/bulk", action="tag", names="sale", chosen=[theirs.id, free.id])
    agent.post("/inbox/bulk", action="snooze", snooze="hour", chosen=[free.id])
    assert (in_the_inbox(agent, tag="sale"), in_slack(desk, "snoozed")) == ([theirs.id, free.id], [free.id])


def test_no_tag_makes_a_safety_report_or_a_refund_wait(desk, agent, id_of):
    desk.manager.post("/tags", name="trade", reply_minutes=1440, assignee=id_of("Agent One"))
    fire, refund = desk.hand_off("The kettle caught fire"), desk.hand_off()
    agent.post("/inbox/bulk", action="tag", names="trade", chosen=[fire.id, refund.id])
    assert in_slack(desk, "unassigned") == [fire.id]
    later(desk, minutes=20)
    assert in_slack(desk, "overdue") == [fire.id, refund.id]


def test_a_card_that_goes_back_to_the_main_channel_leaves_none_behind(desk, agent):
    desk.manager.post("/tags", name="refund request", channel="C2")
    desk.slack.thread_for(chat := desk.hand_off())
    agent.post(f"/conversations/{chat.id}/tags", removed="refund request")
    agent.post(f"/conversations/{chat.id}/snooze", snooze="hour")
    later(desk, minutes=61)
    assert [card["channel"] for card in desk.slack.cards(chat)] == ["C1"]
