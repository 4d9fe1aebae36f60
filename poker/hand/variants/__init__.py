"""The flop games. Each other module in this folder defines one, as `VARIANT`."""

from importlib import import_module
from pkgutil import iter_modules

from poker.hand.variant import Variant
from poker.hand.variants.holdem import VARIANT as HOLDEM
from poker.hand.variants.omaha import VARIANT as OMAHA

__all__ = ["HOLDEM", "OMAHA", "VARIANTS", "Variant"]

_FOUND = [import_module(f"{__name__}.{module.name}").VARIANT for module in iter_modules(__path__)]
# By key, with the fewest hole cards first.
VARIANTS: dict[str, Variant] = {
    variant.key: variant for variant in sorted(_FOUND, key=lambda variant: variant.hole_cards)
}
