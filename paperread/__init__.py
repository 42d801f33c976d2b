"""From an arXiv link to a paper you understand and can cite."""

__version__ = "0.1.0"
