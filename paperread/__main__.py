"""Lets `python -m paperread` run the command."""

from paperread.cli.main import main

if __name__ == "__main__":
    main()
