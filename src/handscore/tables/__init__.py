"""Users' own tables: predictions, scores, confusion matrices, or features to fit a model on.

A table goes through four stages. Any of them may stop with a question (`choices`).

1. Rows of text: `files` opens a `worksheet`, through `text_files` or `workbooks`.
2. Its `layout`: a matrix (`crosstabs`, `printouts`, `printed_reports`), or `columns` of samples
   with their `predictions`.
3. Its counts: `reading` streams the `samples` past `non_data_rows`, and settles their classes
   (`labels`, `matching`).
4. Its `exercises`: whole, by `sampling`, or as `points` for `plotting` or `fitting`.
"""
