"""Handing a board to other people and programs."""

from collections.abc import Callable

from minewise.base.i18n import tr
from minewise.engine.grid import Square
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.routes import EditorRoute
from minewise.scenes.shared.services import Services
from minewise.session.controller import Controller
from minewise.session.draft import Draft
from minewise.session.session import Session
from minewise.storage import formats


def share_dialog(services: Services, controller: Controller, *, practice: bool) -> Actions:
    session = controller.session
    game, layout, replay = session.game, session.game.layout, session.replay()
    name = f"minewise-{session.board.number}" if session.board else "minewise-board"

    def file(key: str, label: str, suffix: str, write: Callable[[], str | bytes]) -> Item:
        def save() -> None:
            data = write()
            services.save_file(name + suffix, data if isinstance(data, bytes) else data.encode())
            gave_it_away()

        return Item(f"share:{key}", label, save, "save")

    def gave_it_away() -> None:
        """Mark an unfinished game as assisted, since hints could be taken on a shared copy of it."""
        if not game.finished:
            controller.use_help("known")

    def copy_code() -> None:
        services.copy(_code(session))
        gave_it_away()

    def edit() -> None:
        covered = [row.replace("*", ".") for row in game.position()]
        services.routes.go(EditorRoute(Draft.of(covered, game.mines), layout))

    if layout is None or replay is None:
        return Actions(tr("Share"), [], tr("Reveal a square first: the mines are not laid yet."))
    items = [
        Item("share:code", tr("Copy share code"), copy_code, "copy"),
        file(
            "position",
            tr("Position as text"),
            "-position.txt",
            lambda: formats.write_position(game.position(), game.mines),
        ),
        file(
            "mine", tr("Position as .mine"), ".mine", lambda: formats.write_mine(game.position(), game.mines)
        ),
        file("layout", tr("Mines as text"), "-mines.txt", lambda: formats.write_layout(layout)),
        file("mbf", tr("Mines as MBF"), ".mbf", lambda: formats.write_mbf(layout)),
        None
        if session.began_open
        else file("rawvf", tr("Replay as RAWVF"), ".rawvf", lambda: formats.write_rawvf(replay)),
        Item("share:lesson", tr("Lesson, in Your own board"), edit, "lessons")
        if practice and not game.finished
        else None,
    ]
    warning = "" if game.finished or practice else tr("Sharing a game before its end counts as assisted.")
    return Actions(tr("Share"), items, warning)


def _code(session: Session) -> str:
    """Make the board's share code, in its short form if the mines follow from the board's number."""
    opening = _opening(session)
    if session.board and opening and not session.laid_in_view:
        return formats.board_code(session.board, opening)
    return formats.share_code(session.game.layout or (), opening)


def _opening(session: Session) -> Square | None:
    """The first square revealed, if it was safe."""
    first = next((step for step in session.game.history if step.move.kind == "reveal"), None)
    return session.start or (first.move.square if first and not first.exploded else None)
