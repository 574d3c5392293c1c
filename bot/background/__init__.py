"""What Dealer does unasked: deadlines, computers' moves, generated content and recovery."""
