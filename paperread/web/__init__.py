"""The front end in the browser: a server on loopback, and the pages under static/."""
