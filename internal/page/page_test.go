package page

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"
)

func awkward(random *rand.Rand) (text string) {
	pieces := []string{"<script>", "</td>", "&amp;", `"`, "`", "|", `\`, "\n", "\t", "\x1b[2J", "\u202e", "[a](b)", "$$", "{{", "نص", " "}
	for range 1 + random.IntN(8) {
		text += pieces[random.IntN(len(pieces))]
	}
	return "a" + text
}

func sectionOf(text string) Section {
	scale := NewScale(0, 1)
	return Section{Tables: []Table{{Head: append(Texts("text", "next"), scale.Axis("x")), Rows: [][]Cell{{{Text: text, Lang: "ar"}, {Text: "end"}, scale.Histogram([]int{1}, text)}}}}}
}

// parse gives a page's elements, and the text of its first cell of data.
func parse(t *testing.T, text string) (elements []string, cell string) {
	var out strings.Builder
	if err := (Page{Title: text, Lead: []string{text}, Sections: []Section{sectionOf(text)}}).WriteHTML(&out); err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(strings.NewReader(out.String()))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			if elements = append(elements, node.Data); slices.Contains(node.Attr, html.Attribute{Key: "class", Val: "data"}) {
				cell = node.FirstChild.Data
			}
		}
	}
	return elements, cell
}

func TestTextStaysText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plain, _ := parse(t, "plain")
	for range 200 {
		text := awkward(random)
		if elements, cell := parse(t, text); !slices.Equal(elements, plain) || cell != text {
			t.Errorf("%q came back as %q, among %v", text, cell, elements)
		}

		lines := strings.Split(sectionOf(text).Markdown(), "\n")
		code, whole := strings.CutSuffix(strings.TrimPrefix(lines[len(lines)-1], "| `a"), "` | end |")
		if !whole || strings.ContainsAny(strings.ReplaceAll(code, `\|`, ""), "`|") || strings.Contains(code, `\\|`) {
			t.Errorf("%q escapes its cell in %q", text, lines)
		}

		var out strings.Builder
		err := WriteText(&out, sectionOf(text).Tables)
		if err != nil || strings.Count(out.String(), "\n") != 2 || strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
			t.Errorf("%q is printed as %q, %v", text, out.String(), err)
		}
	}
}

func TestScoresKeepTheirOrderInTextThatRunsRightToLeft(t *testing.T) {
	for text, want := range map[string]string{
		"UFC سجل 17-1-0 في 2001": `dir="rtl">UFC سجل <bdi dir="ltr">17-1-0</bdi> في 2001</div>`,
		"من 1990 - 95":           `dir="rtl">من <bdi dir="ltr">1990 - 95</bdi></div>`,
		"سم 7.5×12":              `dir="rtl">سم <bdi dir="ltr">7.5×12</bdi></div>`,
		"Acme Inc.":              `dir="ltr">Acme Inc.</div>`,
	} {
		var out strings.Builder
		if err := (Page{Sections: []Section{sectionOf(text)}}).WriteHTML(&out); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s is not written as %s: %v", text, want, err)
		}
	}
}

func TestEachBarOfAHistogramNamesItsValues(t *testing.T) {
	var got []string
	for _, bar := range NewScale(-2, 0).Histogram([]int{1200, 0, 3, 4}, "").Plot.Bars {
		got = append(got, bar.Text)
	}
	if want := []string{"under -1.50: 1,200", "-1.00 to -0.50: 3", "-0.50 to 0.00: 4"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAScaleCoversItsValuesWithAFewRoundTicks(t *testing.T) {
	for _, c := range []struct {
		low, high float64
		want      string
	}{
		{0, 1, "0 0.2 0.4 0.6 0.8 1"}, {-2, 0, "-2 -1.5 -1 -0.5 0"}, {70.4, 88.1, "70 75 80 85 90"},
		{0, 0, "0 0.2 0.4 0.6 0.8 1"}, {0, 2.1e6, "0 500,000 1,000,000 1,500,000 2,000,000 2,500,000"},
	} {
		var got []string
		for _, tick := range NewScale(c.low, c.high).ticks() {
			got = append(got, tick.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	plot := NewScale(0, 100).Interval(50, 40, 70, 90).Plot
	if got := []string{plot.Bars[0].X.String(), plot.Bars[0].Width.String(), plot.Dots[0].X.String(), plot.Dots[1].X.String()}; strings.Join(got, " ") != "40.0% 30.0% 90.0% 50.0%" {
		t.Errorf("got %v", got)
	}
}
