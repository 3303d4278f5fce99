"""A round's roster: reading a list of people, keeping it, and mailing their personal links.

`lists` turns a file or pasted text into rows, `columns` finds the addresses, names and groups, and `reading` makes
people of the rows, leaving out `note_rows`. `summary` tells the organiser what that would do, and `actions` does it.
`mail` queues the `letters`, which `sending` delivers, at the rate of `pacing`, in the process that has the `turn`.
"""
