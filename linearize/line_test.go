package linearize

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func named(frame Frame, text string, names ...string) Line {
	line := Line{Frame: frame, Text: text}
	for _, name := range names {
		at := strings.Index(text, name)
		line.Names = append(line.Names, Span{at, at + len(name)})
	}
	return line
}

var born = Frame{"Person", "Born"}

func TestString(t *testing.T) {
	for want, line := range map[string]Line{
		`Person | Born | 1921 "Lyon", "France"`: named(born, " 1921 Lyon, France ", "France", "Lyon"),
		`Born | 1921`:                           named(Frame{"", "Born "}, "1921"),
		`A/B | Size | x`:                        named(Frame{"A|B", `"Size"`}, "x"),
		`"Nora Quill Band" played`:              named(nil, "Nora Quill Band played", "Nora Quill", "Quill Band"),
		`Nora sang "Go"`:                        named(nil, `Nora sang "Go"`, "Nora"),
		`Nora sang 'Go'`:                        named(nil, `Nora sang 'Go'`, "Nora"),
		`Tigers run`:                            named(nil, "Tigers run", "Tiger"),
		`"Nora"'s song`:                         named(nil, "Nora's song", "Nora"),
		`out of range`:                          {Text: "out of range", Names: []Span{{-1, 3}, {7, 99}}},
	} {
		if got := line.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRead(t *testing.T) {
	place := named(born, "in Lyon, France", "Lyon", "France")
	for _, c := range []struct {
		line                Line
		reply, prefix, want string
		err                 error
	}{
		{line: place, reply: "Person | Geboren | in „Lyon“, „Frankreich", want: "in Lyon, Frankreich"},
		{line: place, reply: "Personne | Né | à «\u00a0Lyon\u00a0», (« France ») et l'« Europe » !", want: "à Lyon, (France) et l'Europe !"},
		{line: place, reply: "P | G | in »Lyon!« und»Paris«", want: "in Lyon! und Paris"},
		{line: place, reply: "人｜出生｜在「里昂」,《法国》", want: "在里昂,法国"},
		{line: place, reply: `사람 | 출생 | "리옹"에서`, want: "리옹에서"},
		{line: place, reply: "P | G | in 'Lyon' ‘France’, d'Artagnan's ''Ort'' &quot;X&quot;", want: "in Lyon France, d'Artagnan's Ort X"},
		{line: place, reply: "P | G | 'n Stad en 'n land", want: "'n Stad en 'n land"},
		{line: place, reply: "P | G | in Lyon |", want: "in Lyon"},
		{line: place, reply: "Person Geboren in Lyon", prefix: "Person Geboren", want: "in Lyon"},
		{line: place, reply: "Person | Geboren in Lyon", err: ErrFrame},
		{line: place, reply: "Person | Geboren | Geboren | in Lyon", err: ErrFrame},
		{line: place, reply: `Person | Geboren | "".`, err: ErrEmpty},
		{line: named(nil, "Lyon"), reply: "Lyon | „Stadt“", want: "Lyon Stadt"},
		{line: named(born, "9 wins | 2 losses"), reply: "P | G | 9 Siege ｜ 2 Niederlagen", want: "9 Siege | 2 Niederlagen"},
		{line: named(born, "9 wins | 2 losses"), reply: "P | G | 9 Siege", err: ErrMarks},
		{line: named(nil, `He sang "Go" twice`), reply: "Il a chanté « Go » deux fois", want: `Il a chanté "Go" deux fois`},
		{line: named(nil, `7" single`), reply: "7“ Single", want: `7" Single`},
		{line: named(nil, `He sang "Go"`), reply: "Er sang Go", err: ErrMarks},
		{line: named(nil, "Nora sang 'Go'", "Nora"), reply: "„Nora“ sang 'Go'", want: "Nora sang 'Go'"},
		{line: named(nil, "'Go' is Nora's"), reply: "« Go » est de Nora", want: "'Go' est de Nora"},
		{line: named(nil, "'Go' is Nora's"), reply: "Go ist von Nora", err: ErrMarks},
	} {
		if got, err := c.line.Read(c.reply, c.prefix); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v; want %q, %v", c.reply, got, err, c.want, c.err)
		}
	}
}

func randomText(r *rand.Rand, marks bool) string {
	parts := strings.Split("Lyon~van~Öl~東京~हिन्दी~1,148~U.S.~.NET~ ~ ~ ~ ~  ~\n~\u00a0~,~.~(~)~'~'s~’~/~-~!~🐻", "~")
	if marks {
		parts = append(parts, `"`, "|", "｜", "«", "»", "“", "''", "&quot;")
	}
	var text strings.Builder
	for range r.IntN(9) {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

func randomLine(r *rand.Rand) Line {
	line := Line{Text: randomText(r, r.IntN(3) == 0)}
	for range r.IntN(3) {
		line.Frame = append(line.Frame, randomText(r, true))
	}
	for range r.IntN(12) {
		line.Names = append(line.Names, Span{r.IntN(len(line.Text) + 1), r.IntN(len(line.Text) + 1)})
	}
	return line
}

func TestAnyLineComesBackUnchanged(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pair := regexp.MustCompile(`"([^"]*)"`)
	for range 8000 {
		line := randomLine(r)
		styles := []string{`"$1"`}
		if !quotes.MatchString(line.Text) {
			styles = append(styles, "„$1“", "「$1」", "“$1”")
		}
		for _, style := range styles {
			reply := pair.ReplaceAllString(line.String(), strings.Replace(style, "$1", "${1}", 1))
			for _, prefix := range []string{"", line.Frame.String()} {
				if got, err := line.Read(reply, prefix); got != line.Text || err != nil {
					t.Fatalf("%#v as %q came back as %q, %v", line, reply, got, err)
				}
			}
		}
	}
}

func TestAnyReplyGivesOnlyTheSourcesMarks(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	marks := func(text string) string {
		return strings.Join(pipes.FindAllString(text, -1), "") + strings.Join(quotes.FindAllString(text, -1), "")
	}
	read := 0
	for range 8000 {
		line, reply := randomLine(r), randomText(r, true)+"|"+randomText(r, true)
		got, err := line.Read(reply, "")
		if err != nil {
			continue
		}
		read++
		if marks(got) != marks(line.Text) {
			t.Fatalf("%q, read for %q, gave %q", reply, line.Text, got)
		}
	}
	if read < 800 {
		t.Errorf("only %d replies could be read", read)
	}
}

func TestPiecesJoinToTheText(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		text := randomText(r, true)
		pieces := Pieces(text)
		if strings.Join(pieces, "") != text {
			t.Fatalf("%q became %q", text, pieces)
		}
		for _, piece := range pieces {
			if Translatable(piece) && ownMarks.MatchString(piece) {
				t.Fatalf("%q keeps a mark in %q", text, piece)
			}
		}
	}
}
