// Sets the data that print_blocks.py makes. Strings are shown as they are, never evaluated.
#let ink = rgb("#15171f")
#let muted = rgb("#4a4e5c")
#let hairline = 0.4pt + luma(150)

#let bold = text.with(weight: "bold")
#let italic = text.with(style: "italic")
#let small(body) = text(size: 0.86em, fill: muted, body)
#let caption(body) = text(size: 0.72em, weight: "bold", tracking: 0.07em, fill: muted, upper(body))
#let is-blank(item) = type(item) == dictionary and "answer" in item

// Text runs the way of most of its letters. Typst would set every paragraph from the left.
#let from-right = regex("[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")
#let letter = regex("\p{L}")
#let directed(words) = if (
  from-right in words and 2 * words.matches(from-right).len() > words.matches(letter).len()
) { text(dir: rtl, words) } else { words }

#let cell-text(item) = if type(item) == str { item } else { item.at("text", default: "") }
#let cell(item) = if type(item) == str { directed(item) } else if is-blank(item) {
  bold(item.answer)
} else {
  if item.svg != "" { box(baseline: 0.3em, image(bytes(item.svg), height: 1.3em)) }
  if item.svg != "" and item.text != "" { sym.space.nobreak }
  item.text
}

#let plot(item) = block(breakable: false, {
  image(bytes(item.svg), width: 100%)
  set text(size: 0.88em)
  set align(center)
  for row in item.legend {
    block(above: 0.75em, row.map(each => box(cell(each))).join(h(1.2em, weak: true)))
  }
})

#let heads(item) = table.header(
  ..if item.across != "" {
    ([], table.cell(colspan: item.header.len() - 1, italic(item.across)))
  },
  ..item.header.map(each => bold(cell(each))),
)

// Data is ruled as in a book.
#let data-table(item) = table(
  columns: item.header.len(),
  inset: (x: 0.6em, y: 0.38em),
  align: (x, _) => horizon + if x == 0 or item.samples { left } else { center },
  stroke: (_, y) => if y > 1 + int(item.across != "") { (top: 0.25pt + luma(190)) },
  table.hline(stroke: 0.8pt),
  heads(item),
  table.hline(stroke: 0.5pt),
  ..item.rows.flatten().map(cell),
  table.hline(stroke: 0.8pt),
)

// A long list of samples runs in as many columns as fit.
#let sample-tables(item) = layout(room => {
  let width = measure(data-table(item)).width + 5mm
  let count = calc.max(1, calc.min(int((room.width + 5mm) / width), calc.ceil(item.rows.len() / 10)))
  let parts = item.rows.chunks(calc.ceil(item.rows.len() / count))
  grid(columns: count, gutter: 5mm, ..parts.map(rows => data-table(item + (rows: rows))))
})

// Only the cells to fill in have a box.
#let answer-table(item, roomy) = {
  let many = item.header.len() > 7
  set text(size: 0.92em) if many
  let asked(x) = item.rows.any(row => is-blank(row.at(x)))
  let room(each) = box(
    width: if many { 0mm } else { calc.max(12.5mm, calc.min(each.size, 12) * 2.4mm) },
    height: if item.rows.len() > 5 { 4.5mm } else { 5.5mm },
  )
  table(
    columns: range(item.header.len()).map(x => if not (roomy and many) { auto } else if asked(x) {
      1fr
    } else if x == 0 and item.rows.any(row => cell-text(row.first()).len() > 14) { 32mm } else { auto }),
    inset: (x: 0.5em, y: 0.45em),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    stroke: none,
    heads(item),
    ..item.rows.flatten().map(each => if is-blank(each) {
      table.cell(stroke: 0.7pt + ink, if roomy { room(each) } else { cell(each) })
    } else { cell(each) }),
  )
}

#let tick-box = box(width: 0.85em, height: 0.85em, baseline: 0.1em, radius: 1.5pt, stroke: 0.7pt)
#let choice((letter, words)) = ([#tick-box#h(0.35em)#small(bold(letter))], directed(words))

