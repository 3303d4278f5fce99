"""Deciding which rows are responses, one for each person."""
