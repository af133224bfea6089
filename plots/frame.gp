# Places the legend above the panels and the notes below them. The layout has set `width` and
# `body`, the panels' height; this sets `top`, where they start, and `height`.

room = width - 2 * MARGIN
along = 0; below = MARGIN + 22
do for [k=1:keys] {
    need = 18 + extent(key_text[k], SMALL)
    # A long legend stands in four columns.
    if (keys > 6) { need = ceil((need + 6) / (room / 4)) * room / 4 - 6 }
    if (along > 0 && along + need > room) { along = 0; below = below + LINE }
    key_x[k] = MARGIN + along; key_y[k] = below; along = along + need + 6
}
top = below + (keys ? LINE : 0)

array note_lines[|notes|]
line_count = 0
do for [n=1:(notes[1] eq "" ? 0 : |notes|)] {
    need = extent(notes[n] . " ", NOTE)
    if (n == 1 || along + need > room) { line_count = line_count + 1; note_lines[line_count] = ""; along = 0 }
    note_lines[line_count] = note_lines[line_count] . notes[n] . " "; along = along + need
}
height = ceil(top + body + 10 * line_count + MARGIN - 1) + 0.
