"""Shops' public websites, on loopback: Shopify's, WooCommerce's, and one with nothing but pages."""

import json
from urllib.parse import parse_qsl, urlsplit

from tests.standins.website import Website

THEME = """<!doctype html><html><head><title>{title} &ndash; Juniper Loft</title>{head}</head><body>
<div class="announcement-bar"><p>Free delivery on orders over £60. Use code LOFT60.</p></div>
<header><nav><ul><li><a href="/">Home</a></li><li><a href="/collections/all">Shop 20% off</a></li>
<li><a href="/blogs/journal">Journal</a></li></ul></nav><a href="/cart">Cart 0</a></header>
<main>{main}</main>
<footer><ul>{links}</ul><div><h4>Talk to us</h4><p>Ring 020 7946 0188, Monday to Friday.</p></div>
<p>&copy; 2026 Juniper Loft</p></footer></body></html>"""
NAME = '<meta property="og:site_name" content="Juniper Loft">'
RETURNS = """<h1>Refund policy</h1><p>You can return anything unused within 45 days of delivery. Refunds reach your card
within a week. To start a return, <a href="/apps/returns">click here</a>.</p>"""
DELIVERY = "<h1>Delivery</h1><p>Orders leave our workshop within two working days, and travel by Royal Mail.</p>"


class Storefront(Website):
    head = NAME
    footer = ("/pages/delivery", "/pages/privacy-policy", "https://social.example/loft")

    def __enter__(self):
        super().__enter__()
        self.throttles = 0
        self.add("/", "<h1>Welcome</h1><p>Our lamps are now £5.</p>")
        self.add("/pages/delivery", DELIVERY)
        self.add("/pages/privacy-policy", "<h1>Privacy</h1><p>We are the controller of your personal data.</p>")
        self.add("/blogs/journal/spring", "<h1>Spring</h1><p>In 2019 delivery was free for everyone.</p>")
        self.stock()
        return self

    def add(self, path, main, head=""):
        links = "".join(f'<li><a href="{link}">More</a></li>' for link in self.footer)
        self.pages[path] = THEME.format(title=path, head=self.head + head, main=main, links=links)

    def handle(self, path, headers, body):
        if self.throttles:
            self.throttles -= 1
            return 429, b"", {"Retry-After": "0.01"}
        address = urlsplit(path)
        if (listing := self.listing(address.path, dict(parse_qsl(address.query)))) is not None:
            self.asked.append(path)
            return 200, listing
        return super().handle(address.path, headers, body)

    def stock(self):
        pass

    def listing(self, path, query):
        return None


def page_of(records, query):
    """Two at a time, so that a client that does not page is found out."""
    start = 2 * (int(query.get("page", 1)) - 1)
    return records[start : start + 2]


def shopify_product(number, title, *variants, **others):
    """Each variant is its option, its price, its former price and whether it is available."""
    names = ("option1", "price", "compare_at_price", "available")
    return {
        "id": number,
        "title": title,
        "handle": title.lower().replace(" ", "-"),
        "body_html": "<p>Turned from English oak.</p>",
        "published_at": "2026-05-01T09:00:00Z",
        "tags": ["oak"],
        "options": [{"name": "Size"}],
        "variants": [dict(zip(names, variant, strict=True)) for variant in variants],
    } | others


class ShopifyStorefront(Storefront):
    head = NAME + '<script>Shopify.currency = {"active":"GBP","rate":"1.0"};</script>'

    def stock(self):
        self.products = [
            shopify_product(1, "Oak Lamp", ("Short", "40.00", None, True), ("Tall", "65.00", None, False)),
            shopify_product(2, "Oak Stool", ("Default Title", "28.50", "35.00", True)),
            shopify_product(3, "Oak Tray", ("Default Title", "1250.00", None, True)),
        ]
        self.add("/policies/refund-policy", RETURNS)
        self.add("/policies/terms-of-service", "<h1>Terms</h1><p>By using this site you agree to be bound.</p>")
        self.add("/pages/care", "<h1>Care</h1><p>Oil the wood twice a year, and keep it away from radiators.</p>")
        self.add("/fr/pages/care", "<h1>Entretien</h1><p>Huilez le bois deux fois par an.</p>")
        maps = {
            "/sitemap_products_1.xml": ["/products/oak-lamp"],
            "/sitemap_pages_1.xml": ["/pages/care", "/pages/delivery"],
            "/sitemap_blogs_1.xml": ["/blogs/journal/spring"],
            "/fr/sitemap_pages_1.xml": ["/fr/pages/care"],
        }
        self.pages |= {path: self.sitemap(*listed) for path, listed in maps.items()}
        self.pages["/sitemap.xml"] = self.sitemap(*maps, root="sitemapindex")

    def listing(self, path, query):
        return {"products": page_of(self.products, query)} if path == "/products.json" else None


