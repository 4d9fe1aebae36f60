"""The views of the host's pages, by subject."""
