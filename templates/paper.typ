#import "quizgen/pieces.typ": *
#show: pages.with(<< '"us-letter", 612pt' if page == "letter" else '"a4", 210mm' >>)
<% block preamble %><% endblock +%>
#[#set document(title: << quoted_title >>, date: none)]
#running(() => [<% block header %>#box(width: << 200 if long_id else 360 >>pt)[<< full_title >>] #h(1fr) #box[<< id >>]<% endblock +%>
], () => [<% block footer %><% if code %>#box[Paper code: #text(weight: "bold")[<< code >>]]<% endif %> #h(1fr) #box[Page #here().page()]<% endblock +%>
])

#align(center)[
#set block(below: 8pt)
<% block logo %><% endblock +%>]
<% block cover %>
#align(center)[
<% if course %>
  #block(below: 6pt, par(text(12pt)[<< course >>]))
<% endif %>
  #block(below: 4pt, title[<< title >>])
<% if kind == "solutions" %>
  #block(below: 3pt, par(text(12pt)[Worked solutions and mark scheme]))
<% endif %>
  #par[<< [date, duration and "Time allowed: " + duration, marks and "Total: " + marks] | select | join("#h(1em)·#h(1em)") >>]
<% if kind == "solutions" and (name or id) %>
  #par[<< [name, id] | select | join("#h(1em)·#h(1em)") >>]
<% endif %>
]
<% if kind == "paper" %>
#block(above: 18pt, grid(
  columns: << "470pt" if long_id else "(285pt, 170pt)" >>, column-gutter: 15pt, row-gutter: 10pt,
  field[Name:][<< name >>], field[Student ID:][<< id >>],
))
<% endif %>
<% endblock +%>
// The last 30 points of each line are the margin for marks.
#block(width: 440pt, {
  v(10pt)
  instructions()
  questions()
<% if kind == "paper" %>
  held(above: 18pt, width: 470pt, align(center, par(strong[End of paper])))
  v(1000000fr)
<% endif %>
})
