"""The code that teaches. Its layers are listed in docs/architecture.md, and it holds no game rules."""
