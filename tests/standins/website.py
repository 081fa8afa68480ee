from tests.standins.loopback import Loopback


class Website(Loopback):
    """A shop's site. `pages` maps a path to its HTML, or to a whole response."""

    def __init__(self):
        self.pages, self.asked = {}, []

    def handle(self, path, headers, body):
        self.asked.append(path)
        page = self.pages.get(path, (404, b""))
        return (200, page.encode(), {"Content-Type": "text/html"}) if isinstance(page, str) else page

    def sitemap(self, *paths, root="urlset"):
        entries = "".join(f"<url><loc>{path if '//' in path else self.url + path}</loc></url>" for path in paths)
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'
