package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/corrections/correctionstest"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
)

// chicagos reports on 16 segments of tables and 4 hypotheses, in which the key Origin is bad.
func chicagos(t *testing.T, decisions ...string) *Report {
	dir := t.TempDir()
	correctionstest.Publish(t, dir, correctionstest.Chicagos(), []string{"de"}, func(_ string, row *output.Segment) {
		row.Risk, row.Multilingual = new(0.1), new(0.9)
		switch {
		case row.Source == "Origin":
			row.Translation, row.Risk, row.Multilingual, row.Flags = "Nullpunkt", new(0.9), new(0.1), []string{"unrelated"}
			row.Reasons = []output.Reason{{Text: "far off"}}
		case row.Kind == dataset.Hypothesis:
			row.Multilingual = new(0.7)
		}
	})
	var lines string
	for i, decision := range decisions {
		lines += fmt.Sprintf(`{"v":1,"id":"%d","by":"ana","lang":"de",%s}`+"\n", i, decision)
	}
	if err := os.WriteFile(filepath.Join(dir, corrections.FileName), []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Read(t.Context(), dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func cardHas(t *testing.T, r *Report, hub *Hub, wanted ...string) string {
	t.Helper()
	var card strings.Builder
	if err := r.WriteCard(&card, hub); err != nil {
		t.Fatal(err)
	}
	for _, want := range wanted {
		if !strings.Contains(card.String(), want) {
			t.Fatalf("the card lacks %q:\n%s", want, card.String())
		}
	}
	return card.String()
}

func TestTheFiguresAreThoseOfTheSegments(t *testing.T) {
	cardHas(t, chicagos(t), nil,
		"| German (de) | 4 | 20 | 0.18 | 0 | 2 (10.0%) |",
		"| German (de) | 80.0 / 70.0 |",
		"| German (de) | median 0.10, 5% over 0.90 | median 0.90, 5% under 0.10 |",
		"| `Album` | 6 | 0.23 |", "| `City` | 7 | 0.10 |",
		"| `unrelated` | 0 | 2 | 0 | 0 | 2 |",
		"| `T1:r0c0` | 0.90 | 2 | `Origin` | `Nullpunkt` | `far off` |")
}

func TestACorrectionLowersTheRiskButNotTheMachinesScores(t *testing.T) {
	r := chicagos(t, `"action":"key","source":"Origin","text":"Herkunft"`,
		`"action":"exclude","segment":"dev:T3:1","source":"Evanston is old."`,
		`"action":"relabel","segment":"train:T1:2","source":"The band is a trio.","label":"N"`,
		`"action":"rate","segment":"T1:r0c0","source":"Origin","text":"Nullpunkt","same":false`,
		`"action":"rate","segment":"T1:r1c1","source":"7","text":"7","same":true`)
	card := cardHas(t, r, nil,
		"| German (de) | 3 | 20 | 0.09 | 0 | 0 (0.0%) |",
		"| German (de) | 80.0 / 70.0 | 50.0 / - |",
		"| German (de) | 0 | 2 | 0 | 0 | 1 | 1 | 2 (10.0%) |",
		"| German (de) | 2 | 1 | - | - | 50.0% | 9.5-90.5 |")
	if strings.Contains(card, "Nullpunkt") {
		t.Error("a corrected key is still among the worst")
	}
}

func TestACardForTheHubHasTermsAndNothingPrivate(t *testing.T) {
	r := chicagos(t)
	r.manifest.Models.Languages = map[string]lineup.LanguagePins{"de": {
		Tables: lineup.Pin{Model: "google-t5/t5-small"}, Back: lineup.Pin{Model: `C:\Users\private\back`},
		Hypotheses: lineup.Pin{Model: "/home/private/own.gguf", Backend: "openai=http://private:8080/v1"},
	}}
	card := cardHas(t, r, &Hub{Licence: "mit", Citation: "@misc{a,\r\n```\n}"},
		"\nlicense: \"mit\"\n", "| `google-t5/t5-small` | Apache-2.0 |", "| `openai own.gguf` | not recorded |", "\n\n    @misc{a,\n    ```\n    }\n")
	if strings.Contains(card, "private") || strings.Contains(card, "<!--") {
		t.Errorf("the card tells too much:\n%s", card)
	}
	cardHas(t, r, &Hub{}, "That licence is not recorded")
}
