"""Filters for chips, money, places and QR codes. They are built in to every template."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from poker import words
from tournaments import money

register = template.Library()
register.filter("money", money.written)
register.filter("ordinal", words.ordinal)
register.filter("counted", words.counted)
register.filter("listed", words.listed)


@register.filter
def chips(amount: int) -> str:
    return f"{amount:,}"


@register.filter
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
