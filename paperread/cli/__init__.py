"""The commands. Only this package prints or prompts."""
