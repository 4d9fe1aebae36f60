"""The calculators, and the guide for new players."""
