package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/build/imported"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/xinfotabs"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
)

// Import fills the output folder with translations from elsewhere, each a folder that is named
// by its language, and checks and scores them. options.To and options.Splits come from the folders.
func Import(ctx context.Context, options Options, dirs []string, display *progress.Display) (*Summary, error) {
	// Longer names, such as src and raw, are languages only by chance.
	if named, err := languageOf(options.Dataset); err == nil && len(filepath.Base(options.Dataset)) == 2 && named.Base() != options.From.Base() {
		return nil, misuse.Errorf("the source %s is not named as %s is: give --from %s, or put the source first", options.Dataset, options.From, named)
	}
	options.imports = map[langs.Language]dataset.Dataset{}
	for _, dir := range dirs {
		if !isTranslation(dir, options.Dataset) {
			continue
		}
		language, err := languageOf(dir)
		if err != nil {
			return nil, misuse.Errorf("%s must be named by its language, as in de: %w", dir, err)
		}
		if language == options.From {
			return nil, misuse.Errorf("%s is in the source's own language: leave it out, or give the source's with --from", dir)
		}
		if slices.Contains(options.To, language) {
			return nil, misuse.Errorf("two folders are for %s: give one", language)
		}
		if options.imports[language], err = readTranslation(dir); err != nil {
			return nil, err
		}
		options.To, options.Splits = append(options.To, language), append(options.Splits, options.imports[language].SplitNames()...)
	}
	if len(options.To) == 0 {
		return nil, misuse.Errorf("there is no translation to import: give folders that are named by their languages")
	}
	return Run(ctx, options, display)
}

func languageOf(dir string) (langs.Language, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return langs.Language{}, err
	}
	return langs.Parse(filepath.Base(absolute))
}

// isTranslation rules out what a pattern such as data/* also takes in: the source, and a licence.
func isTranslation(path, source string) bool {
	info, err := os.Stat(path)
	sourceInfo, _ := os.Stat(source) // A URL is no file, and so is the same as none.
	return err != nil || info.IsDir() && !os.SameFile(info, sourceInfo)
}

func readTranslation(dir string) (dataset.Dataset, error) {
	folder, err := xinfotabs.Open(dir)
	if err != nil {
		return dataset.Dataset{}, err
	}
	return folder.ReadAll()
}

// checkImports refuses a translation of a split that the source lacks.
func (o Options) checkImports(splits []string) error {
	for _, to := range o.To {
		for _, name := range o.imports[to].SplitNames() {
			if !slices.Contains(splits, name) {
				return fmt.Errorf("the translation into %s has the split %q, but %s has only %s: add it there, or remove it here", to, name, o.Dataset, strings.Join(splits, ", "))
			}
		}
	}
	return nil
}

// readImported gives a target what was imported for it, in an earlier run and in this one.
func (p *Plan) readImported(t *target) (err error) {
	earlier, built := p.earlier.Languages[t.tag]
	if earlier.Imported {
		if t.imported, err = imported.Read(p.options.Out, t.tag); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	translation, importing := p.options.imports[t.To]
	if !importing {
		return nil
	}
	if built && !earlier.Imported {
		return fmt.Errorf("%s has a translation into %s of its own: give another --out", p.options.Out, t.tag)
	}
	if built && !strings.HasPrefix(earlier.Signatures[translateStage], importedModel) {
		p.models.Notes = append(p.models.Notes, fmt.Sprintf("%s is as imported again; what a build redid is still in the store, and the same build puts it back", t.tag))
	}
	fresh := imported.Align(t.data.Only(translation.SplitNames()), translation, glossary.Builtin(p.options.From, t.To))
	if t.imported == nil {
		t.imported = imported.Translation{}
	}
	maps.Copy(t.imported, fresh)
	return nil
}
