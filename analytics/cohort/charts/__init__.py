"""The figures of a cohort's report."""
