"""spaCy pipes and tokenizers."""
