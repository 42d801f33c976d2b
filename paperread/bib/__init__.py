"""Write BibTeX entries, and read and extend people's .bib files."""
