"""Sets a task's blanks in its list of data, for front ends that have the width."""

from dataclasses import replace

from handscore.question.task import Cell, Table, Task, View


def in_one_table(task: Task) -> Task:
    """Blanks that have the rows or the columns of the task's one list of data, set in that list."""
    if len(task.views) != 1 or task.can_be_tallied:
        return task
    (view,), questions = task.views, [*task.questions]
    lists = [block for block in view.blocks if isinstance(block, Table) and block.lists_samples]
    for at, block in enumerate(questions):
        if len(lists) == 1 and isinstance(block, Table) and _carries_on(block, lists[0]):
            questions[at] = _joined(lists[0], block)
            rest = View(view.name, tuple(each for each in view.blocks if each is not lists[0]))
            return replace(task, views=(rest,), questions=tuple(questions))
    return task


def _carries_on(blanks: Table, data: Table) -> bool:
    names = [row[0] for row in blanks.rows[: len(data.rows)]]
    shared = [head in data.header for head in blanks.header[1:]]
    is_beside = names == [row[0] for row in data.rows]
    return not blanks.across and (not any(shared) if is_beside else all(shared))


def _joined(data: Table, blanks: Table) -> Table:
    header = (*data.header, *(head for head in blanks.header[1:] if head not in data.header))
    rows: dict[Cell, list[Cell]] = {}
    for table in (data, blanks):
        for name, *cells in table.rows:
            row = rows.setdefault(name, [name, *[""] * (len(header) - 1)])
            for head, cell in zip(table.header[1:], cells, strict=True):
                row[header.index(head, 1)] = cell
    return replace(data, header=header, rows=tuple(map(tuple, rows.values())))
