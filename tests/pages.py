"""Read a page, and tap it, as a browser would."""

import html
import re
from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        unticked = has.get("type") in ("checkbox", "radio") and "checked" not in has
        if tag == "input" and "name" in has and not unticked and has.get("type") != "file":
            self.values[has["name"]] = has.get("value", "on" if "checked" in has else "")
        elif tag == "select":
            self.select = has["name"]
        elif tag == "datalist":  # Its options are only suggestions.
            self.select = None
        elif (
            tag == "option"
            and self.select
            and ("selected" in has or self.select not in self.values)
        ):
            self.values[self.select] = has["value"]


def form_fields(page):
    """What its form would send if nothing were changed."""
    parser = _Fields()
    parser.feed(re.sub(r"(?s)<template.*?</template>", "", page))
    areas = re.findall(r'(?s)<textarea[^>]*name="(.+?)"[^>]*>\n?(.*?)</textarea>', page)
    return parser.values | {name: html.unescape(text) for name, text in areas}


def without_tags(markup):
    """Its text, with single spaces."""
    markup = re.sub(r"(?s)<(script|template).*?</\1>", "", markup)
    markup = re.sub(r"</(b|time)>(?=[^\s<])", "", markup)  # These keep their punctuation.
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def words(response):
    return without_tags(response.text)


def tap(client, night, page, **data):
    return client.post(f"/t/{night.code}/{page}", data, headers={"Idempotency-Key": page})
