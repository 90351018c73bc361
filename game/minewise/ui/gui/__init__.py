"""pygame_gui's live elements: the text entry, the list of files and the tooltip.

pygame_gui knows neither fingers nor keyboard focus, so each is wrapped, and the form routes input to it.
It is slow to import: import these modules where they are first needed.
"""
