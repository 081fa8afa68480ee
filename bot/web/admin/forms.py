"""Text from a form or an address bar, without the characters that a database refuses."""

from typing import Annotated

from fastapi import Form, Path, Query
from pydantic import AfterValidator

from bot.conversations.transcript import UNSTORABLE

_storable = AfterValidator(lambda text: UNSTORABLE.sub("", text))

Typed = Annotated[str, Form(), _storable]
Pressed = Annotated[bool, Form()]
"""Whether the form was sent by the button of that name."""
Searched = Annotated[str, Query(max_length=2000), _storable]
RowId = Annotated[int, Path(ge=1, lt=2**31)]
RowOrNone = Annotated[int, Query(ge=0, lt=2**31)]
PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]
PAGE = 50
