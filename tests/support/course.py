"""The bundled exercises, to parametrize tests by."""

from handscore.catalogue.course import bundled_course

ENTRIES = [entry for lesson in bundled_course().lessons for entry in lesson.entries]
ONE_OF_EACH_KIND = list({entry.kind: entry.id for entry in ENTRIES}.values())
