package perturb

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/langs"
)

func defaults() Options {
	return Options{From: langs.English, Seed: 1, Copies: 3, Probability: 0.8, Sources: perturbed.OtherCategory | perturbed.OtherTable | perturbed.OtherKey}
}

// family takes rows such as "Genre: folk|pop".
func family(id, split, category string, rows ...string) perturbed.Family {
	f := perturbed.Family{Category: category, Splits: []string{split}, Original: perturbed.Copy{ID: id, Title: "Table " + id}}
	for _, row := range rows {
		key, texts, _ := strings.Cut(row, ": ")
		var values []perturbed.Value
		for text := range strings.SplitSeq(texts, "|") {
			values = append(values, perturbed.Value{Text: text})
		}
		f.Original.Rows = append(f.Original.Rows, perturbed.Row{Key: key, Values: values})
	}
	f.Original.Hypotheses = []perturbed.Hypothesis{{Split: split, Text: "It is so.", Label: "E"}}
	return f
}

func invented(count int) (families []perturbed.Family) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		start, years := time.Date(1800+r.IntN(130), 1, 1+r.IntN(365), 0, 0, 0, 0, time.UTC), 40+r.IntN(45)
		write := func(day time.Time) string {
			return day.Format([]string{"2 January 2006", "January 2, 2006", "(2006-01-02)"}[r.IntN(3)])
		}
		rows := [][]string{{
			"Born: " + write(start) + " Lyon", fmt.Sprintf("Died: %s (aged %d) Cork", write(start.AddDate(years, 0, 9)), years),
			fmt.Sprintf("Years active: %d-%d", start.Year()+20, start.Year()+35), fmt.Sprintf("Spouse(s): Kim ( m. %d)", start.Year()+25),
		}, {
			"Released: " + write(start.AddDate(0, 7, 0)), "Recorded: " + start.Format("January 2006"), fmt.Sprintf("Genre: folk%c|pop%c", 'a'+i%26, 'a'+i%26),
		}, {
			"Laid down: " + write(start), "Launched: " + write(start.AddDate(2, 0, 0)), fmt.Sprintf("Genres: jazz%c", 'a'+i%26),
		}}[i%3]
		families = append(families, family(fmt.Sprint("T", i), []string{"train", "dev"}[i%2], fmt.Sprint("kind", i%6/2), rows...))
	}
	return families
}

func TestDatesStayPossible(t *testing.T) {
	options := defaults()
	for options.Seed = range uint64(3) {
		if _, all := countBroken(makeCopies(t.Context(), invented(120), options, newSummary(), nil).Families, func(c perturbed.Copy, rules []string) {
			t.Errorf("%s breaks %q: %v", c.ID, rules, c.Rows)
		}); all < 350 {
			t.Errorf("only %d copies of 360", all)
		}
	}
	options.plain = true
	if faulty, _ := countBroken(makeCopies(t.Context(), invented(120), options, newSummary(), nil).Families, func(perturbed.Copy, []string) {}); faulty < 100 {
		t.Errorf("the checker finds only %d faults in plain swaps", faulty)
	}
}

func TestValuesComeOnlyFromAllowedSources(t *testing.T) {
	families, options := invented(60), defaults()
	for sources := range perturbed.Bits(16) {
		options.Sources = sources << 3
		var used perturbed.Bits
		for _, f := range makeCopies(t.Context(), families, options, newSummary(), nil).Families {
			for _, c := range f.Copies {
				if h := c.Hypotheses[0]; h.Label != "" || h.Unconfirmed != "E" || len(h.Changed) == 0 {
					t.Fatalf("%s has %+v", c.ID, h)
				}
				for _, row := range c.Rows {
					for _, v := range row.Values {
						at := slices.IndexFunc(families, func(f perturbed.Family) bool { return f.Original.ID == v.Table })
						if used |= v.Bits; at < 0 {
							continue
						}
						from := families[at]
						want := fmt.Sprint(from.Splits[0] != f.Splits[0], from.Category != f.Category, v.Table != f.Original.ID, v.Key != row.Key)
						got := fmt.Sprint(v.Bits&64 != 0, v.Bits&32 != 0, v.Bits&16 != 0, v.Bits&8 != 0)
						there := slices.ContainsFunc(from.Original.Rows, func(r perturbed.Row) bool { return r.Key == v.Key && slices.Contains(r.Texts(), v.Text) })
						if got != want || !there && !v.Adjusted {
							t.Fatalf("%s, %s: %+v, want bits %s", c.ID, row.Key, v, want)
						}
					}
				}
			}
		}
		if used&^options.Sources != 0 || sources == 0b1011 && used != options.Sources {
			t.Errorf("allowed %07b, used %07b", options.Sources, used)
		}
	}
}

