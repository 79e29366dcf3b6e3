package source_test

import (
	"slices"
	"strings"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// checkSpans takes a text with ⟦ and ⟧ around each span that is to be found.
func checkSpans(t *testing.T, want string, find func(text string) []linearize.Span) {
	t.Helper()
	got := strings.NewReplacer("⟦", "", "⟧", "").Replace(want)
	for _, at := range slices.Backward(find(got)) {
		got = got[:at.Start] + "⟦" + got[at.Start:at.End] + "⟧" + got[at.End:]
	}
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOpaque(t *testing.T) {
	for from, cases := range map[string][]string{
		"en": {
			"See ⟦www.example.org/ebro⟧.", "At ⟦https://example.org/a?b=1⟧, or ⟦ann@example.org⟧",
			"Member of ⟦{{party}}⟧ since ⟦%d⟧", "Cerium ⟦/ˈsɪəriəm/⟧",
			"Mascot ⟦🐻⟧ of the 1980 games", "⟦★★★★☆⟧", "Daegu, ⟦대구시⟧", "⟦Босна и Херцеговина⟧ (Serbian)",
			"⟦978-0-14-303943-3⟧", "Stable release ⟦2.14.x⟧", "version ⟦3.1⟧", "An ⟦A220-300⟧ at ⟦UTC+3:30⟧", "⟦55°43′N 12°34′E⟧",
			"He left.It was 3.5 km and/or USD275.41, 50% off.", "Joaquín Guzmán, 2.3.1981",
		},
		"ru": {"Группа ⟦Pink Floyd⟧ играет"},
		"zh": {"大邱 ⟦대구⟧"},
	} {
		for _, want := range cases {
			checkSpans(t, want, func(text string) []linearize.Span { return source.Opaque(text, langs.MustParse(from)) })
		}
	}
}
