// The layout of report.pdf, in typst (https://typst.app/docs).
// Every text comes from report.json as a string, which typst sets as it is.

#let report = json("report.json")
#let fonts = json("fonts.json")

#let brand = rgb(report.brand)
#let accent = rgb(report.accent)
#let ink = rgb("#1b232c")
#let muted = rgb("#566270")
#let rule = rgb("#dde2e8")
#let surface = rgb("#f4f6f8")
#let amber = rgb("#8f5a00")

#let margin = (x: 18mm, top: 18mm, bottom: 19mm)

// A table with more rows than this may run over a page break.
#let most-rows-kept-together = 12

// ---- Words

#let anchor(id) = if id != "" [#metadata(none)#label(id)]

// A long word, such as a hash, may break after any character.
#let breakable(body) = {
  show regex("[!-~]{22,}"): word => word.text.clusters().map(box).join()
  body
}

#let linked(address, words) = if address.starts-with("#") {
  // An author may name a place that this report does not have.
  let id = address.slice(1)
  context if id == "" or query(label(id)).len() != 1 { words } else {
    link(label(id), underline(stroke: (paint: muted, thickness: 0.5pt, dash: "dotted"), offset: 2pt, words))
  }
} else if address == "" { words } else {
  link(address, underline(words))
}

#let run(it) = {
  let words = if it.text == "\n" { linebreak() } else if it.code { raw(it.text) } else { it.text }
  if it.bold { words = strong(words) }
  if it.italic { words = emph(words) }
  if it.colour != none { words = text(fill: rgb(it.colour), words) }
  if it.link != none { words = linked(it.link, words) }
  words
}

#let runs(all) = all.map(run).join(default: [])

// ---- Tables

#let ruled(grid, columns, row-height: auto) = {
  let last-column = grid.columns.len() - 1
  let last-row = grid.rows.len()
  set par(leading: 0.45em)
  breakable(table(
    columns: columns,
    rows: (auto, row-height),
    align: (x, y) => (
      (if grid.columns.at(x).numeric { right } else { left })
        + (if y == 0 or row-height != auto { bottom } else { top })
    ),
    inset: (x, y) => (
      left: if x == 0 { 0pt } else { 0.45em + grid.columns.at(x).indent * 1em },
      right: if x == last-column { 0pt } else { 0.45em },
      y: 0.45em,
    ),
    stroke: (x, y) => (
      bottom: if y == 0 or (grid.has_total and y == last-row - 1) { 0.6pt + ink } else { 0.4pt + rule },
    ),
    table.header(..grid.columns.map(column => text(size: 0.92em, weight: "bold", fill: muted, runs(column.heading)))),
    ..grid.rows.map(row => row.map(cell => table.cell(breakable: false, runs(cell)))).flatten(),
  ))
}

#let caption(it) = block(sticky: true, below: 0.7em, width: 100%, {
  anchor(it.id)
  set text(size: 9pt, weight: "bold")
  if it.label != "" { text(fill: accent, it.label) + h(0.6em) }
  runs(it.caption)
})

#let captioned-table(it, row-height: auto) = block(
  above: 1.5em,
  below: 1.4em,
  breakable: it.grid.rows.len() > most-rows-kept-together,
  {
    caption(it)
    set text(size: it.fit.font_size * 1pt)
    ruled(it.grid, it.fit.widths.map(width => width * 1fr), row-height: row-height)
    if it.note != none { block(above: 0.8em, text(size: 7.5pt, fill: muted, runs(it.note))) }
  },
)

// ---- Prose

#let passages(all) = for it in all {
  if it.kind == "paragraph" {
    par(runs(it.runs))
  } else if it.kind == "heading" {
    block(sticky: true, strong(runs(it.runs)))
  } else if it.kind == "list" and it.first_number == none {
    list(..it.items.map(passages))
  } else if it.kind == "list" {
    enum(start: it.first_number, ..it.items.map(passages))
  } else if it.kind == "quote" {
    block(inset: (left: 1em), stroke: (left: 1.5pt + rule), passages(it.passages))
  } else if it.kind == "code" {
    breakable(raw(it.code, block: true))
  } else if it.kind == "table" {
    ruled(it.grid, it.grid.columns.map(column => column.least * 1fr))
  } else {
    line(length: 100%, stroke: 0.4pt + rule)
  }
}

