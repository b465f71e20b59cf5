#import "blocks.typ": *
#let data = json(bytes(sys.inputs.data))
#let page-height = if data.options.letter { 279 } else { 297 }
// Ways to set a question, the roomiest first. `beside` puts the boxes beside the data if they fit.
#let densities = (
  (plot: 108mm, text: 10pt, beside: false),
  (plot: 92mm, text: 10pt, beside: true),
  (plot: 80mm, text: 9.2pt, beside: false),
  (plot: 80mm, text: 9.2pt, beside: true),
)
#let gap = 5.5mm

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

#let formula-box(item, rows) = block(breakable: false, width: 100%, inset: 2.5mm, radius: 3pt, stroke: hairline, {
  set text(size: 9pt)
  set par(leading: 0.5em)
  block(below: 0.8em, {
    caption(item.at("name", default: [Formulas]))
    if item.example != "" { small[#h(0.6em) with #item.example as the example] }
    if item.rest != none { small[#h(1fr) #box(cell(item.rest))] }
  })
  for (across, row) in rows {
    let rest = ([],) * (across - row.len())
    block(above: 0.9em, grid(
      columns: (1fr,) * across,
      column-gutter: 5mm,
      ..row.map(entry => grid.cell(align: horizon, picture(entry.picture))), ..rest,
      ..row.map(entry => if entry.words != "" { pad(top: 0.55em, small(entry.words)) }),
    ))
  }
})

#let frame = (stroke: (paint: luma(150), thickness: 0.4pt, dash: "dashed"), inset: 2.5mm)

// The questions of a page share out what is left of it.
#let working = block(height: 1fr, width: 100%, above: 3mm, layout(room => if room.height > 7mm {
  block(width: 100%, height: room.height, ..frame, caption[Working])
}))

#let is-narrow(item) = item.is == "table" and item.narrow
#let breadth(item) = if item.header.len() > 7 { 178mm } else { measure(show-block(item)).width }
#let fits(item, width) = if item.is == "table" { breadth(item) <= width and item.rows.len() <= 8 } else {
  item.is == "paragraph" or item.is == "blank" and not item.stacked
}
#let pair(columns, ..both) = block(breakable: false, grid(columns: columns, gutter: 5mm, ..both))
#let count(formulas) = if formulas == none { 0 } else { formulas.entries.len() }

// How many formulas fit side by side.
#let abreast(entries, width) = {
  let widest = calc.max(38mm, ..entries.map(each => measure(text(9pt, picture(each.picture))).width))
  calc.max(0, int(width / (widest + 5mm)))
}

// Those in words come last: they are long, and would spread the others out.
#let formulas-across(formulas, width) = {
  let is-worded(entry) = (entry.picture.above + entry.picture.below).all(term => type(term) == str)
  let groups = (formulas.entries.filter(each => not is-worded(each)), formulas.entries.filter(is-worded))
  if count(formulas) <= 2 * abreast(formulas.entries, width) { groups = (formulas.entries,) }
  formula-box(formulas, groups.filter(each => each != ()).map(entries => {
    let rows = calc.ceil(entries.len() / calc.max(1, abreast(entries, width)))
    let across = calc.ceil(entries.len() / rows)
    entries.chunks(across).map(row => (across, row))
  }).join())
}

// Narrow tables of boxes leave room for a few formulas. Gives the parts, and any formulas left.
#let boxes(asking, formulas, width) = {
  let free = width - 5mm - calc.max(0mm, ..asking.map(each => if each.is == "table" { breadth(each) } else { width }))
  let rows = asking.map(each => each.at("rows", default: ()).len() + 1).sum(default: 0)
  let parts = asking.map(show-block)
  if formulas != none and abreast(formulas.entries, free) * calc.ceil(rows / 2) >= count(formulas) {
    ((pair((auto, 1fr), parts.join(), formulas-across(formulas, free)),), none)
  } else { (parts, formulas) }
}

// The data comes first. Beside its last part stand the boxes, a few formulas, or room for working.
// Gives the content, and whether it has that room.
#let body(question, density) = {
  let (blocks, formulas, asking) = (question.data, question.formulas, question.blocks)
  let advice = if question.advice != "" { block(sticky: true, italic(question.advice)) }
  let (parts, has-room) = ((), false)
  while blocks != () {
    let first = blocks.remove(0)
    let next = blocks.at(0, default: (is: none))
    let is-plot = first.is == "plot"
    parts.push(if is-plot and next.is == "plot" {
      pair((1fr, 1fr), plot(first), plot(blocks.remove(0)))
    } else if is-plot and is-narrow(next) {
      pair((calc.min(density.plot, 173mm - breadth(next)), 1fr), plot(first), {
        show-block(blocks.remove(0))
        if count(formulas) == 1 and next.rows.len() <= 9 { formulas-across(formulas, 60mm); formulas = none }
      })
    } else if (is-plot or is-narrow(first)) and blocks.all(each => each.is == "paragraph") {
      (advice, blocks) = (blocks.map(each => block(sticky: true, show-block(each))).join() + advice, ())
      let width = if is-plot { density.plot } else { breadth(first) }
      let (free, is-tall) = (173mm - width, is-plot or first.rows.len() > 7)
      let has-boxes = density.beside and asking.len() <= 3 and asking.all(each => fits(each, free))
      // How many formulas there is room for.
      let room = if is-tall { 4 } else { 2 }
      let side = if has-boxes {
        let (beside, left) = boxes(asking, formulas, free)
        room = if is-tall and asking.len() == 1 { 4 - asking.first().at("rows", default: ()).len() } else { 0 }
        advice + beside.join()
        (advice, asking, formulas) = (none, (), left)
      }
      if formulas != none and count(formulas) <= room * abreast(formulas.entries, free) {
        side += formulas-across(formulas, free)
        formulas = none
      }
      if side == none and question.working and is-tall { (side, has-room) = (grid.cell(..frame, caption[Working]), true) }
      if is-plot { pair((width, 1fr), plot(first), side) } else { pair((auto, 1fr), show-block(first), side) }
    } else { show-block(first) })
  }
  let (below, formulas) = boxes(asking, formulas, 178mm)
  let spaced = block.with(width: 100%, above: 1.1em, below: 1.1em)
  let last = if formulas != none { spaced(formulas-across(formulas, 178mm)) }
  (parts.map(spaced).join() + advice + below.map(spaced).join() + last, has-room)
}

