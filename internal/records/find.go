package records

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Find gives the index of the first of the names, such as "hypothesis|claim", that is among the
// columns, or -1. Letter case, spaces, "_", "-" and a plural "s" do not count.
func Find(columns []string, names string) int {
	for name := range strings.SplitSeq(strings.TrimPrefix(names, Optional), "|") {
		if i := slices.Index(columns, name); i >= 0 {
			return i
		}
		first := initial(name) // It rules out most columns without folding them.
		for _, ending := range []string{"", "s"} {
			if i := slices.IndexFunc(columns, func(column string) bool { return initial(column) == first && fold(column) == fold(name)+ending }); i >= 0 {
				return i
			}
		}
	}
	return -1
}

func fold(name string) string { return strings.Map(foldRune, name) }

func foldRune(r rune) rune {
	if r == '_' || r == '-' || unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) {
		return -1
	}
	return unicode.ToLower(r)
}

func initial(name string) rune {
	for _, r := range name {
		if r = foldRune(r); r >= 0 {
			return r
		}
	}
	return -1
}

// require gives each required column its first name.
func (s *Sheet) require(required []string) error {
	if s.Headings == nil {
		s.Headings = slices.Clone(s.Columns)
	}
	for _, names := range required {
		if strings.HasPrefix(names, Optional) {
			continue
		}
		name, _, _ := strings.Cut(names, "|")
		i := s.Index(names)
		if i < 0 {
			return fmt.Errorf("%s: %w %q among %.40q: add it, or rename the column that holds it", s, ErrNoColumn, name, s.Columns[:min(len(s.Columns), 30)])
		}
		for j, twin := range s.Columns {
			if j != i && fold(twin) == fold(s.Columns[i]) {
				return fmt.Errorf("%s: columns %q and %q could both be %s: rename one", s, s.Columns[i], twin, name)
			}
		}
		s.Columns[i] = name
	}
	return nil
}
