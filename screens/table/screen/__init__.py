"""The table screen, for a table where the players deal and nobody enters the hands."""
