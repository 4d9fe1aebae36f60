"""A tag that gives a page the translations of its scripts' sentences."""

from django import template
from django.utils import translation
from django.utils.html import json_script

from common import catalogs, languages

register = template.Library()


@register.simple_tag
def script_sentences() -> str:
    """static/js/es5/words.js reads this. Scripts are written in English, which needs nothing."""
    language = translation.get_language() or languages.ENGLISH
    if language == languages.ENGLISH:
        return ""
    return json_script(catalogs.for_scripts(translation.to_locale(language)), "words")
