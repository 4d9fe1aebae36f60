"""Whatever the TV's pages load stays within Chromium 53. The lists allow; they do not forbid."""

import re

import pytest
import tinycss2
from calmjs.parse import es5
from calmjs.parse.exceptions import ECMASyntaxError
from django.conf import settings

from tests.servers import ROOT

PROPERTIES = """
align-items background border border-color border-radius border-top bottom box-shadow box-sizing
color cursor display flex flex-direction flex-wrap
float font font-feature-settings font-size font-style
font-weight height justify-content left letter-spacing line-height list-style
margin margin-bottom margin-left margin-right margin-top
max-height max-width min-height min-width opacity overflow padding
padding-left padding-top position right text-align text-overflow text-transform top vertical-align
visibility white-space width word-wrap font-family src unicode-range
fill stroke stroke-dasharray stroke-linejoin stroke-width
font-display
"""  # An old TV ignores the last of these, and comes to no harm.
WORDS = """
absolute auto baseline block border-box break-word center column-reverse dashed ellipsis fixed flex
flex-end hidden inherit inline-block left middle none normal nowrap pre right row-reverse solid top
wrap
round uppercase swap barlow system-ui sans-serif
"""
FUNCTIONS, UNITS = "var( rgba( radial-gradient( url( format(", "rem em vh vw px"
SELECTORS = ":root :empty :lang"
AT_RULES = "@font-face @media"
# ES5 syntax can still call what came later. These are the ones that come most readily to hand.
NEWER = re.compile(
    r"\.(padStart|padEnd|entries\(|values\(|fromEntries|flat|flatMap|at\(|finally|replaceAll|"
    r"matchAll|findLast|append\(|prepend|before\(|after\(|replaceChildren|replaceWith|"
    r"toggleAttribute|randomUUID|allSettled|trimStart|trimEnd|toSorted)|"
    r"\b(globalThis|AbortController|ResizeObserver|structuredClone|queueMicrotask|htmx)\b"
)
ALLOWED = {*f"{PROPERTIES} {WORDS} {FUNCTIONS} {UNITS} {SELECTORS} {AT_RULES}".split()}


def value_features(tokens):
    for token in tokens:
        if token.type == "ident" and not token.value.startswith("--"):
            yield token.lower_value
        elif token.type == "dimension":
            yield token.lower_unit
        elif token.type == "hash" and len(token.value) in (4, 8):
            yield "a hex colour with alpha"
        elif token.type == "function":
            yield f"{token.lower_name}("
            commas = sum(argument == "," for argument in token.arguments)
            yield from ["rgba without commas"] * (token.lower_name == "rgba" and commas != 3)
            yield from value_features(token.arguments)


def css_features(nodes):
    for node in nodes:
        if node.type == "declaration":
            yield from [] if node.name.startswith("--") else [node.lower_name]
            yield from value_features(node.value)
        elif node.type == "at-rule":
            yield f"@{node.lower_at_keyword}"
            yield from re.findall("[<>]", tinycss2.serialize(node.prelude))
        elif node.type == "qualified-rule":
            yield from re.findall(r"&|::?[\w-]+", tinycss2.serialize(node.prelude))
        if getattr(node, "content", None):
            yield from css_features(tinycss2.parse_blocks_contents(node.content))


def too_new_css(text):
    return set(css_features(tinycss2.parse_stylesheet(text))) - ALLOWED


def too_new_script(text):
    try:
        code = str(es5(text))
    except ECMASyntaxError as error:
        return [str(error)]
    return [found[0] for found in NEWER.finditer(code)]


def test_everything_that_the_tv_loads(client, night, make_night):
    make_night(seed=1)
    pages = client.get(f"/tv/{night.code}").text + client.get("/tv").text
    files = set(re.findall(rf'"{settings.STATIC_URL}(\S+\.(?:css|js))"', pages))
    assert len(files) > 15
    assert 'type="module"' not in pages
    for name in files:
        check = too_new_css if name.endswith(".css") else too_new_script
        assert not check((ROOT / "static" / name).read_text(encoding="utf-8")), name


@pytest.mark.parametrize(
    "css",
    [
        "a { display: grid }",
        "a { gap: 1rem }",
        "a { inset: 0 }",
        "@media (min-width: 1px) { a { width: clamp(1px, 2px, 3px) } }",
        "a:is(b) { top: 0 }",
        "a { height: 9dvh }",
        "a { color: #0008 }",
        "a { color: rgba(0 0 0 / 50%) }",
    ],
)
def test_the_check_finds_newer_css(css):
    assert too_new_css(css)


@pytest.mark.parametrize("code", ["let a;", "f(() => 1);", "a = `b`;", "a?.b;", "a.padStart(2);"])
def test_the_check_finds_newer_scripts(code):
    assert too_new_script(code)
