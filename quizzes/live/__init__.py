"""Live mode: the screens that a presenter steps through, and the room's answers as they may be projected."""
