package source_test

import (
	"strings"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// Each case is a text with ¦ between its pieces.
func TestSplit(t *testing.T) {
	for _, c := range []struct {
		from   string
		finely bool
		want   string
	}{
		{"en", false, "The bridge opened in 1931.¦ ¦It closed in 1988."},
		{"en", false, "Lyon¦\n¦France"},
		{"en", false, "Dr. J. Smith of the U.S. Navy was No. 1 in St. Louis."},
		{"en", false, "Gudni Th. Johannesson"},
		{"en", false, `He said "Stop. Go home." and left.`},
		{"en", false, "pop, pop rock, synth-pop, dance-pop, electropop"},
		{"en", false, "a, b, c, d, e¦, ¦f, g, h, i, j"},
		{"en", true, "pop¦, ¦pop rock¦, ¦synth-pop"},
		{"en", true, "Judy Carne¦ (¦married in 1963¦; ¦divorced in 1965¦)"},
		{"en", true, "Album¦ | ¦Producer¦ | ¦Nora Quill"},
		{"en", true, "March 2, 1981¦, ¦Charles Dickens, Jr.¦, ¦1,148 acres"},
		{"en", true, "Spouse(s)"},
		{"de", false, "Er kam am 2. Mai.¦ ¦Sie ging."},
		{"fr", false, "Mme. Roy est là.¦ ¦Il part."},
		{"es", false, "La Sra. Gil vino.¦ ¦¿Y él?"},
		{"af", false, "Mnr. Botha kom.¦ ¦Sy gaan."},
		{"ro", false, "Dl. Pop vine.¦ ¦Ea pleacă."},
		{"ru", false, "Это ул. Ленина.¦ ¦Он там."},
		{"zh", false, "桥开通了。¦后来关闭了。"},
		{"ko", false, "다리가 열렸다.¦ ¦그리고 닫혔다."},
		{"hi", false, "पुल खुला।¦ ¦फिर बंद हुआ।"},
		{"ar", false, "هل فتح؟¦ ¦نعم."},
		{"fi", false, "Silta avattiin.¦ ¦Se suljettiin."},
	} {
		if got := strings.Join(source.Split(strings.ReplaceAll(c.want, "¦", ""), langs.MustParse(c.from), c.finely), "¦"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestLongListGoesInRuns(t *testing.T) {
	for _, piece := range source.Split(strings.Repeat("Nora Quill, ", 299)+"Nora Quill", en, false) {
		if names := strings.Count(piece, "Nora"); names > 6 {
			t.Fatalf("a piece has %d names", names)
		}
	}
}

func TestSplitAround(t *testing.T) {
	got := source.SplitAround("Earth, Wind & Fire, Chic", en, true, []linearize.Span{{End: 18}})
	if strings.Join(got, "¦") != "Earth, Wind & Fire¦, ¦Chic" {
		t.Errorf("got %q", got)
	}
}