// ---- Blocks

#let key-figures(figures) = block(above: 1.3em, below: 1.3em, breakable: false, grid(
  columns: figures.map(_ => 1fr),
  column-gutter: 12pt,
  stroke: (top: 1.2pt + brand),
  inset: (top: 6pt),
  ..figures.map(it => {
    set par(leading: 0.45em, spacing: 0.6em)
    let length = it.value.map(run => run.text.clusters().len()).sum(default: 1)
    par(text(size: 8pt, weight: "bold", it.label))
    par(text(size: calc.min(18pt, 180pt / length), weight: "bold", fill: accent, runs(it.value)))
    par(text(size: 7.5pt, fill: muted, runs(it.note)))
  }),
))

#let callout(it) = {
  let look = (
    warning: (fill: rgb("#fdf6e7"), stroke: (left: 2pt + amber)),
    notice: (fill: surface, stroke: (left: 2pt + accent)),
    explanation: (fill: surface),
    author: (stroke: (left: 2pt + accent)),
  ).at(it.tone)
  block(width: 100%, inset: (x: 9pt, y: 7pt), spacing: 0.8em, breakable: true, ..look, {
    set text(size: if it.tone == "explanation" { 8pt } else { 8.8pt })
    set par(spacing: 0.7em, leading: 0.55em)
    block(sticky: true, below: 0.7em, {
      anchor(it.id)
      if it.tone == "warning" { text(fill: amber, "▲ ") }
      strong(runs(it.title))
    })
    passages(it.passages)
  })
}

#let chart(it, width: 100%) = {
  caption(it)
  for path in it.images {
    block(below: 0.6em, width: 100%, align(center, image(path, width: width, alt: it.description)))
  }
  set text(size: 8.8pt)
  passages(it.reading)
}

#let figure-row(figures) = block(
  above: 1.5em,
  below: 1.4em,
  breakable: figures.any(it => it.images.len() > 1),
  grid(columns: figures.map(_ => 1fr), column-gutter: 20pt, ..figures.map(chart)),
)

// Page one's chart shrinks, by a third at most, rather than move to the next page.
#let first-chart(it) = {
  block(height: 0pt, spacing: 0pt)[#metadata(none)<above-first-chart>]
  context {
    let text-width = page.width - 2 * margin.x
    let room = page.height - margin.bottom - locate(<above-first-chart>).position().y - 30pt
    let fits(width) = measure(block(chart(it, width: width)), width: text-width).height <= room
    let width = (100%, 92%, 84%, 76%, 67%).find(fits)
    block(above: 1.5em, below: 1.4em, breakable: false, chart(it, width: if width == none { 100% } else { width }))
  }
}

// A spec that fits a page in three columns is set so, and kept whole. A longer one runs on in one.
#let listing(it) = {
  let code = it.passages.first().code
  let lines = code.split("\n")
  let is-short = lines.len() <= 120 and code.len() < 4000
  let parts = if is-short { lines.chunks(calc.ceil(lines.len() / 3)) } else { (lines,) }
  set par(leading: 0.45em)
  block(fill: surface, inset: 8pt, width: 100%, breakable: not is-short, grid(
    columns: parts.map(_ => 1fr),
    column-gutter: 10pt,
    ..parts.map(part => text(size: 7.5pt, breakable(raw(part.join("\n", default: ""), block: true)))),
  ))
}

