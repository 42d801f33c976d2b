"""Reads which method got which number on which data set, where a table itself says so."""
