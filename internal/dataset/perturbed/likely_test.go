package perturbed

import (
	"strings"
	"testing"
)

func TestGist(t *testing.T) {
	for _, c := range []struct {
		text, stems string
		timely      bool
	}{
		{"The Younger of 2 sons", "youn 2 sons", true},
		{"in the 1990s", "1990", true},
		{"a gold page and 2100 or 999", "gold page 2100 999", false},
		{"Éléonore, Москва 1a23", "éléo моск 1a23", false},
	} {
		if stems, timely := gist(c.text); strings.Join(stems, " ") != c.stems || timely != c.timely {
			t.Errorf("%+v: got %q, %v", c, stems, timely)
		}
	}
}
