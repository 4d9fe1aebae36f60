"""The tables as the console draws them."""

from django.db.models import Exists, OuterRef

from players.penalties import Serving
from players.placings import Placing
from poker.event.seating import Layout
from screens.parts import felt
from screens.parts.felt import Spot
from screens.template_context import TemplateContext
from tables import seats
from tables.models import Hand
from tables.seating import proposals
from tournaments.models import Tournament

Picture = tuple[Layout, list[tuple[Spot, Placing | None, Serving | None]]]


def of_the_room(tournament: Tournament, seating: TemplateContext) -> list[Picture]:
    """Return a picture of each table, with those in play first."""
    last_hands = proposals.last_hands(tournament)
    pictures = []
    for layout in seating["layouts"].values():
        names = {seat: seating["by_entry"][e].entry.name for seat, e in layout.taken.items()}
        chairs = [
            Spot(
                layout.taken.get(seat, 0),
                names.get(seat, ""),
                seat,
                0,
                status="blocked" * (seat in layout.blocked),
            )
            for seat in range(1, layout.size + 1)
        ]
        spots = felt.lay_out(chairs, last_hands.get(layout.number) if layout.taken else None)
        named = [(s, seating["by_entry"].get(s.entry), seating["away"].get(s.entry)) for s in spots]
        pictures.append((layout, named))
    return sorted(pictures, key=lambda picture: not picture[0].taken)


def dealt_at(tournament: Tournament) -> set[int]:
    """Return the tables that have hands to look back at."""
    dealt = seats.tables(tournament).filter(Exists(Hand.objects.filter(table=OuterRef("pk"))))
    return set(dealt.values_list("number", flat=True))
