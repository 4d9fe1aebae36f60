"""The flop games. Each other module in this folder defines one, as `VARIANT`."""

from collections.abc import Sequence, Sized
from importlib import import_module
from pkgutil import iter_modules

from poker.hand.variant import Variant
from poker.hand.variants.holdem import VARIANT as HOLDEM
from poker.hand.variants.omaha import VARIANT as OMAHA
from poker.refusal import Refusal
from poker.words import counted

__all__ = ["HOLDEM", "OMAHA", "VARIANTS", "Variant", "of_hands"]

_FOUND = [import_module(f"{__name__}.{module.name}").VARIANT for module in iter_modules(__path__)]
# By key. Hold'em and Omaha come first, so another game never takes over their sizes of hand.
VARIANTS: dict[str, Variant] = {variant.key: variant for variant in (HOLDEM, OMAHA, *_FOUND)}


def of_hands(holes: Sequence[Sized], names: Sequence[str]) -> Variant:
    """Tell the game from the number of cards in these hands. Refuse a mix."""
    by_size: dict[int, Variant] = {}
    for variant in VARIANTS.values():
        by_size.setdefault(variant.hole_cards, variant)
    for name, hole in zip(names, holes, strict=True):
        if len(hole) not in by_size:
            sizes = ", or ".join(f"{v.hole_cards_in_words} in {v.label}" for v in by_size.values())
            raise Refusal(f"{name} has {counted(len(hole), 'card')}. A hand needs {sizes}.")
        if len(hole) != len(holes[0]):
            first, other = by_size[len(holes[0])], by_size[len(hole)]
            raise Refusal(
                f"{names[0]} has {first.hole_cards_in_words} cards, as in {first.label}, but "
                f"{name} has {other.hole_cards_in_words}, as in {other.label}. "
                "Give every hand the same number."
            )
    return by_size[len(holes[0])] if holes else HOLDEM
