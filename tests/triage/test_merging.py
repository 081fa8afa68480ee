"""Two conversations become one for the team, and stay two for whoever holds them."""

from tests.standins.loopback import eventually
from tests.standins.mail import mail, reply_to, words_of
from tests.triage.lists import in_slack, in_the_inbox, later

ANN = "ann@example.com"


def by_mail(desk, text, subject, sender=ANN):
    letter = desk.answer_to(mail(text, sender, subject))
    desk.settle()
    return desk.conversations()[-1], letter


def in_a_chat(desk, text="I want my money back for the secret teapot"):
    chat = desk.hand_off(text)
    chat.tell("email", email=ANN)
    return chat


def test_a_split_thread_is_read_and_answered_as_one(desk, agent):
    first, _ = by_mail(desk, "Let me speak to a manager about the invoice.", "Invoice")
    _, letter = by_mail(desk, "My lawyer will hear of this.", "Invoice - URGENT")
    thread = desk.slack.thread_for(first)
    thread.press("merge", "U1")
    desk.slack.submit("U1")
    assert in_slack(desk, "open") == in_the_inbox(agent, tag="legal threat") == [first.id]
    assert "My lawyer will hear" in agent.get(f"/conversations/{first.id}").text

    thread.press("take", "U1")
    desk.post(reply_to(letter, "Still nothing from you."))
    eventually(lambda: "Shopper: Still nothing from you." in thread.lines())
    answer = desk.next_letter(lambda: thread.reply("Here is the invoice.", "U1"))
    assert ("URGENT" in answer["Subject"], "Here is the invoice." in words_of(answer)) == (True, True)
    assert [each.state for each in desk.conversations()] == ["human", "closed"]


def test_a_chat_never_gets_to_read_the_mail_of_the_address_that_it_left(desk, agent):
    chat = in_a_chat(desk)
    theirs, letter = by_mail(desk, "Let me speak to a manager about my medication.", "Private")
    assert (
        agent.post(f"/conversations/{chat.id}/merge", other=theirs.id).headers["Location"].endswith(f"{theirs.id}#desk")
    )
    agent.post(f"/conversations/{theirs.id}/take")
    answer = desk.next_letter(
        lambda: agent.post(f"/conversations/{theirs.id}/reply", text="It is on its way.", client_id="a")
    )
    desk.post(reply_to(letter, "And my medication?"))
    desk.settle()
    read = str(chat.read())
    assert ("medication" in read, "on its way" in read, "teapot" in words_of(answer)) == (False, False, False)
    assert chat.texts("system")[-1] == f"We'll answer this by email, at {ANN}."
    assert chat.say("Is shipping free?")["decision"] == "escalate"
    assert (
        "Is shipping free?"
        not in agent.get(f"/conversations/{theirs.id}").text.partition('id="transcript"')[2].partition("</ol>")[0]
    )


def test_two_that_may_be_with_different_people_are_not_merged(desk, agent):
    one, other = in_a_chat(desk), in_a_chat(desk)
    bobs, _ = by_mail(desk, "Let me speak to a manager.", "Hello", "bob@example.com")
    for stranger in (other, bobs):
        assert "could reach a stranger" in agent.post(f"/conversations/{one.id}/merge", other=stranger.id).text
    (thread := desk.slack.thread_for(one)).press("merge", "U1")
    thread.hint("U1", "No other open conversation")
    assert len(in_the_inbox(agent)) == 3


def test_a_reply_that_was_owed_is_still_owed(desk, agent):
    first, _ = by_mail(desk, "Let me speak to a manager.", "One")
    agent.post(f"/conversations/{first.id}/take")
    agent.post(f"/conversations/{first.id}/reply", text="How can I help?", client_id="a", waits="")
    second, _ = by_mail(desk, "My lawyer will hear of this.", "Two")
    assert in_the_inbox(agent, view="waiting") == [first.id]
    agent.post(f"/conversations/{first.id}/merge", other=second.id)
    assert (in_the_inbox(agent, view="mine"), "Reply owed" in agent.get("/inbox").text) == ([first.id], True)


def test_the_one_with_an_open_request_is_the_one_that_stays(desk, agent):
    owner = "order1042@example.com"
    plain, _ = by_mail(desk, "Let me speak to a manager.", "One", owner)
    request, letter = by_mail(desk, "I want a refund for the kettle from order #1042 because it leaks", "Two", owner)
    desk.answer_to(reply_to(letter, "Yes"))
    agent.post(f"/conversations/{plain.id}/merge", other=request.id)
    assert in_the_inbox(agent) == [request.id]


def test_the_older_one_stays_so_that_the_wait_is_not_forgotten(desk, agent):
    first, _ = by_mail(desk, "Let me speak to a manager.", "One")
    later(desk, hours=3)
    second, _ = by_mail(desk, "Let me speak to a manager now.", "One - URGENT")
    agent.post(f"/conversations/{second.id}/merge", other=first.id)
    assert in_the_inbox(agent, view="overdue") == [first.id]
