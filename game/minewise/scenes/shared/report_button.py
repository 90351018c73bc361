"""The progress report that a pupil hands to a teacher."""

import os
from datetime import date
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.services import Services
from minewise.ui.widgets import Button


def report_button(services: Services) -> Button:
    whose = services.players.current.short_name if services.players.several else ""
    save = partial(save_report, services)
    return Button(tr("Save a progress report"), save, key="report", icon="lessons", detail=whose)


def save_report(services: Services) -> None:
    from minewise.career.reports import dump_report, report_of

    now = services.wall_clock()
    # A whole class hands these in on one day, and a pupil's name is never part of a path.
    name = f"minewise-report-{date.fromtimestamp(now)}-{os.urandom(3).hex()}.json"
    services.save_file(name, dump_report(report_of(services.players.current.name, services.progress, now)))
