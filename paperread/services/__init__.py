"""Clients for the web services, with requests kept apart from pure parsers."""
