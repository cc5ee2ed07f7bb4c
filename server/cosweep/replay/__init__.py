"""A finished round's record, the verdicts on its mines, and the review of its moves."""
