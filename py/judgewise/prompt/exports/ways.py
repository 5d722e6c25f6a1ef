"""The ways of running a prompt, as the page offers them."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from judgewise.prompt.exports import batches, promptfoo, runner
from judgewise.prompt.rubric import Rubric

ExportFormat: TypeAlias = Literal["run", "promptfoo", "openai", "anthropic", "jsonl", "csv"]

_FOR_PAIRS = " The reply for the swapped order goes on the same line, in “judge_swapped”."


class ExportOffer(TypedDict):
    form: ExportFormat
    title: str


class Steps(TypedDict):
    steps: str
    commands: str


class Way(Steps):
    name: str
    title: str
    # The model that is used unless another is named. Empty where none is named here.
    model: str
    downloads: list[ExportOffer]
    # The same from the workspace's own folder.
    in_folder: NotRequired[Steps]


def ways(rubric: Rubric, *, is_ready: bool, criterion: str | None = None) -> list[Way]:
    """`criterion` is given where there are several."""
    run: Way = {
        "name": "run",
        "title": "judgewise run",
        "model": "",
        "downloads": [{"form": "run", "title": "Download prompt and rows"}],
        "steps": runner.STEPS if is_ready else "The command appears once the prompt is ready.",
        "commands": runner.command(rubric, criterion) if is_ready else "",
    }
    if is_ready:
        command = runner.folder_command(criterion)
        run["in_folder"] = {"steps": runner.FOLDER_STEPS, "commands": command}
    return [
        {
            "name": "promptfoo",
            "title": "promptfoo",
            "model": promptfoo.PROVIDER,
            "downloads": [{"form": "promptfoo", "title": "Download the promptfoo project"}],
            "steps": _steps("your model's API key", "output.json"),
            "commands": promptfoo.COMMAND,
        },
        run,
        *(_batch(name) for name in batches.SERVICES),
        {
            "name": "script",
            "title": "My own script",
            "model": "",
            "downloads": [
                {"form": "jsonl", "title": "Download the rows as JSON Lines"},
                {"form": "csv", "title": "Download the rows as CSV"},
            ],
            "steps": "Write a table with each row's id, and the judge's whole reply in a column "
            "named “judge”." + _FOR_PAIRS * bool(rubric.pair),
            "commands": "",
        },
    ]


def _batch(name: batches.ServiceName) -> Way:
    service = batches.SERVICES[name]
    return {
        "name": name,
        "title": service.title,
        "model": service.model,
        "downloads": [{"form": name, "title": "Download the requests"}],
        "steps": _steps(service.key, "results.jsonl") + " A batch can take up to 24 hours.",
        "commands": batches.commands(name),
    }


def _steps(key: str, results: str) -> str:
    return (
        f"Unzip it, set {key}, and run this in its folder. It sends the rows to the model's "
        f"provider, and writes {results}."
    )
