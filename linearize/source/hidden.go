package source

import (
	"strings"
	"unicode"
)

var (
	hiddenDate = pattern(` *\( *(\d{3,4})(-\d\d(-\d\d(?:UTC[\d:]+Z?| *[-–] *(\d{4})-\d\d-\d\d)?)?)? *\) *`)
	hiddenGeo  = pattern(`(\d+\.?\d*)°[NS] (\d+\.?\d*)°[EW]( */ *-?(\d+\.?\d*); -?(\d+\.?\d*))`)
	secondGeo  = pattern(`\p{Lu}\p{Ll}+: *(\d+°[\d.°′″NSEW /;\x{FEFF}-]+)`)
)

// dropHidden drops what a page holds for machines only: a date or a position, said again.
func (r reader) dropHidden(text string) string {
	if strings.Contains(text, "(") && hasDigit(text) {
		text = rewrite(text, hiddenDate(), func(before string, m []string, after string) string {
			if !r.saidAgain(before, m, after) {
				return m[0]
			}
			if inWord(last(before)) && inWord(first(after)) && !strings.Contains(m[0], "UTC") {
				return ", "
			}
			if strings.HasSuffix(m[0], ")") && unicode.Is(unicode.Pd, first(after)) {
				return ""
			}
			return " "
		})
	}
	if !strings.Contains(text, "°") {
		return text
	}
	text = rewrite(text, hiddenGeo(), func(_ string, m []string, _ string) string {
		if m[1] != m[4] || m[2] != m[5] {
			return m[0]
		}
		return strings.TrimSuffix(m[0], m[3]) + " "
	})
	return rewrite(text, secondGeo(), func(before string, m []string, _ string) string {
		if strings.HasSuffix(strings.TrimSpace(before), strings.TrimSpace(m[1])) {
			return " "
		}
		return m[0]
	})
}

// saidAgain tells whether a date in brackets only repeats one that stands in words beside it.
func (r reader) saidAgain(before string, date []string, after string) bool {
	year := date[1]
	if date[2] == "" {
		// "Blade Runner 2049 (2017)" and "1999 (1999 album)" say something. "1987 (1987)" does not.
		fields := strings.Fields(tail(before))
		for i := len(fields) - 1; r.cell && i >= max(0, len(fields)-4); i-- {
			if fields[i] == year+";" || lastWord(fields[i]) == year && i == len(fields)-1 {
				return true
			}
		}
		return false
	}
	// Without a day it may be a span of years, "(2010-11)", so its month must be named too.
	for _, side := range []string{tail(before), head(after)} {
		if strings.Contains(side, year) && strings.Contains(side, date[4]) && !strings.Contains(side, year+date[2]) && (date[3] != "" || r.cell && hasPhrase(side, r.usage.Months)) {
			return true
		}
	}
	return false
}
