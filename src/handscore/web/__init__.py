"""Tasks as HTML and plots as SVG, for the browser and for exports."""
