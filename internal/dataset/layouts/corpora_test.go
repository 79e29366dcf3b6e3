package layouts

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/testenv"
)

// published gives a folder's files but for its licence, and for InfoTabS's HTML, which is not read where there is JSON.
func published(t testing.TB, dir string) fixture {
	t.Helper()
	files := fixture{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "LICENSE" || strings.HasPrefix(name, "tables/html/") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestPublishedDatasetsLoseNothing(t *testing.T) {
	names := []string{"infotabs", "infotabs/tables/html", "knowledge-infotabs", "semtabfacts", "tabfact", "tabpert", "wdc"}
	for _, language := range strings.Fields("af ar de en es fr hi ko ru zh") {
		names = append(names, "xinfotabs-2022/"+language)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			dir := testenv.Corpora(t, name)
			want, got := meanings(published(t, dir)), meanings(viaParquet(t, filepath.Base(name), mustRead(t, dir)))
			if len(got) != len(want) {
				t.Errorf("%d files, not %d", len(got), len(want))
			}
			for file, meant := range want {
				if strings.HasPrefix(name, "xinfotabs") { // Its files are named unevenly.
					language := filepath.Base(name)
					if table := strings.TrimPrefix(filepath.Base(file), language+"_"); strings.HasSuffix(table, ".json") {
						file = "tables/" + language + "_" + table
					} else {
						file = language + "_infotabs_dev.tsv"
					}
				}
				lines, wanted := strings.Split(got[file], "\n"), strings.Split(meant, "\n")
				if strings.HasSuffix(file, "table_categories.tsv") {
					slices.Sort(lines)
					slices.Sort(wanted)
				}
				for i := range wanted {
					if len(lines) != len(wanted) || lines[i] != wanted[i] {
						t.Errorf("%s has %d parts, not %d, or part %d is %.200q, not %.200q", file, len(lines), len(wanted), i, lines[min(i, len(lines)-1)], wanted[i])
						break
					}
				}
			}
		})
	}
}
