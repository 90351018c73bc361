"""What the page itself says, before the game has loaded or around it."""

from minewise.base.i18n import LANGUAGES, language, set_language, tr


def page_words() -> dict[str, dict[str, object]]:
    """The words in every language, since the page picks its own."""
    current = language()
    try:
        return {code: _words(code) for code in LANGUAGES}
    finally:
        set_language(current)


def _words(code: str) -> dict[str, object]:
    set_language(code)
    return {
        "loading": tr("Loading the game…"),
        "starting": tr("Starting the game…"),
        "failed": tr(
            "Minewise could not be loaded. Check the connection, and that the browser is up to date."
        ),
        "old": tr(
            "This browser is too old for Minewise, or has WebAssembly switched off."
            " An iPad or iPhone needs iPadOS or iOS 16.4 or later."
        ),
        "crashed": tr("Minewise has stopped. What it had saved is still there."),
        "elsewhere": tr("Minewise is now open in another tab."),
        "again": tr("Load the game again"),
        "copy": tr("Copy this text:"),
        "paste": tr("Paste a share code or game ID:"),
        "picture": tr("Pasted picture"),
        "save": tr("{name} is ready. Choose where to keep it."),
        "ok": tr("OK"),
        "cancel": tr("Cancel"),
        # Each key here is a key's name, or an action of `Settings.keys`.
        "keys": {
            "tab": tr("Next control"),
            "return": tr("Press or reveal"),
            "up": tr("Go up"),
            "down": tr("Go down"),
            "left": tr("Go left"),
            "right": tr("Go right"),
            "flag": tr("Flag this square"),
            "chord": tr("Chord this number"),
            "neighbours": tr("Say the neighbours"),
            "next_number": tr("Go to the next number"),
            "status": tr("Say how the game stands"),
            "hint": tr("Ask for a hint"),
            "escape": tr("Go back"),
        },
    }
