"""Every change of state, each as one atomic, keyword-only function that raises `Refused`."""
