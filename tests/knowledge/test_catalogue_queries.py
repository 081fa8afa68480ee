from decimal import Decimal

import pytest

from bot.knowledge.catalogue.filters import ProductFilter, Sort, find


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        (ProductFilter(types=("Knives",), sort=Sort.CHEAPEST), ["Kestrel Bread Knife", "Kestrel Chef's Knife"]),
        (ProductFilter(types=("Knives",), sort=Sort.DEAREST), ["Kestrel Chef's Knife", "Kestrel Bread Knife"]),
        (ProductFilter(max_price=Decimal(15)), ["Orchard Breakfast Tea", "Pantry Jar"]),
        (ProductFilter(words="jar", min_price=Decimal(20), in_stock=True), []),
        (ProductFilter(options=("ink",), in_stock=True), ["Supper Bowls"]),
        (ProductFilter(on_sale=True), ["Heron Gooseneck Kettle", "Tide Glass Carafe"]),
        (ProductFilter(words="copper"), []),
        (ProductFilter(brand="Another Maker"), []),
    ],
)
def test_a_query_finds_the_published_products_that_meet_all_of_it(shop, query, titles):
    with shop.db.read() as session:
        assert [match.listing.title for match in find(query, shop.knowledge.index(), session)] == titles
