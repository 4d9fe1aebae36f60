"""How commands work: their registry, their context, the journal and their sentences."""
