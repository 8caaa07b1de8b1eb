"""Labelled data, its generator, scores, and the training procedures."""
