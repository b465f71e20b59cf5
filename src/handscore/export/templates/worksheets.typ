#import "blocks.typ": *
#let data = json(bytes(sys.inputs.data))

#let picture(item) = {
  let terms(side) = side.map(cell).join()
  let body = if item.below == () { terms(item.above) } else {
    grid(
      align: center,
      inset: (x: 0.2em, y: 0.5em),
      terms(item.above), grid.hline(stroke: 0.6pt), terms(item.below),
    )
  }
  grid(columns: 2, column-gutter: 0.4em, align: horizon, [#bold(item.name) =], body)
}

#let formula-box(item, across) = block(breakable: false, width: 100%, inset: 3mm, radius: 3pt, stroke: hairline, {
  set text(size: 9.5pt)
  set par(leading: 0.5em)
  block(sticky: true, {
    caption[Formulas]
    if item.example != "" { small[#h(0.6em) with #item.example as the example] }
  })
  grid(columns: (1fr,) * across, column-gutter: 5mm, row-gutter: 1em, ..item.entries.map(entry => {
    block(below: 0.65em, picture(entry.picture))
    small(entry.words)
  }))
  if item.rest != none { small(cell(item.rest)) }
})

// Plots, narrow tables and a few formulas stand two abreast. Gives the parts, and any formulas left.
#let evidence(question) = {
  let (blocks, formulas) = (question.data, question.formulas)
  let few = formulas != none and formulas.entries.len() <= 5
  let pair(columns, ..both) = block(breakable: false, grid(columns: columns, gutter: 5mm, ..both))
  let narrow(item) = item.is == "table" and item.narrow
  let parts = ()
  while blocks != () {
    let first = blocks.remove(0)
    let next = blocks.at(0, default: (is: none))
    parts.push(if few and narrow(first) and blocks == () {
      let short = formulas.entries.all(entry => entry.picture.below.len() < 3)
      let across = if formulas.entries.len() > 2 and short { 2 } else { 1 }
      pair((auto, 1fr), show-block(first), formula-box(formulas, across))
      (formulas, few) = (none, false)
    } else if first.is != "plot" {
      show-block(first)
    } else if next.is == "plot" {
      pair((1fr, 1fr), plot(first), plot(blocks.remove(0)))
    } else if narrow(next) {
      pair((100mm, auto), plot(first), show-block(blocks.remove(0)))
    } else if few {
      pair((104mm, 1fr), plot(first), formula-box(formulas, 1))
      (formulas, few) = (none, false)
    } else {
      align(center, show-block(first))
    })
  }
  (parts, formulas)
}

#let upside-down(number, answers) = for part in answers.chunks(60) {
  place(bottom, float: true, clearance: 3mm, rotate(180deg, reflow: true, block(
    width: 100%,
    inset: (bottom: 2mm),
    stroke: (bottom: hairline),
    text(size: 8pt)[
      #bold[Answers to #number.]
      #part.map(((label, answer)) => [#label: #bold(answer)]).join[ · ]
    ],
  )))
}

#let line-for(name) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, align: bottom, name, line(length: 100%, stroke: 0.5pt),
)

#booklet(data, "", paper => {
  // Sticky, so that a first question too long for the page starts on it all the same.
  block(sticky: true, {
    masthead(paper, ())
    block(above: 7mm, grid(
      columns: (5fr, 2fr, 2fr), column-gutter: 6mm, ..([Name], [Date], [Score]).map(line-for),
    ))
  })
  for (number, question) in paper.questions.enumerate(start: 1) {
    question-head(number, question, question.points, 2.2em)
    let story = question.story.split("\n\n").filter(part => part != "").map(directed)
    if question.credit != "" { story.push(small(italic(directed(question.credit)))) }
    let (parts, formulas) = evidence(question)
    together((
      ..if story != () { (story.map(part => block(width: 100%, part)).join(),) },
      ..parts,
      ..if question.advice != "" { (italic(question.advice),) },
      ..question.blocks.map(show-block),
    ))
    // Last, so that if anything must go overleaf, it is not the boxes.
    if formulas != none {
      let count = formulas.entries.len()
      block(above: 1.35em, formula-box(formulas, if count == 4 { 2 } else { calc.min(3, count) }))
    }
    upside-down(number, question.answers)
  }
})
