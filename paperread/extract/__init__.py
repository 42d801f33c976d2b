"""Read a paper's PDF and LaTeX source into one Outline."""
