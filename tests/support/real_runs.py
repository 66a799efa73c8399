"""Run expectancy in the major leagues of 2013.

The information used here was obtained free of charge from and is copyrighted by Retrosheet. Interested parties
may contact Retrosheet at "www.retrosheet.org".
"""

#: By bases and outs: the plate appearances, and the runs from them to the end of the half inning.
SEEN = {
    "---": ((40485, 19067), (28917, 7098), (22923, 2145)),
    "1--": ((9758, 8155), (11643, 5887), (11834, 2547)),
    "-2-": ((2448, 2722), (4206, 2651), (5292, 1641)),
    "--3": ((308, 389), (1403, 1304), (2354, 828)),
    "12-": ((2306, 3256), (4116, 3541), (5074, 2082)),
    "1-3": ((881, 1611), (1845, 2063), (2591, 1278)),
    "-23": ((430, 892), (1133, 1576), (1277, 745)),
    "123": ((556, 1250), (1420, 2181), (1781, 1271)),
}


def expectancy_error(table):
    """The mean error of a table from `run_expectancy`, weighted by how often each state came up."""
    cells = [(table.loc[bases, outs], *seen) for bases, row in SEEN.items() for outs, seen in enumerate(row)]
    return sum(abs(expected * times - runs) for expected, times, runs in cells) / sum(cell[1] for cell in cells)
