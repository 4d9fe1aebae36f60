"""The console's pages and sheets."""
