"""The live class's web server, and the page that it serves to students."""
