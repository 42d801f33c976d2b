"""paperread reproduce"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paperread.cli import ui
from paperread.cli.common import JsonOption, PaperArgument, open_library

if TYPE_CHECKING:
    from paperread.actions.check import Hints
    from paperread.actions.reproduce import Bench, Item, Prepared

DirOption = Annotated[
    Path | None,
    typer.Option(
        "--dir",
        metavar="DIR",
        help="The workspace. Default: the one you are in, else the one last used for the paper, "
        "else reproduce/ in its folder.",
        show_default=False,
    ),
]


def command(
    paper: PaperArgument = None,
    folder: DirOption = None,
    notebook: Annotated[
        bool, typer.Option("--notebook", help="Make a Jupyter notebook to work in.")
    ] = False,
    hint: Annotated[
        bool, typer.Option("--hint", help="Give the next hint for the first step not yet right.")
    ] = False,
    step: Annotated[
        str | None,
        typer.Option("--step", metavar="STEP", help="Give the hint for this step: name or number."),
    ] = None,
    solution: Annotated[
        bool, typer.Option("--solution", help="Write a worked answer beside your own code.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Make a NumPy workspace for a paper's core equations.

    Your code is never overwritten. Papers with a kit also have hints and a worked answer.

    \b
    Examples:
      paperread reproduce
      paperread reproduce 1706.03762 --dir attention
      paperread reproduce --notebook
      paperread reproduce --hint
      paperread reproduce --hint --step softmax
    """
    from paperread.actions import reproduce
    from paperread.actions.code import implementations
    from paperread.cli.code import code_json, show_code

    bench = reproduce.open_bench(open_library(), " ".join(paper) if paper else None, folder)
    wants_hint = hint or step is not None
    if wants_hint or solution:
        bench.need_kit("hints" if wants_hint else "worked answer")
    prepared = reproduce.prepare(bench, notebook)
    hints = None
    if wants_hint:
        from paperread.actions.check import next_hints

        hints = next_hints(bench, step)
    answer = reproduce.write_answer(bench) if solution else None
    code = implementations(bench.library, bench.paper)
    if as_json:
        ui.say_json(
            {
                "id": bench.paper.id,
                "kit": bench.kit.title if bench.kit else None,
                "dir": bench.workspace.folder,
                "file": prepared.path,
                "created": prepared.created,
                "steps": [item_json(item) for item in prepared.items],
                "hints": {"step": hints.step.name, "given": hints.given} if hints else None,
                "answer": answer,
                "code": code_json(code),
            }
        )
        return
    if prepared.created or not (wants_hint or solution):
        _show_workspace(bench, prepared)
        show_code(code)
        if wants_hint or solution:
            ui.say()
    if wants_hint:
        _show_hints(hints)
    if answer:
        ui.say(f"A worked answer, to compare with your own {prepared.path.name}:")
        ui.say("  ", (ui.short_path(answer), "cyan"))


def item_json(item: "Item") -> dict[str, object]:
    return {key: value for key, value in asdict(item).items() if key != "label"}


def place_of(item: "Item") -> str:
    from paperread.reproduce.tasks import describe

    return describe(item.equations, item.page, item.label)


def _show_workspace(bench: "Bench", prepared: "Prepared") -> None:
    from paperread.model.tex import plain

    ui.paragraph(plain(bench.paper.title), "bold")
    ui.say()
    width = max((len(item.name) for item in prepared.items), default=0)
    for number, item in enumerate(prepared.items, 1):
        ui.say(f"  {number}. {item.name:{width}}  ", (place_of(item), "dim"))
    if not prepared.items:
        ui.paragraph("No equation to compute was found. The file shows how to add your own.")
    ui.say()
    if not prepared.created:
        ui.say("Your file is already there, and was left as it is:")
    elif prepared.copied_from:
        ui.say(f"Open this in Jupyter. It starts from your {prepared.copied_from.name}:")
    else:
        is_notebook = prepared.path == bench.workspace.notebook
        ui.say(f"Open this in {'Jupyter' if is_notebook else 'an editor'}, and work from the top:")
    ui.say("  ", (ui.short_path(prepared.path), "cyan"))
    ui.say()
    which = bench.naming()
    ui.say("Then:   ", (f"paperread check{which}", "bold"))
    if bench.kit:
        ui.say("Stuck?  ", (f"paperread reproduce{which} --hint", "bold"))
    else:
        ui.paragraph("This paper has no kit, so you state the shapes and values to expect.", "dim")


def _show_hints(hints: "Hints | None") -> None:
    if not hints:
        ui.say("Every step is right, so there is nothing left to hint at.")
        return
    ui.say((hints.step.name, "bold"))
    for number, text in enumerate(hints.given, 1):
        style = "" if number == len(hints.given) else "dim"
        ui.say()
        ui.say((f"Hint {number} of {len(hints.step.hints)}", style or "cyan"))
        for line in text.split("\n"):
            if line.startswith((" ", "\t")):  # code, whose layout matters
                ui.say((f"  {line}", style))
            else:
                ui.paragraph(line, style, "  ")
    ui.say()
    if len(hints.given) < len(hints.step.hints):
        ui.say(("Ask again for a bigger hint.", "dim"))
    else:
        ui.say(("That was the last. For a worked answer: paperread reproduce --solution", "dim"))
