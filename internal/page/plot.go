package page

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"
)

// A Plot is a small SVG picture. Its places are percentages of its width or height.
type Plot struct {
	// Class sets the size, and Label says in words what is shown.
	Class, Label string
	Grid         []Mark
	Bars         []Mark
	Dots         []Mark
	Ticks        []Mark
}

// A Mark is a line, a bar, a dot or a label.
type Mark struct {
	X, Y, Width, Height Place
	Class, Text         string
}

// A Place is a share of a plot's side.
type Place float64

func (p Place) String() string { return fmt.Sprintf("%.1f%%", 100*float64(p)) }

// A Scale is the axis that a column of plots shares.
type Scale struct{ low, high, step float64 }

// NewScale covers the values from low to high, with a few round ticks.
func NewScale(low, high float64) Scale {
	const mostSteps = 5
	if !(high > low) {
		high = low + 1
	}
	power := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	step := power
	for _, factor := range []float64{2, 5, 10} {
		if step*mostSteps < high-low {
			step = factor * power
		}
	}
	return Scale{math.Floor(low/step) * step, math.Ceil(high/step) * step, step}
}

func (s Scale) place(value float64) Place { return Place(Between(value, s.low, s.high)) }

// Between gives where a value lies from low to high, as 0 to 1. It suits a Cell's Shade.
func Between(value, low, high float64) float64 {
	if !(high > low) {
		return 0
	}
	return min(max((value-low)/(high-low), 0), 1)
}

func (s Scale) ticks() (ticks []Mark) {
	for n := math.Round(s.low / s.step); n <= math.Round(s.high/s.step); n++ {
		ticks = append(ticks, Mark{X: s.place(n * s.step), Text: humanize.Commaf(math.Round(n*s.step*1e6)/1e6 + 0)})
	}
	return ticks
}

// Axis is the head of the column.
func (s Scale) Axis(name string) Cell {
	return Cell{Note: name, Plot: &Plot{Class: "axis", Label: "scale of " + name, Ticks: s.ticks()}}
}

// Interval draws a value within its interval, and a ring at each of the references.
func (s Scale) Interval(value, low, high float64, references ...float64) Cell {
	plot := &Plot{Class: "line", Label: fmt.Sprintf("%.1f, from %.1f to %.1f", value, low, high), Grid: s.ticks()}
	plot.Bars = []Mark{{X: s.place(low), Width: s.place(high) - s.place(low), Y: 0.44, Height: 0.12}}
	for _, reference := range references {
		plot.Dots = append(plot.Dots, Mark{X: s.place(reference), Class: "ring"})
	}
	plot.Dots = append(plot.Dots, Mark{X: s.place(value)})
	return Cell{Plot: plot}
}

// Bar draws a value from the scale's start.
func (s Scale) Bar(value float64) Cell {
	return Cell{Plot: &Plot{Class: "line", Label: humanize.CommafWithDigits(value, 1), Grid: s.ticks(), Bars: []Mark{{Width: s.place(value), Y: 0.25, Height: 0.5}}}}
}

// Histogram draws the counts of equal bins that fill the scale. The first also counts all that is below it.
func (s Scale) Histogram(counts []int, label string) Cell {
	plot, highest := &Plot{Class: "histogram", Label: label, Grid: s.ticks()}, slices.Max(counts)
	for i, count := range counts {
		if count > 0 {
			// The few bad rows are what a reader looks for, so no bin is too low to see.
			width, height := 1/Place(len(counts)), max(0.9*Place(count)/Place(highest), 0.03)
			plot.Bars = append(plot.Bars, Mark{X: Place(i) * width, Width: 0.88 * width, Y: 1 - height, Height: height, Text: s.bin(i, len(counts)) + ": " + humanize.Comma(int64(count))})
		}
	}
	return Cell{Plot: plot}
}

func (s Scale) bin(i, of int) string {
	edge := func(i int) float64 { return s.low + (s.high-s.low)*float64(i)/float64(of) }
	if i == 0 {
		return fmt.Sprintf("under %.2f", edge(1))
	}
	return fmt.Sprintf("%.2f to %.2f", edge(i), edge(i+1))
}
