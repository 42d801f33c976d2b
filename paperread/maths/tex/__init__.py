"""What TeX prints: tokens, atoms, and the writers to LaTeX and Unicode."""
