"""Name the sales in the language that is in force, for the middle of a sentence."""

from django.utils.translation import pgettext_lazy

from poker.event.offers import Sale

_NAMES = {
    Sale.BUY_IN: (pgettext_lazy("sale", "buy-in"), pgettext_lazy("sale", "buy-ins")),
    Sale.LATE_ENTRY: (pgettext_lazy("sale", "late entry"), pgettext_lazy("sale", "late entries")),
    Sale.REBUY: (pgettext_lazy("sale", "rebuy"), pgettext_lazy("sale", "rebuys")),
    Sale.RE_ENTRY: (pgettext_lazy("sale", "re-entry"), pgettext_lazy("sale", "re-entries")),
    Sale.ADD_ON: (pgettext_lazy("sale", "add-on"), pgettext_lazy("sale", "add-ons")),
}


def noun(sale: Sale) -> str:
    return str(_NAMES[sale][0])


def plural(sale: Sale) -> str:
    return str(_NAMES[sale][1])
