"""The hosted stand-in behind particular providers' protocols, with what each documents that it refuses."""

import json

from tests.standins.hosted import HostedModel

MOST_OPTIONAL, MOST_UNIONS = 24, 16
OLLAMAS_CONTEXT = 4096


def parts_of(schema):
    """Every object within a schema, itself included."""
    if isinstance(schema, dict):
        yield schema
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from parts_of(part)


def _objects(schema):
    return [part for part in parts_of(schema) if part.get("type") == "object"]


def _optional_fields(schema):
    return [name for each in _objects(schema) for name in each["properties"] if name not in each.get("required", [])]


def _plain(content):
    return content if isinstance(content, str) else "".join(block["text"] for block in content)


class Provider(HostedModel):
    def reset(self):
        super().reset()
        self.received, self.failures = [], []
        """The requests as they came, and the responses that the next ones get in place of a reply."""

    def handle(self, path, headers, body):
        self.received.append(request := json.loads(body))
        return self.failures.pop(0) if self.failures else self.answer(request)

    def completed(self, messages, **parameters):
        plain = [{"role": each["role"], "content": _plain(each["content"])} for each in messages]
        return super().handle("", {}, json.dumps(parameters | {"messages": plain}))

    def text_for(self, messages):
        return self.completed(messages)[1]["choices"][0]["message"]["content"]


class OpenAI(Provider):
    finish_reasons = ()
    """Of a call's samples, in turn."""

    def answer(self, request):
        form = request.get("response_format", {}).get("json_schema", {})
        is_open = any(each.get("additionalProperties") is not False for each in _objects(form))
        if form.get("strict") and (is_open or _optional_fields(form)):
            return 400, {"error": {"message": "Invalid schema for response_format", "type": "invalid_request_error"}}
        status, completion = self.completed(**request)
        for choice, reason in zip(completion["choices"], self.finish_reasons if "n" in request else (), strict=False):
            choice["finish_reason"] = reason
        return status, completion


class Anthropic(Provider):
    def answer(self, request):
        schema = request.get("output_format") or request.get("output_config", {}).get("format", {})
        unions = [part for part in parts_of(schema) if "anyOf" in part]
        if len(_optional_fields(schema)) > MOST_OPTIONAL or len(unions) > MOST_UNIONS:
            return self.error(400, "The compiled grammar is too large.")
        text = self.text_for([{"role": "system", "content": request["system"]}, *request["messages"]])
        reply = {"id": "1", "type": "message", "role": "assistant", "model": request["model"]}
        usage = {"input_tokens": 1, "output_tokens": 1}
        return 200, reply | {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn", "usage": usage}

    @staticmethod
    def error(status, message):
        return status, {"type": "error", "error": {"type": "invalid_request_error", "message": message}}


class Ollama(Provider):
    def answer(self, request):
        if "messages" not in request:  # litellm asks what the model is.
            return 200, {}
        tokens = sum(len(each["content"]) for each in request["messages"]) // 3
        fits = tokens <= request["options"].get("num_ctx", OLLAMAS_CONTEXT)
        text = self.text_for(request["messages"]) if fits else "That is a list of sentences about a shop."
        message = {"role": "assistant", "content": text}
        return 200, {"model": request["model"], "message": message, "done": True, "done_reason": "stop"}
