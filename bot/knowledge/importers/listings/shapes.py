from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from bot.knowledge.records import Unreadable

Shape = TypeVar("Shape", bound=BaseModel)


def each_as(shape: type[Shape], name: str, products: list[Any]) -> Iterator[tuple[str, Shape]]:
    """Each product, after its place for error messages."""
    for number, product in enumerate(products, 1):
        where = f"{name}, product {number}"
        try:
            yield where, shape.model_validate(product)
        except ValidationError as error:
            fault = error.errors()[0]
            raise Unreadable(f"{where}: {'.'.join(map(str, fault['loc'])) or 'it'}: {fault['msg']}.") from error
