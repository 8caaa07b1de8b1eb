"""The steps of scripts/build_divisions.py."""
