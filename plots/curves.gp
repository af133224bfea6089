# The layout with curves in a grid of panels. A chart sets `x_axis` and `y_axis`, and may set:
#   across, panel_height   the grid's columns at most, and a panel's height
#   own_scales    1 gives each panel its own y scale
#   least_span    the y axis covers at least this much
#   x_step, x_format   the tics' distance (on a logarithmic axis, their ratio) and form
#   x_names       1 takes the x axis's labels from `rows`
#   bare          1 leaves out the curves' markers
#   callouts      where the names of single points stand, as a share of a panel's width
#   level, edge, slope   what the guide lines of those roles mean

if (!exists("across")) { across = 3 }
if (!exists("panel_height")) { panel_height = |panels| == 1 ? 170 : 105 }
if (!exists("least_span")) { least_span = 1e-9 }
if (!exists("x_format")) { x_format = "%g" }
do for [name in "own_scales x_step x_names bare callouts"] {
    if (!exists(name)) { eval name . " = 0" }
}
across = smaller(across, |panels|); down = (|panels| + across - 1) / across

array lowest[|panels|]; array highest[|panels|]
do for [p=1:|panels|] { lowest[p] = log_y ? NaN : 0; highest[p] = log_y ? NaN : least_span }
array anchor_y[|panels| * |rows|]
do for [a=1:|anchor_y|] { anchor_y[a] = NaN }
array spot_x[|anchor_y| * |series|]; array spot_y[|anchor_y| * |series|]
do for [a=1:|spot_y|] { spot_y[a] = NaN }
spot(a, s) = (a - 1) * |series| + int(larger(s, 1))
first = NaN; last = NaN; roles = ""
FIGURES = 13; GUIDES = 14 # blocks; those before are the curves
stats table skip 1 using (p = own_scales ? int(column(PANEL)) : 1, \
    is(ROLE, "curve") ? enter(block(column(PANEL), column(SERIES))) : 0, \
    strstrt("curve point", strcol(ROLE)) ? (bare && is(ROLE, "curve") && is(LABEL, "") \
        && !(cell(HIGH) > cell(LOW)) ? 0 : enter(block(column(PANEL), FIGURES))) \
        : enter(block(column(PANEL), GUIDES)), \
    roles = strstrt(roles, strcol(ROLE)) ? roles : roles . " " . strcol(ROLE), \
    first = smaller(first, cell(X)), last = larger(last, cell(X)), \
    is(ROLE, "slope") || log_y && cell(LOW) <= 0 ? 0 \
        : (lowest[p] = smaller(lowest[p], cell(LOW)), highest[p] = larger(highest[p], cell(HIGH))), \
    a = int((column(PANEL) - 1) * |rows| + column(ROW)), \
    is(ROLE, "point") && column(ROW) > 0 && valid(VALUE) \
        ? (s = spot(a, column(SERIES)), spot_x[s] = cell(X), spot_y[s] = cell(VALUE), \
           anchor_y[a] = smaller(anchor_y[a], cell(VALUE))) : 0, 0) nooutput
if (!known(first)) { first = 1; last = 1 }
if (log_x) {
    spare = larger((last / first) ** 0.04, 1.1); first = first / spare; last = last * spare
} else {
    spare = x_names ? 0.4 : larger((last - first) * 0.04, 0.02)
    first = first - spare; last = last + spare
}

kind = !strstrt(roles, "curve") ? "dot" : bare && !strstrt(roles, "point") ? "curve" : "line"
do for [s=1:|series|] { k = add_key(series[s], kind, s) }
if (strstrt(roles, "level")) { k = add_key(level, "dashed", 0) }
if (strstrt(roles, "slope")) { k = add_key(slope, "dashed", 0) }
if (strstrt(roles, "edge")) { k = add_key(edge, "dotted", 0) }

