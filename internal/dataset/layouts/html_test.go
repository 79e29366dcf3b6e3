package layouts

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/testenv"
)

var (
	// The JSON mostly keeps a date that the HTML hides, and spells out what is not ASCII.
	hiddenDate = regexp.MustCompile(`\(\s*\d{4}(-\d\d){0,2}\s*\)`)
	spelling   = strings.NewReplacer("sq km", "km²", "&amp;", "&")
	unlettered = regexp.MustCompile(`[^a-z0-9]+`)
)

// comparableRows leaves out spacing, punctuation, accents and where a row's values part.
func comparableRows(table dataset.Table) (rows []string) {
	letters := func(text string) string {
		return unlettered.ReplaceAllString(strings.ToLower(norm.NFKD.String(spelling.Replace(hiddenDate.ReplaceAllString(text, "")))), "")
	}
	for _, row := range append(table.Rows(), dataset.Row{Key: dataset.TitleKey, Values: []string{table.Title}}) {
		rows = append(rows, letters(row.Key)+":"+letters(strings.Join(row.Values, "")))
	}
	return rows
}

// In these tables the published JSON was edited, or is wrong. docs/reference/inputs.md says how.
const differing = `T105 T1174 T1310 T1327 T1337 T1430 T1437 T1441 T1442 T1467 T1481 T1501 T1504 T1506 T1510 T1531 T1535 T1540 T1542 T1546
T1548 T1603 T1623 T1628 T1650 T1651 T167 T1670 T1681 T1693 T1698 T1701 T1705 T1711 T1758 T1804 T1880 T1891 T19 T1977
T1988 T2007 T2033 T283 T285 T291 T297 T337 T339 T407 T474 T736 T798 T812 T830 T900 T931 T948 T995`

func TestHTMLAndJSONGiveTheSameRows(t *testing.T) {
	html, json := mustRead(t, testenv.Corpora(t, "infotabs/tables/html")), mustRead(t, testenv.Corpora(t, "infotabs"))
	var differ []string
	same, all := 0, 0
	for _, id := range html.Splits[0].Tables {
		got, want := comparableRows(html.Tables[id]), comparableRows(json.Tables[id])
		missing := slices.DeleteFunc(slices.Clone(want), func(row string) bool { return slices.Contains(got, row) })
		if same, all = same+len(want)-len(missing), all+len(want); len(missing) > 0 {
			differ = append(differ, id)
		}
	}
	if same != 1836 || all != 1948 || !slices.Equal(differ, strings.Fields(differing)) {
		t.Errorf("%d of %d rows are the same, and these tables differ: %s", same, all, differ)
	}
}
