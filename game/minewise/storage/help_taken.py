"""Help taken on a game in one window counts in every other window that has it open."""

from minewise.session.session import HELPS, Session
from minewise.storage.ongoing import Ongoing

_PREFIX = "helps:"
_GAMES_REMEMBERED = 16


def share_help(session: Session, ongoing: Ongoing) -> None:
    """Note the help that this copy of the game took, and take on what any other did."""
    noted = ongoing.get(_PREFIX + session.id)
    take_on_help(session, noted if isinstance(noted, list) else [])
    if session.helps:
        ongoing.put(_PREFIX + session.id, sorted(session.helps))
        for key in ongoing.keys(_PREFIX)[:-_GAMES_REMEMBERED]:
            ongoing.drop(key)


def take_on_help(session: Session, helps: list[object]) -> None:
    for kind in HELPS:
        if kind in helps and kind not in session.helps:
            # Learning Mode would change how this copy deals. Having seen the mines is all that matters.
            session.use_help("peek" if kind == "learning" else kind)
