package lines

import (
	"errors"
	"strings"
	"testing"

	"xinfotabs/translate"
)

func TestATextIsAskedForAgainOnlyIfItHadNoReplyOrIsForgotten(t *testing.T) {
	var m memo
	for _, c := range []struct {
		texts, asks string
		bytes       int
	}{{"a b a fail copy", "a b fail copy", 0}, {"c b fail copy fail", "c fail", 0}, {"a a", "", 0}, {"a a", "a", mostMemoBytes}} {
		m.bytes += c.bytes
		var asked []string
		results, err := m.translate(strings.Fields(c.texts), func(texts []string) (results []translate.Result, _ error) {
			for _, text := range texts {
				results = append(results, translate.Result{Text: strings.ToUpper(text), Err: map[string]error{"fail": errors.New("no reply"), "copy": errCopied}[text]})
			}
			asked = texts
			return results, nil
		})
		var got []string
		for _, result := range results {
			got = append(got, result.Text)
		}
		if err != nil || strings.Join(asked, " ") != c.asks || strings.Join(got, " ") != strings.ToUpper(c.texts) {
			t.Errorf("%q asked for %q, and gave %q, %v", c.texts, asked, got, err)
		}
	}
}
