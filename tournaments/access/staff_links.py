"""Remember in a browser's session which dealers' and helpers' links it has followed."""

from django.contrib.sessions.backends.base import SessionBase

from common.tokens import digest


def admit(session: SessionBase, secret: str, *post: str | int) -> None:
    """Remember that this browser has followed a dealer's or a helper's link.

    `post` is the role, the tournament's code and any table's number. It is kept so that the page
    can say that the link has been withdrawn.
    """
    _remember(session, "links", digest(secret))
    _remember(session, "posts", list(post))
    # Django would save it after the view, where a full disk could only give a server error.
    session.save()


def has_been(session: SessionBase, *post: str | int) -> bool:
    """Whether this browser ever had a link for that post. Use `holds` to check for access."""
    return list(post) in session.get("posts", [])


def _remember(session: SessionBase, name: str, item: object) -> None:
    others = [known for known in session.get(name, []) if known != item]
    session[name] = [*others[-50:], item]


def holds(session: SessionBase, secret: str) -> bool:
    """Whether this browser has followed the link that has this secret."""
    return digest(secret) in session.get("links", [])
