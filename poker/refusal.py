"""The one exception for anything that a person asked for and cannot have."""


class Refusal(Exception):
    """Says, in a sentence that can be read aloud, what is wrong and what to do instead."""
