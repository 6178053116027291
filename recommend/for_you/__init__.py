"""For you: films that a member has not seen, best forecast first, each with its reason."""
