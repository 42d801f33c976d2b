"""Settles what is a number, a vector, a matrix or an index, and what each sign then does."""
