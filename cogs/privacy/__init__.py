"""What Dealer keeps, and asking for it to be erased."""