name_room = 0; title_room = 0
do for [r=1:|rows|] { name_room = larger(name_room, extent(rows[r], SMALL)) }
do for [p=1:|panels|] { title_room = larger(title_room, extent(panels[p], TEXT) * 1.06) }
gutter = callouts >= 1 ? name_room + 16 : 0
left = MARGIN + 42; GAP = own_scales ? 32. : 12.
width = widened(left + across * (title_room + GAP))
panel_width = (width - left - MARGIN - 6 + GAP) / across - GAP - gutter
panel_height = larger(panel_height, extent(y_axis, TEXT) / down - 20)
if (callouts >= 1) { panel_height = larger(panel_height, 10 * |rows|) }
titled = panels[1] ne "" ? 16 : 5
foot = x_names ? name_room + 10 : 14
body = down * (titled + panel_height + 4) + foot + 16
load 'frame.gp'

mine(p, role) = column(PANEL) == p && is(ROLE, role)
figure(p) = mine(p, "curve") || mine(p, "point") ? cell(X) : NaN
share(v, from, to, logarithmic) = \
    logarithmic ? log(v / from) / log(to / from) : (v - from) / (to - from)
# Where two or three series coincide, each shows round the next.
weight(s) = |series| > 4 ? 0.85 : |series| == 4 || |panels| == 1 ? 1 \
          : 1 + 0.55 * (|series| - s) / larger(|series| - 1, 1)
point_size = callouts > 0 ? 1.1 : 1.5 # one without a name must stand out from its curve
array label_y[|rows|]; array order[|rows|]

