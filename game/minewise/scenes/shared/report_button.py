"""The progress report that a pupil hands to a teacher."""

import os
from datetime import date
from functools import partial

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.scenes.shared.dialogs import Message
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.typing_dialogs import AskText
from minewise.storage.players import SHOWN_NAME
from minewise.ui.widgets import Button


def report_button(scene: Scene) -> Button:
    players = scene.services.players
    whose = f" · {players.current.short_name}" if players.several else ""
    detail = tr("For your teacher") + whose
    return Button(
        tr("Save a progress report"), partial(_begin, scene), key="report", icon="lessons", detail=detail
    )


def _begin(scene: Scene) -> None:
    services, players = scene.services, scene.services.players

    def named(name: str) -> None:
        try:
            players.rename(players.current, name)
        except InputError as error:  # The report can still carry the name that the disk refused.
            services.notice(str(error))
        _save(services, name)
        scene.refresh()

    def taken(name: str) -> str:
        return (
            tr("Another player has that name.") if players.named(name) not in (None, players.current) else ""
        )

    if fault := services.progress.fault:
        scene.open_dialog(Message(tr("No report was saved"), f"{fault}."))
    elif players.current.given_name:
        _save(services, players.current.name)
    else:
        note = tr("Your teacher will see it on the report.")
        scene.open_dialog(AskText(tr("What is your name?"), "", named, note, SHOWN_NAME, taken))


def _save(services: Services, name: str) -> None:
    from minewise.career.reports import dump_report, report_of
    from minewise.coach.lessons.catalogue import own_ids

    now = services.wall_clock()
    report = report_of(name, services.progress, services.best_times(), own_ids(services.lesson_folder), now)
    # A whole class hands these in on one day, so a random ending keeps the names apart.
    services.save_file(
        f"minewise-report-{date.fromtimestamp(now)}-{os.urandom(3).hex()}.json", dump_report(report)
    )
