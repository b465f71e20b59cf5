"""The only importer of scikit-learn. It takes a second to load, so import these modules late."""
