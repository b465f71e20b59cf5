// Ten slips to a page, between lines to cut along.
#import "blocks.typ": bold, directed, ink, small
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title)
#set text(size: 10pt, fill: ink)
#set par(spacing: 0.9em, leading: 0.45em)
#set page(paper: if data.letter { "us-letter" } else { "a4" }, margin: 10mm)

#let slip(item) = grid(
  columns: (1fr, auto),
  column-gutter: 3mm,
  row-gutter: 3mm,
  align: horizon,
  {
    block(small(directed(data.title)))
    block(text(size: 1.25em, bold(directed(item.name))))
    block(text(size: 1.7em, font: "DejaVu Sans Mono", bold(item.code)))
  },
  image(bytes(item.qr), width: 26mm),
  grid.cell(colspan: 2, small(item.lines.join(linebreak()))),
)

#for ten in data.slips.chunks(10) {
  page(grid(
    columns: (1fr, 1fr),
    rows: (1fr,) * 5,
    inset: (x: 5mm),
    align: horizon,
    stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed"),
    ..ten.map(slip),
  ))
}
