"""Users' text: cleaning it, rendering it, and keeping it text."""
