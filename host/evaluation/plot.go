package evaluation

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"
)

// A Series is one line of a plot.
type Series struct {
	Name string
	Figures
}

// The frame of the axes, and the legend beside it, in pixels.
const (
	left, top, side         = 56, 16, 360
	legendLeft, legendPitch = left + side + 24, 22
	longestName             = 28
)

// Okabe and Ito's colours stay apart for colour-blind readers, and the dashes in print.
var (
	colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"}
	dashes  = []string{"none", "8 4", "2 3"}
)

// Plot draws precision against recall, as SVG. It leaves out a series with nothing to find.
func Plot(series []Series) []byte {
	var svg bytes.Buffer
	draw := func(format string, values ...any) { fmt.Fprintf(&svg, format+"\n", values...) }
	x := func(recall float64) float64 { return left + side*recall }
	y := func(precision float64) float64 { return top + side*(1-precision) }

	width, height := legendLeft+300, max(top+side+48, top+legendPitch*(len(series)+1))
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13">`, width, height)
	draw(`<title>Precision against recall</title><rect width="100%%" height="100%%" fill="#fff"/>`)
	for tick := range 6 {
		at := float64(tick) / 5
		draw(`<path d="M%.1f %dv%dM%d %.1fh%d" stroke="#ddd"/>`, x(at), top, side, left, y(at), side)
		draw(`<text x="%.1f" y="%d" text-anchor="middle">%g</text>`, x(at), top+side+18, at)
		draw(`<text x="%d" y="%.1f" text-anchor="end">%g</text>`, left-8, y(at)+4, at)
	}
	draw(`<text x="%g" y="%d" text-anchor="middle">Recall</text>`, x(0.5), top+side+38)
	draw(`<text transform="translate(18 %g) rotate(-90)" text-anchor="middle">Precision</text>`, y(0.5))

	drawn := 0
	for _, s := range series {
		if s.Curve == nil {
			continue
		}
		var points []string
		for step, precision := range s.Curve {
			points = append(points, fmt.Sprintf("%.1f,%.1f", x(float64(step)/CurveSteps), y(precision)))
		}
		pen := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="2" stroke-dasharray="%s"`, colours[drawn%len(colours)], dashes[drawn%len(dashes)])
		row := top + legendPitch*drawn + 8
		draw(`<polyline points="%s" %s/>`, strings.Join(points, " "), pen)
		draw(`<path d="M%d %dh28" %s/>`, legendLeft, row, pen)
		draw(`<text x="%d" y="%d">%s (AP %.2f)</text>`, legendLeft+36, row+4, escaped(fmt.Sprintf("%.*s", longestName, s.Name)), *s.AveragePrecision)
		drawn++
	}
	draw(`</svg>`)
	return svg.Bytes()
}

func escaped(text string) string {
	var out strings.Builder
	// A strings.Builder never fails.
	_ = xml.EscapeText(&out, []byte(text))
	return out.String()
}
