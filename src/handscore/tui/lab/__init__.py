"""The lab: the plot, the matrix and the report on one screen, all live."""
