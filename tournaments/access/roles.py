"""The roles that a person can have, as the journal stores them."""

DIRECTOR, HELPER, DEALER, PLAYER = "director", "helper", "dealer", "player"
SERVER = "server"  # in the journal, for what nobody asked for

_LABELS = {
    DIRECTOR: "director",
    HELPER: "helper",
    DEALER: "dealer",
    PLAYER: "player",
    SERVER: "server",
}


def label(role: str) -> str:
    """Return the word to show for a stored role."""
    return _LABELS.get(role, role)
