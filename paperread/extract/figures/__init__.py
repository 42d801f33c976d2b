"""Reads what is drawn inside a figure. All of it runs in the worker, beside the text's reading."""
