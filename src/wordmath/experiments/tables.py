"""Every table by its name, in the order of the results page."""

from wordmath.errors import unknown
from wordmath.experiments.grid import Table
from wordmath.experiments.own_tables import OWN_TABLES
from wordmath.experiments.paper_tables import PAPER_TABLES

TABLES = {"compact": OWN_TABLES["compact"], **PAPER_TABLES, **OWN_TABLES}


def find_table(name: str) -> Table:
    if name not in TABLES:
        raise unknown("table", name, TABLES)
    return TABLES[name]
