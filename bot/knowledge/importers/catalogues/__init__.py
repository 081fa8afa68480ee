"""Each kind of catalogue: a map of its columns, and what its rows mean."""

from bot.knowledge.importers.catalogues import listed
from bot.knowledge.importers.catalogues.bigcommerce import BIGCOMMERCE, BIGCOMMERCE_LEGACY
from bot.knowledge.importers.catalogues.entries import Catalogue, Entry, slug
from bot.knowledge.importers.catalogues.etsy import ETSY
from bot.knowledge.importers.catalogues.google import GOOGLE
from bot.knowledge.importers.catalogues.listed import LISTED
from bot.knowledge.importers.catalogues.magento import MAGENTO
from bot.knowledge.importers.catalogues.prestashop import PRESTASHOP, PRESTASHOP_LIST
from bot.knowledge.importers.catalogues.shopify import SHOPIFY
from bot.knowledge.importers.catalogues.spreadsheet import SPREADSHEET
from bot.knowledge.importers.catalogues.squarespace import SQUARESPACE
from bot.knowledge.importers.catalogues.wix import WIX
from bot.knowledge.importers.catalogues.woocommerce import WOOCOMMERCE

__all__ = ["CATALOGUES", "EXPORTS", "GOOGLE", "LISTED", "SPREADSHEET", "Catalogue", "Entry", "listed", "slug"]

EXPORTS = (
    SHOPIFY,
    WOOCOMMERCE,
    MAGENTO,
    WIX,
    SQUARESPACE,
    BIGCOMMERCE,
    BIGCOMMERCE_LEGACY,
    ETSY,
    PRESTASHOP,
    PRESTASHOP_LIST,
    GOOGLE,
)
CATALOGUES = (*EXPORTS, LISTED, SPREADSHEET)
