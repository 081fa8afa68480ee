"""Slack's limits on messages and modals."""

import json

BLOCK_LIMITS = {"section": 3000, "header": 150}


def broken_limit(post):
    blocks = post.get("blocks") or []
    if not post.get("text"):
        return "no_text"
    if len(post["text"]) > 4000 or len(json.dumps(blocks, ensure_ascii=False)) > 13_000:
        return "msg_blocks_too_long"
    return _judge([(len(blocks) or 1, 50), *_sizes(blocks)])


def broken_view(view):
    names = [(len(view[name]["text"]), 24) for name in ("title", "submit", "close") if name in view]
    if "submit" not in view and any(block["type"] == "input" for block in view["blocks"]):
        return "invalid_arguments"
    return _judge([*names, (len(view["private_metadata"]), 3000), *_sizes(view["blocks"])])


def _judge(sizes):
    return None if all(0 < size <= limit for size, limit in sizes) else "invalid_blocks"


def _sizes(blocks):
    for block in blocks:
        if block["type"] in BLOCK_LIMITS:
            yield len(block["text"]["text"]), BLOCK_LIMITS[block["type"]]
        elif block["type"] == "context":
            yield len(block["elements"]), 10
            yield from ((len(each["text"]), 3000) for each in block["elements"])
        elif block["type"] == "input":
            yield len(block["element"].get("initial_value", " ")), 3000
        else:
            yield len(block["elements"]), 25
            for button in block["elements"]:
                yield from ((len(button["text"]["text"]), 75), (len(button["value"]), 2000))
                if "confirm" in button:
                    limits = {"title": 100, "text": 300, "confirm": 30}
                    yield from ((len(button["confirm"][name]["text"]), most) for name, most in limits.items())
