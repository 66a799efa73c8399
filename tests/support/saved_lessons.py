"""The outputs that lessons keep for readers with no kernel. `python -m tests.support.saved_lessons` rewrites them."""

import ast
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("lesson_*.ipynb"))
SAVED = [*LESSONS, NOTEBOOKS / "glossary.ipynb", NOTEBOOKS / "start.ipynb"]


def panels(notebook):
    """Each code cell, and the panel that its last line makes."""
    names = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            *before, last = ast.parse(cell.source).body
            exec(compile(ast.Module(before, []), "cell", "exec"), names)
            yield cell, eval(ast.unparse(last), names)


def refreshed(path):
    """A saved widget would be a dead one, so only what stands in for it is kept."""
    notebook = nbformat.read(path, 4)
    for count, (cell, panel) in enumerate(panels(notebook), 1):
        cell.execution_count = count
        cell.outputs = [nbformat.v4.new_output("execute_result", panel.still(), execution_count=count)]
    return notebook


if __name__ == "__main__":
    for path in SAVED:
        nbformat.write(refreshed(path), path)
