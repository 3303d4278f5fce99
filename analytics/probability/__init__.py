"""Distributions, intervals and tests; bands, units and typed numbers."""
