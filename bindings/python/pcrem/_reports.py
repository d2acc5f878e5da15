"""Results that have a report."""

import html
from collections.abc import Callable

from ._handles import Reference, create
from ._strings import read_buffer


def fetch_report(function: Callable[..., int], results: Reference) -> str:
    return read_buffer(create("buffer", function, results)).decode(errors="replace")


def framed(report: str) -> str:
    """A report for a notebook, in a frame that keeps the styles of the two apart."""
    style, page = "width:100%;height:80vh;border:0", html.escape(report)
    return f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'
