"""The screens. They reach each other by name through the app, never by import."""
