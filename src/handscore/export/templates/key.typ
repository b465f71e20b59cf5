// The marking scheme, and a line of answers for each variant.
#import "blocks.typ": *
#let data = json(bytes(sys.inputs.data))
#set document(title: data.title + ": key")
#set text(size: 9.5pt, fill: ink)
#set page(
  paper: paper-size(data),
  flipped: true,
  margin: (x: 14mm, top: 13mm, bottom: 16mm),
  footer: footer(data.title, ": key", context [page #counter(page).display()]),
)

#let scheme(item) = box(inset: (right: 7mm, bottom: 2.5mm), {
  bold(item.questions)
  small[#h(0.5em) #item.boxes#if item.slips != "" [, forgives #item.slips]]
  for steps in item.scale.chunks(26) {
    block(above: 0.5em, table(
      columns: (auto,) + (8.5mm,) * steps.len(),
      align: center + horizon,
      inset: (x, _) => (x: if x == 0 { 0.5em } else { 0em }, y: 0.35em),
      stroke: hairline,
      small[ticks, at least], ..steps.map(array.first),
      small[points], ..steps.map(step => bold(step.last())),
    ))
  }
})

// Neighbours that agree, each run as its first index and its length.
#let runs(values) = values.enumerate().fold((), (found, (index, value)) => {
  if index > 0 and value == values.at(index - 1) { found.last().last() += 1 } else { found.push((index, 1)) }
  found
})

#let lines(item) = {
  let columns = item.columns
  let questions = runs(columns.map(each => each.question))
  let rows = runs(columns.map(each => (each.question, each.row)))
  let spans(found, body) = found.map(((at, length)) => table.cell(colspan: length, body(columns.at(at))))
  let answer(right) = if right.len() == 1 { right.first() } else {
    [#right.first() #text(size: 0.8em, fill: muted, right.slice(1).join(" "))]
  }
  let unit = calc.min(2mm, 236mm / columns.map(each => each.width).sum())
  set text(size: if unit < 1.42mm { 8pt } else if unit < 1.7mm { 9pt } else { 10pt })
  block(breakable: item.variants.len() > 8, table(
    columns: (15mm, ..columns.map(each => each.width * unit)),
    align: center + horizon,
    inset: (x: 0.1em, y: 0.42em),
    stroke: none,
    fill: (_, y) => if y > 2 and calc.even(y) { luma(236) },
    ..rows.map(((at, _)) => table.vline(x: at + 1, start: 1, stroke: hairline)),
    ..questions.map(((at, _)) => table.vline(x: at + 1, stroke: 0.8pt)),
    table.header(
      table.hline(stroke: 0.8pt),
      table.cell(rowspan: 3, align: bottom, bold[Variant]),
      ..spans(questions, each => bold[#if columns.filter(c => c.question == each.question).len() > 2 [Question] #each.question]),
      ..spans(rows, each => small(directed(each.row))),
      ..columns.map(each => small(if each.source { underline(bold(each.heading)) } else { each.heading })),
      table.hline(stroke: 0.5pt),
    ),
    ..item.variants.enumerate().map(((line, variant)) => (
      bold(variant), ..columns.map(each => answer(each.answers.at(line))),
    )).flatten(),
    table.hline(stroke: 0.8pt),
  ))
}

#block(below: 1.2em)[
  #text(size: 1.6em, bold(directed(data.title)))
  #h(1em) #text(fill: muted, (bold[Key], ..data.facts).join[ · ])
]
#grid(
  columns: (1.45fr, 1fr, 1.25fr),
  gutter: 7mm,
  [#bold[One tick] for each right answer, also as a fraction or a percentage. Answers in small print
    are right too. Give one as well to an answer that follows rightly from the student's own earlier
    ones, if those are possible and not all 0. A swap of FP and FN in a second row does not follow: it is
    the mistake made again.],
  [#bold[Half a tick] for a score with too few digits (0.7 for 2/3), cut short (0.66), or a percentage
    without its sign (67), unless a wrong method gives that very number. A count must be exact.],
  [#bold[A slip] is a wrong answer under an #underline(bold[underlined]) heading. One mistake made
    again, or one sample in the wrong box, is one slip. With more slips than a question forgives,
    or one number in every box, give nothing for following on or for too few digits.],
)
#block(above: 1.3em, below: 0.8em, data.schemes.map(scheme).join())
#for number in data.open {
  block(sticky: true, italic[The line for question #number is one example. Tick any counts that together
    meet every condition, and none of them if one fails.])
}
#if data.tables.any(item => item.variants == ("all",)) {
  block(sticky: true, italic[A question on the line "all" has the same answers in every variant.])
}
#for item in data.tables { lines(item) }
#if data.options.worked and data.options.duplex { pagebreak(to: "odd", weak: true) }
