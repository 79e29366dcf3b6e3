package glossary

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/testenv"
	"xinfotabs/langs"
)

type tableRow struct {
	category, key string
	values        []string
}

// infotabsRows reads token by token, as a table may repeat a key.
func infotabsRows(folder string) []tableRow {
	categories := map[string]string{}
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(folder, "table_categories.tsv"))))) {
		id, category, _ := strings.Cut(strings.TrimSpace(line), "\t")
		categories[id+".json"] = category
	}
	var all []tableRow
	for _, path := range must(filepath.Glob(filepath.Join(folder, "json", "*.json"))) {
		decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(path))))
		for must(decoder.Token()); decoder.More(); {
			row := tableRow{category: categories[filepath.Base(path)], key: must(decoder.Token()).(string)}
			if must(0, decoder.Decode(&row.values)); row.key != "title" {
				all = append(all, row)
			}
		}
	}
	return all
}

func TestCoverageOfInfoTabS(t *testing.T) {
	folder := testenv.Corpora(t, "infotabs", "tables")
	g, all := Builtin(langs.English, langs.MustParse("de")), infotabsRows(folder)
	counts, covered := map[string]int{}, map[string]int{}
	var keys, items, knownItems int
	for _, row := range all {
		if _, ok := g.Category(row.category); !ok && row.category != "" {
			t.Errorf("no category %q", row.category)
		}
		stem, _ := cutFigures(row.key)
		counts[fold(stem)]++
		if g.Key(row.category, row.key) != nil {
			covered[fold(stem)]++
			keys++
		}
		scopes := g.builtin().scopes(row.key)
		if slices.Contains(scopes, "@occupation") || slices.Contains(scopes, "@genre") || slices.Contains(scopes, "@instrument") {
			for item := range strings.SplitSeq(strings.Join(row.values, ","), ",") {
				if strings.TrimSpace(item) != "" {
					items++
				}
				if _, ok := g.ValueFor(row.category, row.key, item, false); ok {
					knownItems++
				}
			}
		}
	}
	if len(counts) < 500 {
		t.Fatalf("%s has only %d keys", folder, len(counts))
	}
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return counts[b] - counts[a] })
	for _, key := range ranked {
		if counts[key] >= counts[ranked[499]] && covered[key] == 0 {
			t.Errorf("%q is among the 500 most frequent keys, and has no rendering", key)
		}
	}
	t.Logf("keys: %d of %d rows; occupations, genres and instruments: %d of %d items", keys, len(all), knownItems, items)
}
