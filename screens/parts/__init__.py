"""Page data that several screens share."""
