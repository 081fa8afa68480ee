"""What particular providers need in a request, and how their errors are read."""

import math
import re
from typing import Any

import litellm
from litellm.exceptions import RateLimitError

SMALLEST_CONTEXT = 16_384
THE_INSTRUCTIONS = [{"location": "message", "role": "system"}]
MARKS_ITS_CACHE = ("claude", "nova")
"""These cache only up to a mark. Others cache a repeated prefix without being asked."""
USUAL_WAIT = 1.0
"""In seconds, after a 429 that does not say how long to wait."""
LONGEST_COMPLAINT = 300


def needs_of(model: str, characters: int, most_written: int) -> dict[str, Any]:
    """The parameters to add to a call whose messages have so many characters."""
    if model.startswith("ollama"):
        return {"num_ctx": _context_for(characters // 2 + most_written)}
    if litellm.utils.supports_prompt_cache_breakpoint(model):
        # OpenAI's own breakpoint follows the last message, which no other shopper shares.
        return {"cache_control_injection_points": THE_INSTRUCTIONS, "prompt_cache_options": {"mode": "explicit"}}
    if any(name in model for name in MARKS_ITS_CACHE):
        return {"cache_control_injection_points": THE_INSTRUCTIONS}
    return {}


def _context_for(tokens: int) -> int:
    """Ollama drops the start of a prompt that is too long. It reloads the model for each new size, so few are used."""
    return max(SMALLEST_CONTEXT, 1 << math.ceil(math.log2(tokens)))


def wait_after(error: Exception) -> float | None:
    """The seconds after which a call that was over a rate limit may be made again. None for any other error."""
    # OpenAI also answers 429 when the account has no credit, which waiting does not mend.
    if not isinstance(error, RateLimitError) or ("quota" in str(error) and "billing" in str(error)):
        return None
    given = (getattr(error, "litellm_response_headers", None) or {}).get("retry-after", "")
    return float(given) if re.fullmatch(r"\d+(\.\d+)?", given) else USUAL_WAIT


def in_words(error: Exception) -> str:
    """For the manager: the kind of error, and what the provider said."""
    said = re.sub(r"^(litellm\.\w+: |\w+(Error|Exception)(:| -) )+", "", " ".join(str(error).split()))
    return ": ".join(filter(None, [type(error).__name__, said[:LONGEST_COMPLAINT].rstrip(".")]))
