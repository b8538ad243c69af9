"""Tables, baskets and text, read from files as people really save them. A `source` is a path or a binary file."""

from bayes_core.files.baskets import BasketFile, read_baskets
from bayes_core.files.columns import Column
from bayes_core.files.export import to_csv
from bayes_core.files.layouts import LAYOUTS
from bayes_core.files.table import Table, read_table
from bayes_core.files.text import read_text

__all__ = ["LAYOUTS", "BasketFile", "Column", "Table", "read_baskets", "read_table", "read_text", "to_csv"]