#let score(out-of) = box(stroke: hairline, radius: 2pt, inset: (y: 2mm, right: 2mm, left: 11mm), small[\/ #out-of])

#let opening(question) = if question.title != none {
  question-head(question.number, question, score(question.out_of), gap)
  let story = question.story.split("\n\n").filter(part => part != "").map(directed)
  if question.credit != "" {
    let last = if story != () { story.pop() }
    story.push(last + [ ] + small(italic(directed(question.credit))))
  }
  for part in story { block(sticky: true, width: 100%, part) }
}

#let foot-answers(question) = question.answers.chunks(60).map(part => block(
  width: 100%,
  inset: (bottom: 2mm),
  stroke: (bottom: hairline),
  text(size: 8pt)[
    #bold[Answers to #question.number.]
    #part.map(((label, answer)) => [#label: #bold(answer)]).join[ · ]
  ],
))

#let top-of(paper) = block(sticky: true, masthead(paper, (), aside: text(size: 1.3em, score(paper.out_of))))

// With the least room for working, which also takes up a variant's longer story.
#let height-of(question, density) = {
  let (content, has-room) = body(question, density)
  let whole = opening(question) + content + foot-answers(question).map(pad.with(top: 3mm)).join()
  let least = if question.working and not has-room { 13mm } else { 2mm }
  (measure(text(density.text, whole), width: 178mm).height + gap + least).mm()
}

#let full = page-height - 39 + gap.mm()

// Formulas that would crowd their question off a page are laid out like a question of their own.
// `like` is the paper that the plan is made from.
#let parts-of(paper, like) = paper.questions.zip(like.questions).map(((question, measured)) => {
  let many = count(question.formulas)
  if many <= 4 or many <= 8 and height-of(measured, densities.last()) < full - 25 { return question }
  let named = question.formulas + (name: [Formulas for question #question.number])
  let bare = (title: none, data: (), blocks: (), advice: "", answers: (), working: false)
  (question + (formulas: none), bare + (formulas: named))
}).flatten()

// The fewest pages, filled most evenly, each as its first question and the one after its last.
// A question that is longer than a page runs on by itself.
#let paginated(heights, room) = {
  let best = ((cost: 0, pages: ()),)
  for end in range(1, heights.len() + 1) {
    let ways = ()
    for start in range(end - 1, -1, step: -1) {
      let spare = room(start) - heights.slice(start, end).sum()
      if spare < 0 and ways != () { break }
      let cost = best.at(start).cost + 1e6 + spare * spare
      ways.push((cost: cost, pages: best.at(start).pages + ((start, end),)))
    }
    best.push(ways.sorted(key: way => way.cost).first())
  }
  best.last().pages
}

// Questions are set tighter only if that saves a page, and a well-filled sheet is left alone. Gives each
// page's questions, as their indexes and densities.
#let plan(paper) = {
  let first = full - measure(top-of(paper), width: 178mm).height.mm() - gap.mm()
  let room(start) = if start == 0 { first } else { full }
  let questions = parts-of(paper, paper)
  let (tried, lowest) = ((), questions.map(_ => (height: float.inf)))
  for density in densities {
    lowest = questions.zip(lowest).map(((question, before)) => {
      let height = height-of(question, density)
      if height < before.height { (height: height, density: density) } else { before }
    })
    let heights = lowest.map(each => each.height)
    let fits(start, end) = heights.slice(start, end).sum() <= room(start)
    let pages = paginated(heights, room)
    let overruns = pages.filter(each => not fits(..each)).len()
    tried.push((lowest: lowest, fits: fits, pages: pages, count: pages.len() + overruns))
    let could-be-one = heights.sum() < 1.3 * full
    if overruns == 0 and pages.len() <= if could-be-one { 1 } else { 2 } { break }
  }
  tried.sorted(key: each => each.count).first().pages.map(((start, end)) => {
    let roomiest = (tried.filter(each => (each.fits)(start, end)) + (tried.first(),)).first()
    range(start, end).map(index => (index, roomiest.lowest.at(index).density))
  })
}

#let line-for(name) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, align: bottom, name, line(length: 100%, stroke: 0.5pt),
)

// On every page, since sheets come apart.
#let whose = grid(columns: (3fr, 2fr), column-gutter: 6mm, line-for[Name], line-for[Student ID])

// Measuring takes longer than setting, so papers of one shape share a plan: Typst remembers calls.
#booklet(data, "", header: whose, paper => {
  top-of(paper)
  let like = data.papers.find(each => each.shape == paper.shape)
  let questions = parts-of(paper, like)
  for (number, page) in plan(like).enumerate() {
    if number > 0 { pagebreak(weak: true) }
    for (index, density) in page {
      let question = questions.at(index)
      text(density.text, opening(question) + body(question, density).first())
      if question.working { working }
      for part in foot-answers(question) {
        place(bottom, float: true, clearance: 3mm, rotate(180deg, reflow: true, part))
      }
    }
  }
})
