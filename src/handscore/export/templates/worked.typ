#import "blocks.typ": *
#let data = json(bytes(sys.inputs.data))

// The lines are aligned on their signs, and a long right side hangs.
#let working(step) = stack(spacing: 0.5em, ..(
  if step.text != "" { directed(step.text) },
  if step.lines != () {
    grid(
      columns: (auto, auto, 1fr),
      align: (right, center, left),
      column-gutter: 0.35em,
      row-gutter: 0.45em,
      ..step.lines.flatten(),
    )
  },
  if step.undefined != "" { step.undefined },
).filter(part => part != none))

#let steps(items) = {
  set text(size: 8.5pt)
  set par(leading: 0.45em)
  let longest = calc.max(0, ..items.map(step => step.answer.len()))
  grid(
    columns: if longest > 20 { (3fr, 2fr, 4fr, 3fr) } else {
      (29mm, if longest > 6 { 20mm } else { 13mm }, 1fr, 49mm)
    },
    inset: (x: 0.45em, y: 0.33em),
    stroke: (_, y) => if y > 0 { (top: hairline) },
    grid.header(..([Blank], [Answer], [Working], [A student who wrote]).map(caption)),
    ..items.map(step => (
      step.label,
      bold(step.answer),
      working(step),
      text(size: 8pt, step.pitfalls.map(((wrong, name)) => [#bold(wrong) #name]).join(linebreak())),
    )).flatten().map(each => grid.cell(breakable: false, each)),
  )
}

#booklet(data, ": key", paper => {
  masthead(paper, (bold[Worked solutions],))
  for (number, question) in paper.questions.enumerate(start: 1) {
    question-head(number, question, small[#question.points for #question.blanks], 1.2em)
    block(sticky: true, for each in question.tables {
      set text(size: 9pt)
      if each.rows.len() > 12 { show-block(each, roomy: false) } else {
        box(inset: (right: 6mm, bottom: 1mm), show-block(each, roomy: false))
      }
    })
    steps(question.steps)
  }
})
