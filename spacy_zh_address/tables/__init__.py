"""Addresses in columns: files, data frames and Spark, all under one flat schema."""
