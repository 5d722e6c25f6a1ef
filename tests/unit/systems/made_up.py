"""Made-up outputs of several systems, and their comparison."""

import json

import judgewise


def outputs(inputs=200, labelled=60, first=0, **systems):
    """Rows in which each system fails one input in so many, and the judge passes every seventh."""
    return [
        {
            "id": n,
            "system": name,
            "human": ("pass" if n % every else "fail") if n - first < labelled else None,
            "judge": "pass" if n % every or n % 7 == 0 else "fail",
        }
        for name, every in (systems or {"old": 2, "new": 10}).items()
        for n in range(first, first + inputs)
    ]


def compared(rows, **options):
    return judgewise.check(rows, **{"system": "system", **options}).judges[0]


def codes(judge):
    return {warning.code for warning in judge.warnings}


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def dated(**weeks):
    return [
        row | {"system": f"2026-03-{2 + 7 * week + row['id'] % 7:02}T09:30:00Z"}
        for week, labelled in enumerate(weeks.values())
        for row in outputs(first=210 * week, inputs=210, labelled=labelled, only=3)
    ]


def said(rows, **options):
    """The report on one line."""
    return " ".join(str(judgewise.check(rows, **{"system": "system", **options})).split())
