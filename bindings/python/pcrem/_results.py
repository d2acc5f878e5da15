"""What the results of long calls share: tables, a directory of files, and often a report."""

import html
from typing import Any, ClassVar

from . import _raw as raw
from ._handles import FilePath, Handle, create, encode, read_buffer
from .errors import check
from .table import Table, fetch_table


class Results(Handle):
    _KIND: ClassVar[str]

    def _function(self, verb: str) -> Any:
        return getattr(raw, f"pcrem_{self._KIND}_{verb}")

    def table(self, name: str) -> Table:
        """One of the tables that the class lists."""
        return fetch_table(self._function("table"), self._c, encode(name))

    def save(self, directory: FilePath) -> None:
        """Write the files that the tool writes."""
        check(self._function("save")(self._c, encode(directory)))


class ReportedResults(Results):
    def report(self) -> str:
        """The report, an HTML page that needs no other file."""
        page = read_buffer(create("buffer", self._function("report"), self._c))
        return page.decode(errors="replace")

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and the notebook's apart.
        style = "width:100%;height:80vh;border:0"
        page = html.escape(self.report())
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe>'
