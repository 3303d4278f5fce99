"""Upgrading, copying and backing up the database."""
