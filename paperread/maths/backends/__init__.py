"""What is made of an equation: words, notation, numbers and code."""
