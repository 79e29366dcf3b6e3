package numeral_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"xinfotabs/langs/numeral"
)

func TestWhatIsWrittenKeepsItsValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	for range 200 {
		day := time.Date(1500+r.IntN(520), 1, 1+r.IntN(365), 0, 0, 0, 0, time.UTC)
		small := fmt.Sprintf("%d.%d", 1+r.IntN(999), 1+r.IntN(999))
		figure := pick(small, fmt.Sprint(2+r.IntN(999)), fmt.Sprintf("%d,%03d", 1+r.IntN(999), r.IntN(1000)))
		for _, source := range []string{
			day.Format(pick("January 2, 2006", "2 January 2006", "January 2006", "2006-01-02")),
			figure + pick("", "%", " km", " km²", " sq mi", " ft", " mph", " kg", " minutes", " acres"),
			pick("", "$", "€") + small + pick(" million", " billion"),
		} {
			for _, to := range append([]string{"fi", "bn", "fa"}, ten...) {
				written, ok := numeral.Write(source, en, tag(to))
				if reasons := numeral.Compare(source, written, en, tag(to)); !ok || reasons != nil {
					t.Fatalf("%s: %q is %q, %v: %v", to, source, written, ok, reasons)
				}
			}
		}
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	parts := strings.Split("0|1|12|000|1981|٣|१|.|,|, | | |-|–|/|:|$|%|°|²|N|s|m|km|ft|May|million|two|a|over|in his |aged|present|万|十|만|عشر|\xff|\u200b|\n", "|")
	text := func() string {
		var out strings.Builder
		for range r.IntN(12) {
			if out.WriteString(parts[r.IntN(len(parts))]); r.IntN(10) == 0 {
				out.WriteRune(r.Int32N(0x20000))
			}
		}
		return out.String()
	}
	languages := append([]string{"en", "en", "en", "fi", "yo"}, ten...)
	for range 5000 {
		a, b, from, to := text(), text(), tag(languages[r.IntN(len(languages))]), tag(languages[r.IntN(len(languages))])
		numeral.Write(a, from, to)
		numeral.Spans(a, from)
		numeral.Clarify(a, from)
		numeral.Conform(a, b, from, to)
		numeral.Conform(a, a, from, to)
		numeral.Compare(a, b, from, to)
		numeral.Digits(a, b)
		if reasons := numeral.Compare(a, a, from, from); reasons != nil {
			t.Fatalf("%s: %q differs from itself: %v", from, a, reasons)
		}
	}
}
