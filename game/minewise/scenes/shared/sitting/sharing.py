"""Handing a board to other people and programs."""

from collections.abc import Callable

from minewise.base.i18n import tr
from minewise.engine.grid import Setup, Square
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.sitting.controls import SittingControls
from minewise.session.sitting import Sitting
from minewise.storage import formats


def share_dialog(scene: SittingControls, *, as_lesson: bool) -> Actions:
    sitting, stage = scene.sitting, scene.stage
    game, layout, replay = sitting.game, sitting.game.layout, sitting.replay()
    name = f"minewise-{sitting.board.number}" if sitting.board else "minewise-board"

    def file(
        key: str, label: str, suffix: str, write: Callable[[], str | bytes], *, mines: bool = True
    ) -> Item:
        def save() -> None:
            data = write()
            stage.save_file(name + suffix, data if isinstance(data, bytes) else data.encode())
            if mines:
                gave_away_mines()

        return Item(f"share:{key}", label, save, "save")

    def gave_away_mines() -> None:
        if not game.finished:
            sitting.use_help("known")
            scene.sync()

    def copy_code() -> None:
        stage.copy(_code(sitting))
        gave_away_mines()

    def lesson() -> str:
        from minewise.coach.lessons.skeleton import skeleton

        return skeleton(Setup(layout or (), tuple(row.replace("*", ".") for row in game.position())))

    if layout is None or replay is None:
        return Actions(tr("Share"), [], tr("Open a square first: the mines are not laid yet."))
    items = [
        Item("share:code", tr("Copy share code"), copy_code, "copy"),
        file(
            "position",
            tr("Position as text"),
            "-position.txt",
            lambda: formats.write_position(game.position(), game.mines),
            mines=False,
        ),
        file(
            "mine",
            tr("Position as .mine"),
            ".mine",
            lambda: formats.write_mine(game.position(), game.mines),
            mines=False,
        ),
        file("layout", tr("Mines as text"), "-mines.txt", lambda: formats.write_layout(layout)),
        file("mbf", tr("Mines as MBF"), ".mbf", lambda: formats.write_mbf(layout)),
        None
        if sitting.began_open
        else file("rawvf", tr("Replay as RAWVF"), ".rawvf", lambda: formats.write_rawvf(replay)),
        file("lesson", tr("Lesson skeleton"), "-lesson.toml", lesson)
        if as_lesson and not game.finished
        else None,
    ]
    warning = "" if game.finished or as_lesson else tr("Sharing the mines before the end counts as assisted.")
    return Actions(tr("Share"), items, warning)


def _code(sitting: Sitting) -> str:
    """The short kind, where the mines follow from the board's number."""
    opening = _opening(sitting)
    if sitting.board and opening and not sitting.laid_in_view:
        return formats.board_code(sitting.board, opening)
    return formats.share_code(sitting.game.layout or (), opening)


def _opening(sitting: Sitting) -> Square | None:
    """The first square revealed, if it was safe."""
    steps = sitting.game.steps[: sitting.game.moves_made]
    first = next((step for step in steps if step.move.kind == "reveal"), None)
    return sitting.start or (first.move.square if first and not first.exploded else None)