do for [f=1:|formats|] {
    load 'legend.gp'
    set label x_axis at screen sx((left + width - MARGIN) / 2), sy(top + body - 11) center \
        textcolor rgb INK noenhanced
    set label y_axis at screen sx(MARGIN + 5), sy(top + (body - foot - 16 + titled) / 2) center \
        rotate by 90 textcolor rgb INK noenhanced
    set border 3 back linewidth 1 linecolor rgb GREY
    # Among names and their lines, a grid would only strike them through.
    if (callouts == 0 || callouts >= 1) { set grid ytics back linestyle 1 }
    set xrange [first:last]
    if (log_x) {
        eval powers("x", x_step, first, last)
    } else {
        set xtics x_names ? 1 : x_step ? x_step : round_step(last - first, panel_width / 19)
    }
    set xtics offset 0, tic_lifts[f]
    set ytics offset 0.5, 0
    do for [p=1:|panels|] {
        x0 = left + (p - 1) % across * (panel_width + gutter + GAP)
        y0 = top + (p - 1) / across * (titled + panel_height + 4) + titled
        set margins screen sx(x0), screen sx(x0 + panel_width), \
            screen sy(y0 + panel_height), screen sy(y0)
        last_down = p + across > |panels|
        set label panels[p] at screen sx(x0), sy(y0 - 7) font bold textcolor rgb INK noenhanced
        set format x (last_down && !x_names ? x_format : "")
        set format y (own_scales || (p - 1) % across == 0 ? "%g" : "")
        low = lowest[own_scales ? p : 1]; high = highest[own_scales ? p : 1]
        if (log_y) {
            low = (known(low) ? low : 1) / 1.5; high = (known(high) ? high : 1) * 1.5
            set yrange [low:high]
            eval powers("y", high / low > 300 ? 10 : 2, low, high)
        } else {
            spare = (high - low) * 0.07; high = high + spare
            low = x_names ? smaller(low - spare, -least_span) : low
            set yrange [low:high]
            set ytics round_step(high - low, panel_height / 17.)
        }
        do for [r=1:(x_names && last_down ? |rows| : 0)] {
            set label rows[r] at first r, screen sy(y0 + panel_height + 5) right rotate by 90 \
                font small textcolor rgb INK noenhanced
        }

        # Names stand level with their lowest points, pushed apart where they would touch. A line
        # leads to each point, or past four series to the lowest.
        base = (p - 1) * |rows|; count = 0
        do for [r=1:(callouts > 0 ? |rows| : 0)] {
            if (known(anchor_y[base + r])) {
                count = count + 1
                order[1 + int(sum [o=1:|rows|] (anchor_y[base + o] > anchor_y[base + r] \
                    || anchor_y[base + o] == anchor_y[base + r] && o < r))] = r
            }
        }
        do for [n=1:count] {
            label_y[n] = larger(n > 1 ? label_y[n - 1] + 9.5 : y0 + 4, \
                y0 + panel_height * (1 - share(anchor_y[base + order[n]], low, high, log_y)))
        }
        do for [n=count:1:-1] {
            label_y[n] = smaller(label_y[n], n < count ? label_y[n + 1] - 9.5 : y0 + panel_height - 6)
            r = order[n]; x1 = x0 + callouts * panel_width
            set label rows[r] at screen sx(x1 + 10), sy(label_y[n]) font small \
                textcolor rgb INK noenhanced
            do for [s=spot(base + r, 1):spot(base + r, |series|)] {
                if (known(spot_y[s]) && (|series| <= 4 || spot_y[s] == anchor_y[base + r])) {
                    set arrow from screen sx(x0 + panel_width * share(spot_x[s], first, last, log_x)), \
                        sy(y0 + panel_height * (1 - share(spot_y[s], low, high, log_y))) \
                        to screen sx(x1 + 8), sy(label_y[n]) nohead back linewidth 0.7 \
                        linecolor rgb 0x909090
                }
            }
        }

        # gnuplot 5.4 crashes on labels whose only point is undefined, so theirs never are.
        plot b = block(p, GUIDES), @BLOCK using (mine(p, "level") ? first : NaN):(cell(VALUE)) \
                :(last - first):(0):(colour(column(SERIES))) with vectors nohead dashtype 2 \
                linewidth 1.4 linecolor rgb variable, \
            @BLOCK using (mine(p, "edge") ? cell(X) : NaN):(low):(0):(high - low) \
                :(colour(column(SERIES))) with vectors nohead dashtype 3 linewidth 1.4 \
                linecolor rgb variable, \
            @BLOCK using (mine(p, "slope") ? (from = larger(first, 1.001 * low / cell(VALUE)), \
                    to = smaller(last, high / cell(VALUE)), from) : (from = to = NaN)) \
                :(from * cell(VALUE)):(to - from):((to - from) * cell(VALUE)) \
                :(colour(column(SERIES))) with vectors nohead dashtype 2 linewidth 1.4 \
                linecolor rgb variable, \
            for [b=block(p, 1):block(p, |series|)] @BLOCK \
                using (mine(p, "curve") && block(p, column(SERIES)) == b ? cell(X) : NaN):(cell(VALUE)) \
                with lines linewidth 2 * weight(b - block(p, 0)) ** 1.6 \
                linecolor rgb colour(b - block(p, 0)), \
            b = block(p, FIGURES), @BLOCK using (cell(HIGH) > cell(LOW) ? figure(p) : NaN):(cell(LOW)):(0) \
                :(cell(HIGH) - cell(LOW)):(colour(column(SERIES))) with vectors nohead \
                linewidth 1.4 linecolor rgb variable, \
            @BLOCK using (bare && is(ROLE, "curve") ? NaN : figure(p)):(cell(VALUE)) \
                :(dot * (is(ROLE, "point") ? point_size : 0.72) * weight(column(SERIES))) \
                :(marker(column(SERIES))):(colour(column(SERIES))) with points pointsize variable \
                pointtype variable linewidth 1.4 linecolor rgb variable, \
            @BLOCK using (larger(cell(X), first)):(larger(cell(VALUE), low)) \
                :(column(PANEL) == p ? strcol(LABEL) : "") \
                with labels offset 0, 0.6 font small textcolor rgb INK noenhanced
        unset label; unset arrow; unset object
    }
    unset multiplot
}
unset output
