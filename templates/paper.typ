#import "quizgen/pieces.typ": *
#show: pages.with(
  ..(<< "612pt, 792pt" if page == "letter" else "210mm, 297mm" >>).map(side => side / << margins.magnified >>),
  << margins.line >>pt, << margins.top >>pt, << margins.bottom >>pt, << 10.95 if margins.type_size == 11 else 10 >>pt,
)
<% block preamble %><% endblock +%>
#[#set document(title: << quoted_title >>, date: none)]
#running(() => [<% block header %>#box(width: << (margins.line * (0.425 if long_id else 0.55)) | int >>pt)[<< full_title >>] #h(1fr) <% if not long_id %>#continued(<< margins.top >>pt)#h(1em)<% endif %>#box[<< id >>]<% endblock +%>
], () => [<% block footer %><% if code %>#box[Paper code: #text(weight: "bold")[<< code >>]]<% endif %><% if variant %>#h(1em)#box[Variant << variant >>]<% endif %> #h(1fr) #box[Page #here().page()]<% endblock +%>
])

#align(center)[
#set block(below: 8pt)
<% block logo %><% endblock +%>]
<% block cover %>
<% if kind == "key" %>
#{ show title: set text(12pt); title[<< full_title >>] }
#par[<< [name, id, code and "Paper code: " + code, "Total: " + marks] | select | join("#h(1em)·#h(1em)") >>]
<% else %>
<% set air = 2 if front_page and margins.magnified == 1 else 0.5 if compact else 1 %>
#align(center)[
<% if course %>
  #block(below: << 6 * air >>pt, par(text(12pt)[<< course >>]))
<% endif %>
  #block(below: << 6 * air - 2 >>pt, title[<< title >>])
<% if kind == "solutions" %>
  #block(below: 3pt, par(text(12pt)[Worked solutions and mark scheme<< variant and ", variant " + variant >>]))
<% endif %>
  #par[<< [date, duration and "Time allowed: " + duration, marks and "Total: " + marks] | select | join("#h(0.7em) · #h(0.7em)") >>]
<% if (kind == "solutions" or not has_fields) and (name or id) %>
  #par[<< [name, id] | select | join("#h(1em)·#h(1em)") >>]
<% endif %>
]
<% if has_fields and anonymous %>
#align(center, block(above: << 18 * air >>pt, width: << margins.line if long_id else 250 >>pt, align(left, field[Student ID:][<< id_spot if asks_who else id >>])))
<% elif has_fields %>
#block(above: << 18 * air >>pt, grid(
  columns: << "1fr" if long_id or margins.magnified != 1 else "(1fr, 170pt)" >>, column-gutter: 15pt, row-gutter: 10pt,
  field[Name:][<< name_spot if asks_who else name >>], field[Student ID:][<< id_spot if asks_who else id >>],
))
<% endif %>
<% endif %>
<% endblock +%>
// The last 30 points of each line are the margin for marks.
<% if front_page %>
#block(width: << margins.line - 30 >>pt, {
  v(16pt)
  instructions()
})
<% if last_words %>
#held(above: 24pt, align(center, par(strong[<< last_words >>])))
<% endif %>
<% if marks_tables %>
#held(above: 24pt, align(center, grid(columns: << marks_tables | length >>, gutter: 12pt,
<% for rows in marks_tables %>
  marks-table(<< [225, margins.line // (marks_tables | length) - 6] | min >>pt,
<% for label, worth in rows %>
<% if loop.last and rows is sameas marks_tables[-1] %>
    strong[<< label >>], strong[<< worth >>], [],
<% elif worth %>
    [<< label >>], [<< worth >>], [],
<% else %>
    table.cell(colspan: 3, name[<< label >>]),
<% endif %>
<% endfor %>
  ),
<% endfor %>
)))
<% endif %>
#colbreak(weak: true)
<% endif %>
#text-column(<< margins.line - 30 >>pt, {
<% if not front_page %>
  v(<< 4 if compact or kind == "key" else 10 >>pt)
  instructions()
<% endif %>
  questions(<< sectioned | int >>)
<% if kind == "paper" and not compact %>
  held(above: 18pt, width: 100% + 30pt, align(center, par(strong[End of paper])))
  v(1000000fr)
<% endif %>
})
