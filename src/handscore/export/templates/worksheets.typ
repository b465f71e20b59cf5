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
  grid(columns: 2, column-gutter: 0.4em, align: horizon, [#strong(item.name) =], body)
}

#let formula-box(item, across) = block(width: 100%, inset: 3mm, radius: 3pt, stroke: hairline, {
  set text(size: 9.5pt)
  set par(leading: 0.5em)
  block(sticky: true, {
    caption[Formulas]
    if item.example != "" { small[#h(0.6em) with #item.example as the example] }
  })
  grid(columns: (1fr,) * across, column-gutter: 5mm, row-gutter: 1em, ..item.entries.map(entry => {
    if entry.picture != none { block(below: 0.65em, picture(entry.picture)) }
    small(entry.words)
  }))
  if item.rest != none { small(cell(item.rest)) }
})

// The formulas stand beside a plot while they are about as tall as it is, and else below.
#let evidence(question) = {
  let (first, ..rest) = if question.data == () { (none,) } else { question.data }
  let formulas = question.formulas
  let plotted = first != none and first.is == "plot"
  if plotted {
    let beside = if rest != () and (rest.first().is == "plot" or formulas == none or formulas.entries.len() > 6) {
      let next = rest.remove(0)
      if next.is == "plot" { plot(next) } else { show-block(next) }
    } else if formulas != none and formulas.entries.len() <= 6 {
      formula-box(formulas, 1)
      formulas = none
    }
    let columns = if question.data.filter(each => each.is == "plot").len() > 1 { (1fr, 1fr) } else { (102mm, 1fr) }
    grid(columns: columns, column-gutter: 5mm, plot(first), beside)
  } else if first != none { show-block(first) }
  rest.map(show-block).join()
  if formulas != none { formula-box(formulas, calc.min(3, formulas.entries.len())) }
}

#let upside-down(number, answers) = for part in answers.chunks(60) {
  place(bottom, float: true, clearance: 3mm, rotate(180deg, reflow: true, block(
    width: 100%,
    inset: (bottom: 2mm),
    stroke: (bottom: hairline),
    text(size: 8pt)[
      *Answers to #number.*
      #part.map(((label, answer)) => [#label: #strong(answer)]).join[ · ]
    ],
  )))
}

#let line-for(name) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, align: bottom, name, line(length: 100%, stroke: 0.5pt),
)

#booklet(data, "", paper => {
  masthead(paper, ())
  block(above: 7mm, grid(
    columns: (5fr, 2fr, 2fr), column-gutter: 6mm, ..([Name], [Date], [Score]).map(line-for),
  ))
  for (number, question) in paper.questions.enumerate(start: 1) {
    v(1.7em, weak: true)
    together({
      question-head(number, question, question.points)
      if question.story != "" { par(question.story) }
      evidence(question)
      v(1.2em, weak: true)
      question.blocks.map(show-block).join()
      let notes = (question.advice, question.credit).filter(each => each != "")
      if notes != () { block(above: 0.9em, small(notes.join(linebreak()))) }
    })
    upside-down(number, question.answers)
  }
})
