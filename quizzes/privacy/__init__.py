"""The rules that keep an anonymous round anonymous. docs/privacy.md gives them in plain words."""
