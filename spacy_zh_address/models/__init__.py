"""Thinc layers, and the networks assembled from them."""
