"""The named checks of `bib check`. Each returns findings, and none prints, asks or writes."""
