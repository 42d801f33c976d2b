"""Offers the library to an AI assistant, over the Model Context Protocol."""
