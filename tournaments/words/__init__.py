"""How chips, penalties, prizes, sales and seats are written, in the language in force."""
