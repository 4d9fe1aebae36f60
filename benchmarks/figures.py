"""A measured figure, and the target that it should meet."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self) -> str:
        bound, target = (
            ("at least", self.at_least) if self.at_most is None else ("at most", self.at_most)
        )
        outcome = "MISSED" if self.missed else "met"
        verdict = "" if target is None else f"{bound} {target:g}: {outcome}"
        return f"{self.name:<52}{self.value:>9.2f} {self.unit:<4} {verdict}"
