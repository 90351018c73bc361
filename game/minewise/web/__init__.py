"""The game in a browser: the site, its server, and the code that runs in the page."""
