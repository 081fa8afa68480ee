import pytest

from actions.addresses import BadAddress, checked, countries
from actions.stores import Address
from bot.understanding.situation import Situation, Slot
from bot.understanding.typed_addresses import readings
from models.approvals import Kind


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("Damrak 1, 1012 LG Amsterdam", Address("Damrak 1", "", "Amsterdam", "", "1012 LG", "NL")),
        ("8 Oak St, Portland, Oregon 97201", Address("8 Oak St", "", "Portland", "OR", "97201", "US")),
        ("it's 1 Broadway, New York, New York 10004", Address("1 Broadway", "", "New York", "NY", "10004", "US")),
        ("3 Peach Rd, Atlanta, Georgia, 30301", Address("3 Peach Rd", "", "Atlanta", "GA", "30301", "US")),
        ("Apt 3, 20 Bay St, Toronto ON m5j 2n8", Address("20 Bay St", "Apt 3", "Toronto", "ON", "M5J 2N8", "CA")),
        ("Torstraße 5\n10119 Berlin\nGermany", Address("Torstraße 5", "", "Berlin", "", "10119", "DE")),
    ],
)
def test_a_typed_address_is_read_by_its_countrys_own_form(typed, address):
    assert readings(typed) == (address,)


def test_an_address_that_could_be_in_several_countries_is_not_guessed():
    assert {"DE", "FR"} <= {each.country for each in readings("Torstraße 5, 10119 Berlin")}


def test_each_country_has_its_own_fields_in_its_own_order():
    labels = {code: [field.label for field in countries()[code].fields][2:] for code in ("US", "NL", "GB")}
    assert labels == {
        "US": ["City", "State", "ZIP code"],
        "NL": ["Postal code", "City"],
        "GB": ["Post town", "Postal code"],
    }


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (Address("Damrak 1", "", "Amsterdam", "", "97201", "NL"), "should look like 1234 AB"),
        (Address("8 Oak St", "", "Portland", "", "97201", "US"), "fill in “State”"),
        (Address("8 Oak\x00", "", "Portland", "OR", "97201", "US"), "check “Street"),
        (Address("8 Oak St", "", "Portland", "", "97201", "XX"), "choose a country"),
    ],
)
def test_a_faulty_address_is_refused_with_what_to_mend(address, cause):
    with pytest.raises(BadAddress, match=cause):
        checked(address)


def in_an_address_change(shop, message, awaited):
    return shop.local.read(Situation(message, awaited=awaited, request=Kind.ADDRESS)).commands


@pytest.mark.parametrize(("said", "number"), [("no wait it's #1045", "1045"), ("wrong order, it's 10455", "10455")])
def test_a_corrected_order_number_is_no_part_of_the_address(shop, said, number):
    (part,) = in_an_address_change(shop, said, Slot.CONSENT)
    assert (part.order_number, part.address) == (number, "")


def test_a_question_beside_an_address_is_not_dropped(shop):
    said = "Do you accept PayPal? The new address is 5 New St, Austin TX 78701"
    question, address = in_an_address_change(shop, said, Slot.ADDRESS)
    assert (question.words, readings(address.address)[0].city) == ("Do you accept PayPal?", "Austin")
