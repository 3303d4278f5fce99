"""Rosters: reading a list of people, and sending each their personal link."""
