"""What a paper says and means: outline, text, explain and equation."""
