"""What each live screen shows, read from the rows at one moment."""
