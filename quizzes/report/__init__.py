"""The organiser's report on a round."""
