"""A finished round's record, and the verdicts on its mines."""
