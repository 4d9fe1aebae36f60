"""The roles that a person can have, as the journal stores them."""

DIRECTOR, HELPER, DEALER, PLAYER = "director", "helper", "dealer", "player"
SERVER = "server"  # in the journal, for what nobody asked for
