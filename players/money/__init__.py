"""What players buy, pay and win."""
