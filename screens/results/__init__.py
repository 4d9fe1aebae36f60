"""The results, and the pages to print."""
