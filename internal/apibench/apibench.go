// Package apibench gives the benchmarks of the public library their texts, and reports texts a second.
package apibench

import (
	"fmt"
	"testing"

	"xinfotabs/langs"
)

// A Load is texts of one kind, translated into one language.
type Load struct {
	Name     string
	Language langs.Language
	Pairs    []Pair
}

// scripts names the language that stands for each script.
var scripts = [][2]string{{"latin", "de"}, {"chinese", "zh"}, {"arabic", "ar"}}

// Loads gives, for each script, one short cell, many of them, a quarter as many long ones (a
// sentence of news each), and one cell of each of the sizes, in kB.
func Loads(b *testing.B, many int, sizes ...int) (loads []Load) {
	b.Helper()
	for _, script := range scripts {
		add := func(name string, pairs ...Pair) {
			loads = append(loads, Load{script[0] + "/" + name, langs.MustParse(script[1]), pairs})
		}
		short, long := cells(b, script[1]), news(b, script[1])
		if len(short) < many || len(long) < many/4 {
			b.Fatalf("%s has %d cells and %d sentences, too few for %d", script[1], len(short), len(long), many)
		}
		add("short-1", median(short))
		add(fmt.Sprint("short-", many), short[:many]...)
		add(fmt.Sprint("long-", many/4), long[:many/4]...)
		for _, size := range sizes {
			add(fmt.Sprint(size, "kB-1"), joined(long, 1000*size))
		}
	}
	return loads
}

// Run times work on a count of texts, after one call that warms it up.
func Run(b *testing.B, name string, texts int, work func() error) {
	b.Run(name, func(b *testing.B) {
		err := work()
		for err == nil && b.Loop() {
			err = work()
		}
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(b.N*texts)/b.Elapsed().Seconds(), "texts/s")
	})
}

// Each times work on each pair of a load, on one core.
func Each(b *testing.B, name string, load Load, work func(i int, pair Pair)) {
	Run(b, name+"/"+load.Name, len(load.Pairs), func() error {
		for i, pair := range load.Pairs {
			work(i, pair)
		}
		return nil
	})
}
