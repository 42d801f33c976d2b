"""Derivatives, integrals, searches and expectations of what a paper spells out."""
