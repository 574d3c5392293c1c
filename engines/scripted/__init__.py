"""Games that are one script each: the adapter that referees them, their vocabulary, and Dealer's own."""
