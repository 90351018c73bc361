import pytest

from minewise.scenes.shared.tasks import Tasks


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_task_that_cancels_itself_stops(goes_on):
    tasks, happened = Tasks(), []

    def job():
        try:
            task.cancel()
            if goes_on:
                yield
                happened.append("ran on")
        finally:
            happened.append("closed")

    task = tasks.start(job(), happened.append)
    tasks.run_slice()
    assert happened == ["closed"] and not tasks.busy
