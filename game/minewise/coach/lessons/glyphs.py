"""Which characters the game's font has. As a table it needs no display, and a test keeps it true."""

_RANGES = """
0020-007e 00a0-0377 037a-037f 0384-038a 038c 038e-03a1 03a3-03e1 03f0-052f 0900-097f 1e00-1f15 1f18-1f1d
1f20-1f45 1f48-1f4d 1f50-1f57 1f59 1f5b 1f5d 1f5f-1f7d 1f80-1fb4 1fb6-1fc4 1fc6-1fd3 1fd6-1fdb 1fdd-1fef
1ff2-1ff4 1ff6-1ffe 2000-2071 2074-208e 2090-209c 20a0-20c0 2100-215f 2212 2260 2c60-2c7f a640-a69f
a700-a7ca fb00-fb06 fe00-fe0f feff fffd
"""
DRAWABLE = tuple(range(int(span[:4], 16), int(span[-4:], 16) + 1) for span in _RANGES.split())


def undrawable(text: str) -> list[str]:
    """Each once, in order."""
    rare = dict.fromkeys(character for character in text if not character.isascii())
    return [character for character in rare if not any(ord(character) in span for span in DRAWABLE)]
