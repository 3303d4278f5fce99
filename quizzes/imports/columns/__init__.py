"""Deciding what each column holds."""
