"""The sections of scripts/bench, and what they share."""
