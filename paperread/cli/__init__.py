"""The command line. Only this package prints or prompts."""
