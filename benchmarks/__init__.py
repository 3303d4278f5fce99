"""Timings of the real server and commands. docs/speed.md says how to run them."""
