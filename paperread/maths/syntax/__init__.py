"""From LaTeX to one expression tree."""
