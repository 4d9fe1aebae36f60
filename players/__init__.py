"""People, their entries, what they bought, how they went out, and their penalties."""
