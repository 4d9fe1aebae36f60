"""One hand of Texas Hold'em, from the button to the payout."""
