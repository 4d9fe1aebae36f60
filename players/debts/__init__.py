"""What is unsettled at the end of a night, and how later nights settle it."""
