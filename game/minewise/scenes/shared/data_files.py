"""The progress report that a pupil hands to a teacher."""

import os
from datetime import date
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.services import Services
from minewise.ui.widgets import Button


def report_button(services: Services) -> Button:
    return Button(tr("Save a progress report"), partial(save_report, services), key="report", icon="lessons")


def save_report(services: Services) -> None:
    from minewise.storage.reports import dump_report, report_of

    now = services.wall_clock()
    # A whole class hands these in on one day, and a pupil's name is never part of a path.
    name = f"minewise-report-{date.fromtimestamp(now)}-{os.urandom(3).hex()}.json"
    services.save_file(name, dump_report(report_of(services.players.current.name, services.progress, now)))