#let blank(item) = block(breakable: false, grid(
  columns: (6.5mm, 1fr),
  align: if item.choices == () { horizon } else { top },
  [(#item.letter)],
  if item.choices == () {
    let gap = rect(width: calc.max(19mm, item.box.size * 3mm), height: 8.5mm, stroke: 0.7pt + ink)
    grid(columns: (1fr, auto), column-gutter: 2mm,
      [#item.label #box(width: 1fr, repeat(gap: 3pt, text(fill: luma(130))[.]))], gap)
  } else {
    block(width: 100%, directed(item.label))
    block(above: 0.8em, if item.stacked {
      let across = if item.choices.all(((_, words)) => words.len() <= 46) { 2 } else { 1 }
      grid(columns: (auto, 1fr) * across, column-gutter: 0.5em, row-gutter: 0.7em, ..item.choices.map(choice).flatten())
    } else {
      item.choices.map(each => box(choice(each).join(h(0.5em)))).join(h(1.6em, weak: true))
    })
  },
))

#let show-block(item, roomy: true) = if item.is == "paragraph" {
  block(width: 100%, directed(item.text))
} else if item.is == "plot" {
  block(width: 105mm, plot(item))
} else if item.is == "blank" {
  blank(item)
} else if item.asks {
  if item.advice != "" { block(sticky: true, below: 0.4em, italic(item.advice)) }
  block(breakable: item.rows.len() > 12, answer-table(item, roomy))
} else {
  set text(size: 0.92em)
  block(
    breakable: item.rows.len() > if item.samples { 50 } else { 25 },
    if item.samples and not item.narrow { sample-tables(item) } else { data-table(item) },
  )
}

#let question-head(number, question, aside, above) = block(sticky: true, above: above, below: 0.9em, grid(
  columns: (auto, 1fr, auto),
  column-gutter: 0.7em,
  align: horizon,
  box(fill: ink, radius: 2pt, inset: (x: 0.5em, y: 0.4em), text(white, bold(str(number)))),
  text(size: 12.5pt, bold(directed(question.title))),
  aside,
))

#let masthead(paper, kicker, aside: none) = grid(
  columns: (1fr, auto, auto),
  column-gutter: 5mm,
  align: horizon,
  {
    heading(directed(paper.title))
    block(above: 0.8em, text(fill: muted, (..kicker, ..paper.facts).join([ #h(0.2em)·#h(0.2em) ])))
  },
  aside,
  box(stroke: 1pt + ink, radius: 3pt, inset: (x: 3mm, y: 2.2mm), align(center, stack(
    spacing: 2mm,
    caption[variant],
    text(size: 1.7em, bold(str(paper.variant))),
  ))),
)

#let paper-size(data) = if data.options.letter { "us-letter" } else { "a4" }

#let footer(title, name, place) = small[
  #box(directed(title))#name #h(1fr) #place
  // Counting these counts the pages.
  #metadata(none) <footer>
]

// `pages` sets one paper. Each has its own footer and page numbers.
#let booklet(data, name, header: none, pages) = {
  set document(title: data.papers.first().title + name)
  set text(size: 10pt, fill: ink)
  set par(spacing: 0.9em)
  show heading: set text(size: 1.25em)
  set heading(bookmarked: false)
  // One footer for all: Typst reuses the layout of text that recurs only under the same styles.
  let variant = counter("variant")
  set page(
    paper: paper-size(data),
    margin: (x: if data.options.letter { 18.95mm } else { 16mm }, top: if header == none { 16mm } else { 22mm }, bottom: 17mm),
    header: header,
    header-ascent: 5mm,
    footer: footer(
      data.papers.first().title, name,
      context [Variant #variant.display() · page #counter(page).display()],
    ),
  )
  // One context for all, too: what is measured in one is not remembered in another.
  context for paper in data.papers {
    variant.update(paper.variant)
    counter(page).update(1)
    pages(paper)
    pagebreak(to: if data.options.duplex { "odd" }, weak: true)
  }
}
