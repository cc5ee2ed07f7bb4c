"""Export and import, through memory."""

import io

from cosweep.store.backup.exporting import export_store
from cosweep.store.backup.importing import import_store, verify
from cosweep.store.backup.progress import Progress


async def exported(store):
    await export_store(store, file := io.BytesIO(), Progress())
    return file


async def copy_store(source, target):
    verify(file := await exported(source))
    await import_store(target, file, progress := Progress())
    return progress
