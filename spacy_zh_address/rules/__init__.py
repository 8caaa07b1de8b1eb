"""The rule-based tagger: a dictionary and regular expressions."""