class WooStorefront(Storefront):
    def stock(self):
        def sold(number, name, price, regular=None, **others):
            prices = {
                "price": price,
                "regular_price": regular or price,
                "currency_code": "GBP",
                "currency_minor_unit": 2,
            }
            slug = name.lower().replace(" ", "-")
            described = {"slug": slug, "permalink": f"{self.url}/product/{slug}/", "description": "<p>English oak.</p>"}
            return {"id": number, "name": name, "prices": prices, "is_in_stock": True} | described | others

        sizes = [{"name": "Short", "slug": "short"}, {"name": "Tall", "slug": "tall"}]
        lamp = {
            "attributes": [{"name": "Size", "has_variations": True, "terms": sizes}],
            "variations": [
                {"id": 11 + at, "attributes": [{"name": "Size", "value": size["slug"]}]}
                for at, size in enumerate(sizes)
            ],
        }
        self.products = [sold(1, "Oak Lamp", "4000", **lamp), sold(2, "Oak Stool", "2850", "3500")]
        self.products.append(sold(3, "Oak Tray", "125000"))
        self.variations = [sold(11, "Oak Lamp", "4000"), sold(12, "Oak Lamp", "6500", is_in_stock=False)]

    def listing(self, path, query):
        if path != "/wp-json/wc/store/v1/products":
            return None
        return page_of(self.variations if query.get("type") == "variation" else self.products, query)


class PlainStorefront(Storefront):
    """It has no sitemap, so its products are found through its listing."""

    def stock(self):
        def offer(price, availability="InStock", **others):
            stock = f"https://schema.org/{availability}"
            return {"@type": "Offer", "price": price, "priceCurrency": "GBP", "availability": stock} | others

        sizes = [
            {"@type": "Product", "size": "Short", "offers": offer(40)},
            {"@type": "Product", "size": "Tall", "offers": offer("65.00", "OutOfStock")},
        ]
        was = {"priceType": "https://schema.org/StrikethroughPrice", "price": 35}
        products = {
            "oak-lamp": {"@type": "ProductGroup", "name": "Oak Lamp", "hasVariant": sizes},
            "oak-stool": {"@type": "Product", "name": "Oak Stool", "offers": [offer(28.5, priceSpecification=was)]},
            "oak-tray": {"@type": ["Product"], "name": "Oak Tray", "offers": offer("1,250.00")},
        }
        for handle, product in products.items():
            described = json.dumps({"@graph": [product, products["oak-tray"]]})
            self.add(
                f"/products/{handle}",
                f"<h1>{product['name']}</h1>",
                f'<script type="application/ld+json">{described}</script>',
            )
        listed = "".join(f'<a href="/collections/all/products/{each}?variant=1">£1</a>' for each in products)
        self.add("/collections/all", listed)


class FeedStorefront(Storefront):
    head = NAME + '<link rel="alternate" type="application/rss+xml" href="/merchant.xml">'

    def stock(self):
        def item(number, handle, title, price, more="", stock="in stock"):
            return (
                f"<item><g:id>{number}</g:id><title>{title}</title><link>{self.url}/products/{handle}</link>"
                f"<g:price>{price} GBP</g:price><g:availability>{stock}</g:availability>{more}</item>"
            )

        size = "<g:item_group_id>1</g:item_group_id><g:size>{}</g:size>".format
        items = [
            item(11, "oak-lamp", "Oak Lamp", "40.00", size("Short")),
            item(12, "oak-lamp", "Oak Lamp", "65.00", size("Tall"), "out of stock"),
            item(2, "oak-stool", "Oak Stool", "35.00", "<g:sale_price>28.50 GBP</g:sale_price>"),
            item(3, "oak-tray", "Oak Tray", "1250.00"),
        ]
        feed = f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel>{"".join(items)}</channel></rss>'
        self.pages["/merchant.xml"] = (200, feed.encode(), {"Content-Type": "application/xml"})
