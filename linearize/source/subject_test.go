package source_test

import (
	"strings"
	"testing"

	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

func TestSubject(t *testing.T) {
	for _, c := range []struct{ title, table, want string }{
		{"The Right Honourable Jeremy Corbyn MP", "Born", "The Right Honourable Jeremy Corbyn|Jeremy Corbyn|Corbyn"},
		{"HanoiThành phố Hà Nội", "", "Hanoi, Thành phố Hà Nội|Hanoi"},
		{"Breezing Up (A Fair Wind)", "", "Breezing Up"},
		{"Newegg Inc.", "", "Newegg"},
		{"Republic of Chad", "", "Chad"},
		{"Jodie Foster", "Born", "Foster"},
		{"Palace Music", "Sire", ""},
		{"Charles II", "Born", ""},
		{"Brian May", "Born", ""},
		{"Jack London", "Born|London, England", ""},
	} {
		got := source.Subject(c.title, strings.Split(c.table, "|"))
		forms := strings.Replace("|"+strings.Join(got, "|"), "|"+c.title, "", 1)
		if len(forms) > len(strings.Join(got, "|")) || strings.TrimPrefix(forms, "|") != c.want {
			t.Errorf("%q has %q, want itself and %q", c.title, got, c.want)
		}
	}
}

func TestMentions(t *testing.T) {
	for _, c := range [][2]string{
		{"Jeremy Corbyn|Corbyn", "⟦Jeremy Corbyn⟧ leads, and ⟦Corbyn⟧'s party follows."},
		{"Jeremy Corbyn|Corbyn", "He met Piers Corbyn."},
		{"Joaquín Guzmán", "⟦Joaquin guzman⟧ fled."},
		{"Jack White|White", "The white album"},
		{"Help!", "⟦Help!⟧ is a film."},
		{"大邱", "他在⟦大邱⟧出生"},
	} {
		checkSpans(t, c[1], func(text string) []linearize.Span { return source.Mentions(text, strings.Split(c[0], "|")) })
	}
}

func TestAFormOfOver200WordsIsNoName(t *testing.T) {
	for count, want := range map[int]int{200: 1, 201: 0} {
		text := strings.Repeat("La ", count)
		if got := source.Mentions(text, []string{text}); len(got) != want {
			t.Errorf("%d words: got %v", count, got)
		}
	}
}

func TestFemale(t *testing.T) {
	for _, c := range []struct {
		table, hypotheses string
		female, known     bool
	}{
		{"Ann Lee|Occupation|Actress, singer", "", true, true},
		{"Ann Lee", "Ann Lee is a female entertainer.", true, true},
		{"Sir Isaac Pitman", "", false, true},
		{"Al Lee", "Al Lee began his career early.", false, true},
		{"Al Lee|Spouse|Ann Lee (actress)", "Al Lee's wife kept her name.", false, false},
		{"Sam Lee", "He sings.|She sings.", false, false},
		{"Mary Smith", "Mary Smith sings.", false, false},
		{"Анна|актриса", "", true, true},
	} {
		if female, known := source.Female(strings.Split(c.table, "|"), strings.Split(c.hypotheses, "|")); female != c.female || known != c.known {
			t.Errorf("%+v: got %v, %v", c, female, known)
		}
	}
}
