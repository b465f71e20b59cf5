"""What several kinds build on."""