func TestCopiesDependOnlyOnTheSeed(t *testing.T) {
	options := defaults()
	all := makeCopies(t.Context(), invented(30), options, newSummary(), nil).Families
	options.Splits = []string{"dev"}
	if dev := makeCopies(t.Context(), invented(30), options, newSummary(), nil).Families; len(dev) != 15 || !reflect.DeepEqual(dev[0], all[1]) {
		t.Errorf("a table's copies depend on the splits: %v, %v", dev[0], all[1])
	}
	options.Seed++
	if dev := makeCopies(t.Context(), invented(30), options, newSummary(), nil).Families; reflect.DeepEqual(dev[0], all[1]) {
		t.Error("another seed gives the same copies")
	}
}

func TestWhatARowBecomes(t *testing.T) {
	for name, test := range map[string]struct {
		own, other []string
		want       string
	}{
		"an age is worked out":     {[]string{"Born: 2 May 1900", "Died: 1 May 1950 (aged 49)"}, []string{"Born: 30 April 1890"}, "30 April 1890; 1 May 1950 (aged 60)"},
		"an age left open":         {[]string{"Born: 2 May 1900", "Died: 1 May 1950 (aged 49)"}, []string{"Born: 1890 Cork"}, "1890 Cork; 1 May 1950 (aged 59-60)"},
		"a birth name is cut":      {[]string{"Born: 1900"}, []string{"Born: Ann Lee|Annie , ( 1890-04-30 ) Cork"}, "( 1890-04-30 ) Cork"},
		"not born after death":     {[]string{"Born: 1900", "Died: 1950", "Genre: folk"}, []string{"Born: 1960", "Genre: pop"}, "1900; 1950; pop"},
		"the dead do not age":      {[]string{"Born: 1900", "Died: 1990", "Genre: folk"}, []string{"Born: 1920 (age 99)", "Genre: pop"}, "1900; 1990; pop"},
		"nor keep an age":          {[]string{"Born: 1920 (age 99) Cork", "Died: 1990", "Genre: folk"}, []string{"Genre: pop"}, "1920 Cork; 1990; pop"},
		"an era pins dates":        {[]string{"Born: 63 BC", "Died: 19 August 1014", "Genre: folk"}, []string{"Died: 1950", "Genre: pop"}, "63 BC; 19 August 1014; pop"},
		"an age row pins them":     {[]string{"Born: 1980", "Age: 39", "Genre: folk"}, []string{"Born: 1950", "Age: 69", "Genre: pop"}, "1980; 39; pop"},
		"a widow pins a death":     {[]string{"Died: 1950", "Spouse: Kim (1930-50; his death)", "Genre: folk"}, []string{"Died: 1970", "Genre: pop"}, "1950; Kim (1930-50; his death); pop"},
		"a count is no name":       {[]string{"Children: 2", "Genre: folk"}, []string{"Children: Ann", "Genres: pop"}, "2; pop"},
		"a dated count is no date": {[]string{"Editions: 138 (2018)", "Genre: folk"}, []string{"Revenue: $1,604 (2016)", "Genre: pop"}, "138 (2018); pop"},
		"nor is a postal code":     {[]string{"Opened: 1990", "Postal code: 90210"}, []string{"Postal code: 1600", "Founded: 1950"}, "1950; 90210"},
		"money under any key":      {[]string{"Budget: $2 million"}, []string{"Endowment: €3 million"}, "€3 million"},
	} {
		options := defaults()
		options.Probability, options.Copies = 1, 1
		made := makeCopies(t.Context(), []perturbed.Family{family("T1", "dev", "", test.own...), family("T2", "dev", "", test.other...)}, options, newSummary(), nil).Families
		var got []string
		for _, c := range made[0].Copies {
			for _, row := range c.Rows {
				got = append(got, row.Texts()...)
			}
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s: got %q, want %s", name, got, test.want)
		}
	}
}