#let show-block(it) = if it.kind == "heading" {
  heading(level: 2, outlined: false, bookmarked: true, it.text)
} else if it.kind == "prose" {
  passages(it.passages)
} else if it.kind == "lead" {
  set text(size: 10pt)
  passages(it.passages)
} else if it.kind == "key_figures" {
  key-figures(it.figures)
} else if it.kind == "callout" {
  callout(it)
} else if it.kind == "table" {
  captioned-table(it)
} else if it.kind == "figures" {
  figure-row(it.figures)
} else if it.kind == "listing" {
  listing(it)
}

// ---- The page

#set document(title: report.title)
#set text(font: fonts, size: 9.3pt, fill: ink, lang: report.language.split(regex("[-_]")).first(), hyphenate: false)
#set par(leading: 0.6em, spacing: 0.95em)
#set list(indent: 0.2em, spacing: 0.7em, marker: "•")
#show raw: set text(font: ("Liberation Mono", ..fonts), size: 1.15em)

#set page(
  paper: "a4",
  margin: margin,
  header: if report.classification != none {
    align(right, text(size: 7pt, weight: "bold", fill: muted, tracking: 0.08em, upper(report.classification)))
  },
  footer: text(size: 7pt, fill: muted, grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    report.title,
    context counter(page).display("1 / 1", both: true),
  )),
)

#show title: set text(size: 20pt, weight: "bold")
#show title: set par(leading: 0.4em)
#show heading.where(level: 1): it => block(
  above: 1.7em,
  below: 0.8em,
  width: 100%,
  sticky: true,
  inset: (bottom: 5pt),
  stroke: (bottom: 0.6pt + ink),
  text(size: 13.5pt, it.body),
)
#show heading.where(level: 2): set text(size: 10.5pt)
#show heading.where(level: 2): set block(above: 1.6em, below: 0.8em)

#block(width: 100%, stroke: (top: 3pt + brand), inset: (top: 12pt), below: 0.9em, grid(
  columns: (1fr, auto),
  column-gutter: 12pt,
  align: horizon,
  title(report.title),
  if report.logo != none { pdf.artifact(box(height: 28pt, width: 110pt, align(right, image(report.logo, height: 100%, fit: "contain")))) },
))
#text(size: 8.8pt, fill: muted, runs(report.subtitle))

#if report.cover.len() > 0 {
  set text(size: 8pt)
  block(width: 100%, stroke: (top: 0.4pt + rule), inset: (top: 6pt), par(
    report.cover.map(field => text(fill: muted, field.label + "\u{a0}") + field.value).join(h(1.6em, weak: true) + " "),
  ))
}

#for (index, section) in report.sections.enumerate() {
  if section.appendix != none {
    // It starts a page, unless that would leave one nearly empty.
    block(height: 0pt, spacing: 0pt)[#metadata(none)<end-of-main-part>]
    context if locate(<end-of-main-part>).position().y > page.height / 4 { pagebreak(weak: true) }
    show heading.where(level: 1): it => block(
      above: 3em, sticky: true, width: 100%, stroke: (top: 3pt + brand), inset: (top: 12pt), text(size: 20pt, it.body),
    )
    heading(level: 1, section.appendix)
  }
  [#heading(level: 1, text(fill: accent, weight: "regular", str(section.number)) + "\u{2002}" + section.title)#label(section.id)]
  for it in section.blocks {
    // Page one ends with its chart.
    if index == 0 and it.kind == "heading" { pagebreak(weak: true) }
    if index == 0 and it.kind == "figures" and it.figures.first().id == "figure-1" and it.figures.len() == 1 { first-chart(it.figures.first()) } else { show-block(it) }
  }

  if index == 0 {
    if report.sign_off != none { captioned-table(report.sign_off, row-height: 26pt) }
    block(above: 1.8em, breakable: false, {
      text(size: 7.5pt, weight: "bold", fill: muted, tracking: 0.08em, upper(report.contents))
      set text(size: 8.5pt)
      set outline.entry(fill: text(fill: muted, repeat(gap: 0.25em)[.]))
      outline(title: none, depth: 1)
    })
  }
}
