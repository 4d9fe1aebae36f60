"""Pages that need nothing but a tournament or a director."""
