"""Starting, advancing and stopping the one job that can be under way."""

from dataclasses import replace

from tankards.app.app import App
from tankards.app.job import Job, Progress, Work
from tankards.mechanics.errors import IllegalMove


def start(app: App, title: str, work: Work, *, modal: bool = True) -> None:
    """Start a job in place of any other. Work that fits in one slice is done within this tap."""
    if app.job and not app.job.progress.can_stop:
        raise IllegalMove(f"Wait until this is done: {app.job.title}.")
    stop(app)
    app.job = Job(title, work, modal, Progress())
    advance(app)


def advance(app: App) -> None:
    """Do one slice of the job. The job ends when its generator returns or raises."""
    job, app.job = app.job, None
    if job is None:
        return
    until = app.clock() + app.slice_seconds
    for progress in job.work:
        # The last test ends a slice in which the device's clock was put back.
        if progress.waiting or not 0 < until - app.clock() <= 2 * app.slice_seconds:
            app.job = replace(job, progress=progress)
            return


def stop(app: App) -> None:
    """Stop the job where it last yielded, if it can be stopped there."""
    job = app.job
    if job and job.progress.can_stop:
        app.job = None
        job.work.close()
        if job.modal:
            app.say(f"Stopped: {job.title}.")
