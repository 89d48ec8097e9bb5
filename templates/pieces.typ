// The look of a paper in Typst. Nothing here differs between documents, and nothing that does is
// put in a style: so Typst's cache can serve one paper with what it has set for another.

#let face = ("New Computer Modern", "New Computer Modern Math")
#let grey = luma(32%)
#let shade = luma(83%)
#let highlight-fill = rgb(90%, 94%, 98%)

// The text of the header and footer is looked up, and so stays out of the page's style.
// Each is a function, since a `context` of its own would cost Typst a third pass.
#let running(head, foot) = [#metadata((head: head, foot: foot))<running>]
#let margin-text(which) = for found in query(<running>) { text(9pt, grey, found.value.at(which)()) }

// Names the question that a page goes on with, unless the page opens with a heading.
#let continued(top) = {
  let next = query(selector(heading).after(here())).at(0, default: none)
  let at = if next != none { next.location().position() }
  let number = query(selector(<question>).before(here())).len()
  let within = number > 0 and query(selector(heading).before(here())).last().has("label")
  if within and (at == none or at.page > here().page() or at.y > top + 20pt) {
    box[Question #number, continued]
  }
}

#let pages(width, height, line, top, bottom, size, it) = {
  set page(
    width: width, height: height, margin: (x: (width - line) / 2, top: top, bottom: bottom),
    header-ascent: if top > 60pt { 13pt } else { 9pt }, header: context if here().page() > 1 { margin-text("head") },
    footer-descent: if bottom > 60pt { 21pt } else { 15pt }, footer: context margin-text("foot"),
  )
  // A line is 14 points high, as in the LaTeX template.
  set text(font: face, size: size, lang: "en", top-edge: 0.9em, bottom-edge: if size > 10pt { -0.38em } else { -0.34em }, overhang: false)
  set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
  set block(spacing: 0pt)
  set table(stroke: none)
  show math.equation: set text(font: face.rev(), weight: 400)
  show math.equation.where(block: true): set align(left)
  show math.equation.where(block: true): set block(inset: (y: 2pt))
  show math.equation.where(block: true): set par(leading: 6pt)
  show heading: set text(size: 12pt)
  show heading: set block(above: 0pt, below: 0pt)
  show title: set text(size: 17.28pt)
  show title: set block(above: 0pt, below: 0pt)
  it
}

// The cache knows a block by the place in the source that made it, and by how many came from there
// before it. All that `eval` makes has one place. The blocks that a paper and its solutions both
// have come from another, so they are numbered alike in the two, and are set only once.
#let evaluated(file, ..scope) = eval("import \"pieces.typ\": *;" + read(file).slice(2), scope: scope.named())
#let held = block.with(width: 100%, breakable: false)
#let held-in-both(..options) = held(..options)
#let text-column(width, it) = block(width: width, it)
#let instructions() = evaluated("instructions.typ")
#let questions(offset) = {
  set heading(offset: offset)
  evaluated("body.typ", shared: evaluated("shared.typ"))
}

