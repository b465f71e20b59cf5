"""Users' own tables: predictions, scores, confusion matrices, or features to fit a model on."""
