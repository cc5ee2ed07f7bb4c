"""How a bystander fares while one address takes all that it can. See docs/limits.md."""
