"""The views of the results and of the pages to print."""
