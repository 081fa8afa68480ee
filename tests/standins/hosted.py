"""A hosted model that speaks OpenAI's protocol and says what a test tells it to."""

import json
import re
import threading
import time
from dataclasses import dataclass

from bot.answers import prompt
from bot.turn import summaries
from tests.standins.loopback import Loopback

COMPACT = (",", ":")
APPROVAL = {"faults": [], "chance": 97}
UNKNOWN = {"commands": [{"do": "question", "topic": "service", "result": "unknown"}]}


@dataclass
class Call:
    """A request, as a model would read it."""

    request: dict

    @property
    def instructions(self):
        return self.request["messages"][0]["content"]

    @property
    def turns(self):
        return [json.loads(each["content"]) for each in self.request["messages"] if each["role"] == "user"]

    @property
    def asked(self):
        return self.turns[0]

    @property
    def is_for_a_draft(self):
        return self.instructions.startswith(prompt.READING)

    @property
    def is_for_a_verdict(self):
        return self.instructions.startswith(prompt.VERIFYING)

    @property
    def lines(self):
        """The text of each line of evidence, by its number. What was gathered for the message comes first."""
        _, _, material = self.instructions.partition(prompt.MATERIAL)
        standing = json.loads(material.removeprefix(prompt.INCOMPLETE) or "[]")
        sections = [section for turn in self.turns for section in turn.get("evidence", [])] + standing
        return {int(number): text for section in sections for number, text in section["lines"].items()}

    def line(self, words):
        return next((number for number, text in self.lines.items() if words in text), 1)


def answer(text, *lines, **fields):
    """A reading with one question, answered in one sentence."""
    return read_as("question", **{"result": "answer", "sentences": [{"text": text, "lines": lines}]} | fields)


def read_as(do, **fields):
    return {"commands": [{"do": do, **fields}]}


class HostedModel(Loopback):
    def __init__(self):
        self.reset()

    def reset(self):
        self.requests = []
        self.reply = self.samples = self.raw = None
        """A reply is the one sentence of an answer, a whole reading as a dict, or a function from a Call to either."""
        self.readings = {}
        """For particular messages, in place of `reply`."""
        self.cites = ""
        """A sentence cites the first line that has these words."""
        self.fields = {}
        """What else is said of a sentence's question."""
        self.prose = "UNKNOWN"
        """What it writes when it is not trusted, and is only asked to word an answer."""
        self.findings = {}
        """Where the verdict differs from approval, or a function from a Call to that. A string is sent as it is."""
        self.translations, self.summary = {}, "A summary."
        self.ignores, self.temperatures = set(), {0, 1}
        self.logprob, self.delay = -0.02, 0
        self.refuses, self.refusal, self.trickles = set(), 400, False
        self.gate = threading.Event()
        self.gate.set()

    def settings(self):
        steady = {"audit_share": 0, "prepares_answers": False}  # So that a test can count its own calls.
        return {"model": "openai/stand-in", "api_base": f"{self.url}/v1", "model_trust": "trusted", **steady}

    @property
    def calls(self):
        return [Call(request) for request in self.requests]

    def handle(self, path, headers, body):
        request = json.loads(body)
        self.requests.append(request)
        self.gate.wait(30)
        time.sleep(self.delay)
        if self.raw:
            return self.raw
        refused = self.refuses & set(request)
        if request.get("temperature", 1) not in self.temperatures:
            refused.add("temperature")
        if refused:
            return self.refusal, {"error": {"message": f"{refused} is not supported", "type": "invalid_request_error"}}
        call = Call({name: value for name, value in request.items() if name not in self.ignores})
        count, is_sampling = call.request.get("n", 1), call.request.get("temperature") == 1 and self.samples
        texts = [self._text(each, call) for each in (self.samples[:count] if is_sampling else [self.reply] * count)]
        return 200, {
            "id": "1",
            "object": "chat.completion",
            "created": 1,
            "model": "stand-in",
            "choices": [self._choice(index, text, call.request) for index, text in enumerate(texts)],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        }

    def _text(self, reply, call):
        if call.is_for_a_verdict:
            findings = self.findings(call) if callable(self.findings) else self.findings
            return findings if isinstance(findings, str) else json.dumps(APPROVAL | findings, separators=COMPACT)
        if call.instructions == summaries.INSTRUCTIONS:
            return self.summary
        if call.instructions == prompt.DRAFTING:
            return self.prose
        if not call.is_for_a_draft:
            text = call.request["messages"][-1]["content"]
            text = json.loads(text).get("text", "OK") if text.startswith("{") else text
            return self.translations.get(text, text)
        reply = self.readings.get(call.asked["message"], reply)
        reply = reply(call) if callable(reply) else reply
        reading = answer(reply, call.line(self.cites), **self.fields) if isinstance(reply, str) else reply
        return json.dumps(reading, ensure_ascii=False, separators=COMPACT)

    def _choice(self, index, text, request):
        tokens = [{"token": word, "logprob": self.logprob, "bytes": None} for word in re.findall(r"\w+|\W", text)]
        rivals = [{"token": "?", "logprob": -9, "bytes": None}]
        tokens = [each | {"top_logprobs": [each, *rivals] if "top_logprobs" in request else []} for each in tokens]
        return {
            "index": index,
            "finish_reason": "stop",
            "message": {"role": "assistant", "content": text},
            "logprobs": {"content": tokens} if request.get("logprobs") else None,
        }
