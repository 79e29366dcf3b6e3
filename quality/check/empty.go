package check

import "strings"

// Empty is a translation with nothing to read. No other fault is given with it.
const Empty = "empty"

func empty(s Sample) string {
	if strings.TrimSpace(s.Source) != "" && strings.TrimSpace(s.Translation) == "" ||
		strings.ContainsFunc(s.Source, alphanumeric) && !strings.ContainsFunc(s.Translation, alphanumeric) {
		return "the translation is empty"
	}
	return ""
}
