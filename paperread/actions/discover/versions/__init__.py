"""What changed between two versions of one paper."""
