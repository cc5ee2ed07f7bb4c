"""Keeps static/languages/ in step with the code. See docs/languages.md."""
