"""For you: films that a member has not seen, best first, each with its reason."""
