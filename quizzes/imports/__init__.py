"""Turning a table of responses that were collected elsewhere into stored responses."""
