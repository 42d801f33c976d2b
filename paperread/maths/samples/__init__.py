"""Makes up inputs that obey the paper: small ones to follow, or random ones to test with."""
