"""The Data page of the options: export, import, and where the files are."""

from datetime import date
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.scenes.shared.files import pick_file
from minewise.scenes.shared.report_button import report_button
from minewise.scenes.shared.routes import OpeningRoute, PlayersRoute
from minewise.scenes.shared.scene import DialogOwner
from minewise.scenes.shared.tasks import in_long_slices
from minewise.scenes.shared.waiting import run_with_progress
from minewise.storage.store import Store
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, GridBox, Text, Widget


def data_page(owner: DialogOwner, store: Store) -> Widget:
    services = owner.services
    about = tr(
        "One file holds your records, replays, progress, lessons, options and saved game."
        " Importing it on another device adds what is missing there, and removes nothing."
    )
    buttons = GridBox(
        Button(tr("Export my data"), partial(export, owner, store), key="export", icon="save"),
        Button(tr("Import data"), partial(_import, owner), key="import", icon="open"),
        report_button(services),
        Button(tr("Players"), partial(services.routes.go, PlayersRoute()), key="players", icon="players"),
        least=240,
        most=2,
    )
    folder = tr("Your data is kept in {folder}", folder=store.disk.home)
    where = Text(folder, size=SMALL, ink="muted") if services.host.can_quit else None
    return Card(Text(about), buttons, where, gap=16)


def export(owner: DialogOwner, store: Store) -> None:
    from minewise.storage.transfer.archive import SUFFIX
    from minewise.storage.transfer.exporting import export_job
    from minewise.storage.transfer.gauge import Gauge

    services, gauge = owner.services, Gauge()
    name = f"minewise-{date.fromtimestamp(services.wall_clock())}{SUFFIX}"

    def job() -> Job[list[str]]:
        data, missing = yield from export_job(store, services.settings, gauge)
        return missing if (yield from services.save_file_job(name, data)) else []

    def say_what_is_missing(missing: list[str]) -> None:
        if missing:
            services.notice(" ".join([tr("The export is not complete."), *missing[:5]]))

    run_with_progress(
        owner, tr("Exporting…"), in_long_slices(job()), say_what_is_missing, share=lambda: gauge.share
    )


def _import(owner: DialogOwner) -> None:
    go = owner.services.routes.go
    pick_file(owner, tr("Import data"), lambda path: go(OpeningRoute(path)), (".minewise", ".jsonl"))
