"""`play` and `edit`: their state, and apart from it the two ways of showing it."""