#let tab = $&$.body
#let row = 14.6pt
#let name = text.with(font: face, style: "italic")
#let flat = text.with(font: face.last(), style: "normal")
#let index(it) = sub(typographic: false, size: 0.7em, baseline: 0.247em, text(features: (ssty: 1), it))
#let glyph(it) = [#symbol(it)]
#let bracket(it) = if it == "" { sym.zws } else { glyph(it) }
#let fenced(open, it, close) = math.lr(bracket(open) + it + bracket(close))
#let arrayed = math.mat.with(delim: none, column-gap: 0pt, row-gap: 0.45em)
#let mono = text.with(font: "DejaVu Sans Mono", size: 0.8em, top-edge: 1.05em, bottom-edge: -0.4em)
#let formula(alt, it) = box(math.equation(alt: alt, it))
#let displayed(alt, it) = math.equation(alt: alt, block: true, it)
#let long(it) = { show math.equation: set block(breakable: true); it }
#let working = text.with(rgb(5%, 18%, 45%))
#let quiet = text.with(9pt, grey)
#let answer(indent, it) = held(
  fill: highlight-fill, outset: (left: -indent), inset: (left: indent + 6pt, right: 6pt, y: 3pt), par(it),
)
#let marks = place.with(top + right, dx: 30pt)
#let bullets(indent, hang, gap, ..items) = list(
  indent: indent, marker: "•", marker-align: top, body-indent: hang - 0.778em, spacing: gap, ..items,
)
#let labelled(indent, hang, gap, labels, ..items) = enum(
  indent: indent, numbering: n => box(width: hang, labels.at(n - 1)), number-align: start + top,
  body-indent: 0pt, spacing: gap, ..items,
)
#let left-cell(width, it) = box(width: width, it)
#let right-cell(width, it) = box(width: width, h(1fr) + it + h(5pt))
#let note-cell(width, it) = box(width: width, quiet(it))
// quizgen puts a form field where each of these links falls.
#let spot(key, width, height) = if key != "" { link("quizgen:" + key, box(width: width, height: height)) }
#let spot-at(dy, ..shape) = place(top + left, dy: dy, { set text(top-edge: 0pt, bottom-edge: 0pt); spot(..shape) })
#let blank-cell(width, key) = box(
  width: width, height: 10pt, outset: (bottom: 2pt), stroke: (bottom: 0.4pt), spot-at(-4pt, key, width, 16pt),
)
#let field-spot(key) = box(width: 100%, height: 10pt, spot-at(-3pt, key, 100%, 17pt))
#let edge(key) = held(height: 0pt, sticky: true, spot-at(0pt, key, 100% + 30pt, 0.1pt))
#let box-cell(width, height, depth, cells, tone, key, written) = {
  let (pen, step) = (0.5pt + luma(tone), width / cells)
  box(width: width, height: height, baseline: depth, stroke: pen, {
    if cells > 1 {
      let sides = range(1, cells).map(at => (curve.move((at * step, 0pt)), curve.line((at * step, height))))
      place(curve(stroke: pen, ..sides.flatten()))
    }
    for (at, it) in written.clusters().enumerate() {
      place(horizon, dx: at * step, box(width: step, align(center, it)))
    }
    spot-at(0pt, key, width, height)
  })
}
#let question(title, total) = held(
  width: 100% + 30pt, stroke: (bottom: 0.4pt), inset: (right: 70pt, bottom: 2pt),
  [#heading(title)<question>] + place(top + right, dx: 70pt, dy: 1pt, total),
)
#let section(title, total) = held(width: 100% + 30pt, inset: (right: 70pt), {
  show heading: set text(size: 14.4pt)
  heading(level: 1, title)
  place(top + right, dx: 70pt, dy: 3pt, text(weight: "bold", total))
})
#let key-line(gap, size, first, second, ruled, label, answer, credit, worth) = held(
  above: gap, width: 100% + 30pt, stroke: (top: if ruled { 0.4pt }), inset: (top: if ruled { 2pt } else { 0pt }),
  par(text(size, {
    box(width: 24pt, label)
    box(width: first - 8pt, answer)
    if credit != "" { h(8pt) + box(width: second - 8pt, credit) }
    h(1fr) + worth
  })),
)
#let marks-table(width, ..cells) = box(width: width, text(10pt, table(
  columns: (1fr,) * 3, stroke: 0.4pt, align: center, inset: (x: 2pt, y: 3.3pt),
  table.header[Question][Marks][Awarded], ..cells,
)))
#let shelf(indent, it) = held(inset: (left: indent, bottom: 3pt), align(center, it))
#let tabled(width, columns, rows, sides, air, caption, header, cells) = block(width: width, align(center, text(10pt, {
  if caption != none { block(below: 2pt, par(caption)) }
  block(stroke: (y: 0.8pt), inset: (y: 1.5pt), table(
    columns: columns, rows: rows, align: sides, inset: (x: 5pt, top: 1.5pt + air / 2, bottom: 0.3pt + air / 2),
    ..if header != () { (table.header(..header), table.hline(stroke: 0.4pt)) }, ..cells,
  ))
})))
#let picture(width, height, alt, it) = box(width: width, figure(
  alt: alt, kind: image, outlined: false, numbering: none,
  box(width: width, height: height, pdf.artifact(align(top + left, it))),
))
#let node(x, y, size, it) = place(dx: x - 200pt, dy: y - 0.9 * size, box(width: 400pt, align(center, text(size, it))))
#let field(label, value) = grid(
  columns: (auto, 1fr), column-gutter: 6pt,
  label, block(width: 100%, stroke: (bottom: 0.4pt), if value == [] { v(14pt) } else { value }),
)
