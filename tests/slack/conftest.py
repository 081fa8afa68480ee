import pytest


@pytest.fixture
def thread(chat, slack):
    chat.say("I want a refund for #1042")
    return slack.thread_for(chat)


@pytest.fixture
def taken(thread):
    thread.press("take", user="U1")
    return thread
