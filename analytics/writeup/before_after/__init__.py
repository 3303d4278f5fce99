"""A round set against the one that it follows, written up."""
