"""The pause, and the menu of all that has no button of its own."""

from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.routes import HelpRoute, OptionsRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.session.controls import SessionControls
from minewise.ui.inputs import Key


class _Paused(Actions):
    def on_key(self, scene: Scene, key: Key) -> bool:
        if key.action == "pause":
            scene.close_dialog()
        return key.action == "pause"


def _elsewhere(scene: Scene) -> list[Item]:
    go = scene.services.routes.go
    return [
        Item("options", tr("Options"), partial(go, OptionsRoute()), "options"),
        Item("help", tr("Help"), partial(go, HelpRoute()), "help"),
    ]


def open_pause(scene: Scene) -> None:
    resume = Item("resume", tr("Resume"), scene.close_dialog, "play", "primary")
    leave = Item("leave", tr("Leave"), scene.services.routes.back, "back")
    scene.open_dialog(_Paused(tr("Paused"), [resume, *_elsewhere(scene), leave]))


def open_more(scene: SessionControls) -> None:
    board, numbered = scene.board, scene.session.board is not None
    whole = tr("Whole board") if board.camera.scrolls else tr("Usual size")
    items = [
        Item("more:new", tr("New board"), scene.ask_new_board, "new") if numbered else None,
        Item("more:restart", tr("Restart"), scene.ask_restart, "restart"),
        Item("more:number", tr("Board number"), scene.ask_board_number, "number") if numbered else None,
        Item("share", tr("Share"), partial(_open_share, scene), "copy"),
        Item("fit", whole, board.camera.show_all, "fit"),
        Item("turn", tr("Turn the board"), scene.turn_board, "turn") if board.crosswise else None,
    ]
    scene.open_dialog(Actions(scene.title(), [*items, *_elsewhere(scene)]))


def _open_share(scene: SessionControls) -> None:
    from minewise.scenes.shared.session.sharing import share_dialog

    scene.open_dialog(share_dialog(scene, as_lesson=scene.practice))
