//go:build unix

package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/doctest"
)

// Each page has one fault. A ' stands for a backquote.
func TestDocsFaultsAreFound(t *testing.T) {
	const notRun = "'''sh\n# Not run by the tests: it is a test.\n"
	for _, c := range []struct{ page, want string }{
		{"'''sh\nxinfotabs langs --form de\n'''", "unknown flag: --form"},
		{"'''sh\nxinfotabs perturb testdata/simple --out copies\n'''", "testdata/simple"},
		{"'''sh\nxinfotabs report out | cat\n'''", "out has no finished build"},
		{"Save this as 'a.toml':\n\n'''toml\nversion = 1\nbean = 2\n'''\n'''sh\nxinfotabs langs --config a.toml\n'''", `unknown key "bean"`},
		{"'''sh\nexport XINFOTABS_TOKEN=\n'''\n- In a list:\n  '''sh\n  false\n  '''", "line 6"},
		{notRun + "KEY=1 xinfotabs build data --to de --out out --bugdet 5\n'''", "unknown flag: --bugdet"},
		{notRun + "xinfotabs build data --to de\n'''", "out"},
		{notRun + "python scripts/train.py data --epoch 1\n'''", "no flag --epoch"},
		{"'''sh\nmake tests\n'''", "no target tests"},
		{"'''sh\ngo test ./langs -run Nothing\n'''", "matches nothing"},
		{"'''sh\ngo test ./languages\n'''", "no package"},
		{"'''\nxinfotabs langs\n'''", `its language is ""`},
		{"Indented:\n\n    xinfotabs langs", `its language is ""`},
		{"'''text\n$ xinfotabs langs --from de\n'''", "mark it as sh"},
		{"Give '--risk 0.5'.", "unknown flag --risk"},
		{"Run 'report --to de'.", "unknown flag --to"},
		{"Run 'xinfotabs publish'.", "no command publish"},
		{"[A page](other.md)", "no such file"},
		{"# The 'top'\n\n[Up](#the-top), [down](#the-end)", "#the-end: no heading"},
	} {
		reader := docsReader(t, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "HF_HUB_OFFLINE=1"})
		path := filepath.Join(reader.Dir, "page.md")
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(c.page, "'", "`")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		page, err := doctest.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(page.CheckLinks(), docsProject.Check(page), reader.Follow(t.Context(), page))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngave %v, want %q", c.page, err, c.want)
		}
	}
}
