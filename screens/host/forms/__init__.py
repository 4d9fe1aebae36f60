"""The forms of the host's pages, by subject."""
