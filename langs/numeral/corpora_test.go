package numeral_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/testenv"
	"xinfotabs/langs/numeral"
)

func TestPublishedErrorsAreCaught(t *testing.T) {
	// line gives the line of a language's hypotheses that stands where English has the text.
	line := func(language, text string) string {
		var lines [2][]string
		for i, code := range []string{"en", language} {
			names, _ := filepath.Glob(testenv.Corpora(t, "xinfotabs-2022", code, "*.?sv"))
			if len(names) != 1 {
				t.Fatalf("%s has the files %v", code, names)
			}
			data, err := os.ReadFile(names[0])
			if err != nil {
				t.Fatal(err)
			}
			lines[i] = strings.Split(string(data), "\n")
		}
		for i, source := range lines[0] {
			if strings.Contains(source, text) {
				return lines[1][i]
			}
		}
		t.Fatalf("no hypothesis has %q", text)
		return ""
	}
	for _, c := range [][3]string{
		{"de", "mid 1600s", "1600s"},
		{"de", "membership over 100,000", "100,000"},
		{"ar", "less than two decades", "two decades"},
		{"ar", "in his 50's", "50's"},
	} {
		published := line(c[0], c[1])
		if reasons := numeral.Compare(line("en", c[1]), published, en, tag(c[0])); !strings.Contains(strings.Join(reasons, ""), c[2]) {
			t.Errorf("%s: %q has %q, and nothing of %q", c[0], published, reasons, c[2])
		}
	}
}
